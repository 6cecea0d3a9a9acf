//! The forward and backward passes in f32, on blocks of 16 samples with SIMD lanes across the samples.
//!
//! Every sum has a fixed order and none is fused, so a run has the same bits on every platform. That order is part
//! of the product's promise: `tests/fingerprints.json` pins it.

mod bottleneck;

use wide::f32x4;

use crate::data::Sample;
use crate::network::{Activation, NetworkPlan};

pub use bottleneck::{BottleneckKernel, SparseExample};

const BLOCK: usize = 16;

/// One neuron's values on a block of samples.
type SampleBlock = [f32x4; 4];

const ZERO: SampleBlock = [f32x4::ZERO; 4];

/// Past this margin a sample's gradient is under 1e-13. Dropping it keeps slow subnormal numbers out of the sums.
const SETTLED_MARGIN: f32 = 30.0;

/// Samples laid out for the kernel. The last block is padded with samples whose sign is 0.
#[derive(Default)]
pub struct SampleBlocks {
    inputs: Vec<SampleBlock>,
    /// +1 for True and −1 for False.
    signs: Vec<[f32; BLOCK]>,
    /// Each sample's class, for a network with several outputs.
    classes: Vec<usize>,
    count: usize,
}

impl SampleBlocks {
    pub fn of(sample: &Sample) -> Self {
        let mut blocks = Self::default();
        blocks.fill(sample, 0..sample.len());
        blocks
    }

    pub fn fill(&mut self, sample: &Sample, chosen: impl ExactSizeIterator<Item = usize>) {
        self.count = chosen.len();
        self.classes.clear();
        self.signs.clear();
        self.signs.resize(self.count.div_ceil(BLOCK), [0.0; BLOCK]);
        self.inputs.clear();
        self.inputs.resize(self.signs.len() * sample.inputs(), ZERO);
        let lanes: &mut [[f32; BLOCK]] = bytemuck::cast_slice_mut(&mut self.inputs);
        for (place, index) in chosen.enumerate() {
            let (input, label) = sample.get(index);
            self.classes.push(sample.class(index));
            self.signs[place / BLOCK][place % BLOCK] = if label { 1.0 } else { -1.0 };
            for (row, &value) in lanes[place / BLOCK * sample.inputs()..].iter_mut().zip(input) {
                row[place % BLOCK] = value as f32;
            }
        }
    }
}

/// Where one layer's numbers lie in the kernel's flat arrays.
#[derive(Clone, Copy)]
struct LayerOffsets {
    inputs: usize,
    width: usize,
    relu: bool,
    first_input: usize,
    first_parameter: usize,
}

impl LayerOffsets {
    fn first_output(&self) -> usize {
        self.first_input + self.inputs
    }

    fn parameters(&self) -> std::ops::Range<usize> {
        self.first_parameter..self.first_parameter + self.width * (self.inputs + 1)
    }
}

pub struct Kernel {
    stages: Vec<LayerOffsets>,
    values: Vec<SampleBlock>,
    deltas: Vec<SampleBlock>,
    /// The weights with one row per input, for the backward pass.
    transposed: Vec<f32>,
    /// Four partial sums of each parameter's gradient.
    sums: Vec<f32x4>,
}

impl Kernel {
    pub fn new(plan: &NetworkPlan) -> Self {
        let mut stages = Vec::new();
        let mut inputs = plan.inputs;
        let mut first_input = 0;
        let mut first_parameter = 0;
        for &(width, activation) in &plan.layers {
            let stage =
                LayerOffsets { inputs, width, relu: activation == Activation::Relu, first_input, first_parameter };
            (inputs, first_input, first_parameter) = (width, stage.first_output(), stage.parameters().end);
            stages.push(stage);
        }
        Self {
            stages,
            values: vec![ZERO; first_input + inputs],
            deltas: vec![ZERO; first_input + inputs],
            transposed: vec![0.0; first_parameter],
            sums: vec![f32x4::ZERO; first_parameter],
        }
    }

    /// Shows `visit` each sample's output and label.
    pub fn outputs(&mut self, parameters: &[f32], blocks: &SampleBlocks, mut visit: impl FnMut(f32, bool)) {
        self.each_output(parameters, blocks, &mut visit);
    }

    /// One copy of the forward pass serves every caller.
    #[inline(never)]
    fn each_output(&mut self, parameters: &[f32], blocks: &SampleBlocks, visit: &mut dyn FnMut(f32, bool)) {
        for (input, signs) in blocks.inputs.chunks_exact(self.stages[0].inputs).zip(&blocks.signs) {
            for (output, &sign) in self.forward(parameters, input).into_iter().zip(signs) {
                if sign != 0.0 {
                    visit(output, sign > 0.0);
                }
            }
        }
    }

    /// Shows `visit` all of each sample's outputs, and its class.
    pub fn scores(&mut self, parameters: &[f32], blocks: &SampleBlocks, visit: &mut dyn FnMut(&[f32], usize)) {
        let mut scores = Vec::new();
        for (input, classes) in blocks.inputs.chunks_exact(self.stages[0].inputs).zip(blocks.classes.chunks(BLOCK)) {
            self.forward(parameters, input);
            let outputs: &[[f32; BLOCK]] = bytemuck::cast_slice(&self.values[self.first_output()..]);
            for (place, &class) in classes.iter().enumerate() {
                scores.clear();
                scores.extend(outputs.iter().map(|output| output[place]));
                visit(&scores, class);
            }
        }
    }

    fn first_output(&self) -> usize {
        self.stages[self.stages.len() - 1].first_output()
    }

    pub fn pre_activations(&mut self, parameters: &[f32], blocks: &SampleBlocks) -> Vec<Vec<f32>> {
        let inputs = self.stages[0].inputs;
        let mut all = vec![Vec::with_capacity(blocks.count + BLOCK); self.values.len() - inputs];
        for input in blocks.inputs.chunks_exact(inputs) {
            self.forward_showing(parameters, input, |place, sum| {
                all[place - inputs].extend(bytemuck::cast::<_, [f32; BLOCK]>(sum))
            });
        }
        all.iter_mut().for_each(|values| values.truncate(blocks.count));
        all
    }

    /// Writes the gradient of the mean cross-entropy, which is that of a softmax if there are several outputs. Returns
    /// how far the right class is behind on average, which is near the loss and costs no logarithm.
    pub fn gradient(&mut self, parameters: &[f32], blocks: &SampleBlocks, gradient: &mut [f32]) -> f32 {
        self.transpose(parameters);
        self.sums.fill(f32x4::ZERO);
        let mut shortfall = 0.0;
        let first_output = self.first_output();
        let targets = blocks.signs.iter().zip(blocks.classes.chunks(BLOCK));
        for (input, (signs, classes)) in blocks.inputs.chunks_exact(self.stages[0].inputs).zip(targets) {
            let outputs = self.forward(parameters, input);
            if first_output + 1 == self.values.len() {
                self.backward(output_deltas(outputs, signs, &mut shortfall));
            } else {
                let scores = bytemuck::cast_slice(&self.values[first_output..]);
                shortfall +=
                    softmax_deltas(scores, classes, bytemuck::cast_slice_mut(&mut self.deltas[first_output..]));
                self.propagate();
            }
        }
        let count = blocks.count.max(1) as f32;
        self.write_mean(count, gradient);
        shortfall / count
    }

    #[inline(always)]
    fn write_mean(&self, count: f32, gradient: &mut [f32]) {
        for (slope, sum) in gradient.iter_mut().zip(&self.sums) {
            let [a, b, c, d] = sum.to_array();
            *slope = ((a + b) + (c + d)) / count;
        }
    }

    fn transpose(&mut self, parameters: &[f32]) {
        for stage in &self.stages[1..] {
            let transposed = &mut self.transposed[stage.parameters()];
            for (neuron, row) in parameters[stage.parameters()].chunks_exact(stage.inputs + 1).enumerate() {
                for (input, &weight) in row[..stage.inputs].iter().enumerate() {
                    transposed[input * stage.width + neuron] = weight;
                }
            }
        }
    }

    fn forward(&mut self, parameters: &[f32], input: &[SampleBlock]) -> [f32; BLOCK] {
        self.forward_showing(parameters, input, |_, _| ())
    }

    /// Shows `visit` each neuron's place among the values, and its pre-activation.
    #[inline(always)]
    fn forward_showing(
        &mut self,
        parameters: &[f32],
        input: &[SampleBlock],
        mut visit: impl FnMut(usize, SampleBlock),
    ) -> [f32; BLOCK] {
        self.values[..input.len()].copy_from_slice(input);
        for stage in &self.stages {
            let (inputs, outputs) = self.values[stage.first_input..].split_at_mut(stage.inputs);
            let rows = &parameters[stage.parameters()];
            let bias = |row: &[f32]| [f32x4::splat(row[stage.inputs]); 4];
            weigh(inputs, rows, stage.inputs + 1, &mut outputs[..stage.width], bias, |neuron, sum| {
                visit(stage.first_output() + neuron, sum);
                if stage.relu { where_positive(sum, &sum) } else { sum }
            });
        }
        bytemuck::cast(self.values[self.values.len() - 1])
    }

    fn backward(&mut self, output_delta: SampleBlock) {
        let last = self.deltas.len() - 1;
        self.deltas[last] = output_delta;
        self.propagate();
    }

    /// Carries the outputs' deltas back through the layers, and adds to the gradient's sums.
    fn propagate(&mut self) {
        for (index, stage) in self.stages.iter().enumerate().rev() {
            let inputs = &self.values[stage.first_input..stage.first_output()];
            let (earlier, deltas) = self.deltas[stage.first_input..].split_at_mut(stage.inputs);
            let deltas = &deltas[..stage.width];
            accumulate(inputs, deltas, &mut self.sums[stage.parameters()]);
            if index > 0 {
                let relu = self.stages[index - 1].relu;
                weigh(
                    deltas,
                    &self.transposed[stage.parameters()],
                    stage.width,
                    earlier,
                    |_| ZERO,
                    |input, sum| {
                        if relu { where_positive(sum, &inputs[input]) } else { sum }
                    },
                );
            }
        }
    }
}

/// The slope of each sample's loss. The sizes of the wrong outputs are added to `shortfall`.
#[inline(always)]
fn output_deltas(outputs: [f32; BLOCK], signs: &[f32; BLOCK], shortfall: &mut f32) -> SampleBlock {
    let mut deltas = [0.0; BLOCK];
    for ((delta, output), &sign) in deltas.iter_mut().zip(outputs).zip(signs) {
        let margin = sign * output;
        if margin < SETTLED_MARGIN || margin.is_nan() {
            *delta = -sign / (1.0 + libm::expf(margin));
            *shortfall -= if margin > 0.0 { 0.0 } else { margin };
        }
    }
    bytemuck::cast(deltas)
}

/// The slope of each sample's loss at each output. Samples past the last of `classes` are padding, and get none.
/// Returns how far the right classes are behind in all.
fn softmax_deltas(scores: &[[f32; BLOCK]], classes: &[usize], deltas: &mut [[f32; BLOCK]]) -> f32 {
    let mut shortfall = 0.0;
    deltas.fill([0.0; BLOCK]);
    for (place, &class) in classes.iter().enumerate() {
        let highest =
            scores.iter().fold(
                f32::MIN,
                |highest, class_scores| if class_scores[place] > highest { class_scores[place] } else { highest },
            );
        let mut total = 0.0;
        for (delta, class_scores) in deltas.iter_mut().zip(scores) {
            let lag = highest - class_scores[place];
            if lag < SETTLED_MARGIN || lag.is_nan() {
                delta[place] = libm::expf(-lag);
                total += delta[place];
            }
        }
        deltas.iter_mut().for_each(|delta| delta[place] /= total);
        deltas[class][place] -= 1.0;
        shortfall += highest - scores[class][place];
    }
    shortfall
}

/// A mask, not `max`, whose treatment of NaN and −0 depends on the platform.
#[inline(always)]
fn where_positive(block: SampleBlock, test: &SampleBlock) -> SampleBlock {
    let keep = |lane: usize| block[lane] & test[lane].simd_gt(f32x4::ZERO);
    [keep(0), keep(1), keep(2), keep(3)]
}

#[inline(always)]
fn add_scaled(sum: &mut SampleBlock, weight: f32, block: &SampleBlock) {
    let weight = f32x4::splat(weight);
    for lane in 0..4 {
        sum[lane] += weight * block[lane];
    }
}

/// Sets each output to `finish` of its `start` plus its row's weighted sum of the inputs, in the inputs' order.
#[inline(never)]
fn weigh(
    inputs: &[SampleBlock],
    rows: &[f32],
    stride: usize,
    outputs: &mut [SampleBlock],
    start: impl Fn(&[f32]) -> SampleBlock,
    mut finish: impl FnMut(usize, SampleBlock) -> SampleBlock,
) {
    // Two rows at a time share each load of an input.
    let (pairs, odd) = outputs.as_chunks_mut::<2>();
    let mut rest = rows;
    for (pair, outputs) in pairs.iter_mut().enumerate() {
        let (first_row, second_row);
        (first_row, rest) = rest.split_at(stride);
        (second_row, rest) = rest.split_at(stride);
        let mut first = start(first_row);
        let mut second = start(second_row);
        for ((input, &first_weight), &second_weight) in inputs.iter().zip(first_row).zip(second_row) {
            add_scaled(&mut first, first_weight, input);
            add_scaled(&mut second, second_weight, input);
        }
        *outputs = [finish(2 * pair, first), finish(2 * pair + 1, second)];
    }
    if let [output] = odd {
        let mut sum = start(rest);
        inputs.iter().zip(rest).for_each(|(input, &weight)| add_scaled(&mut sum, weight, input));
        *output = finish(2 * pairs.len(), sum);
    }
}

/// Adds one block's share of a layer's gradient to its partial sums.
#[inline(never)]
fn accumulate(inputs: &[SampleBlock], deltas: &[SampleBlock], sums: &mut [f32x4]) {
    let stride = inputs.len() + 1;
    // Two rows at a time, as in `weigh`.
    let (pairs, odd) = deltas.as_chunks::<2>();
    let mut rest = sums;
    for &[first, second] in pairs {
        let (first_row, second_row);
        (first_row, rest) = rest.split_at_mut(stride);
        (second_row, rest) = rest.split_at_mut(stride);
        for ((input, first_sum), second_sum) in inputs.iter().zip(&mut *first_row).zip(&mut *second_row) {
            let input = *input;
            *first_sum += dot(first, input);
            *second_sum += dot(second, input);
        }
        first_row[stride - 1] += total(first);
        second_row[stride - 1] += total(second);
    }
    if let &[delta] = odd {
        inputs.iter().zip(&mut *rest).for_each(|(input, sum)| *sum += dot(delta, *input));
        rest[stride - 1] += total(delta);
    }
}

#[inline(always)]
fn dot([a, b, c, d]: SampleBlock, input: SampleBlock) -> f32x4 {
    (a * input[0] + b * input[1]) + (c * input[2] + d * input[3])
}

#[inline(always)]
fn total([a, b, c, d]: SampleBlock) -> f32x4 {
    (a + b) + (c + d)
}
