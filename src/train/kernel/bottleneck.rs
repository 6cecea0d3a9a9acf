//! A narrow linear layer on a wide, mostly blank input, in front of the kernel. Its SIMD lanes run across its
//! neurons, so it can skip blank inputs, and it needs no gradient for them.

use wide::f32x4;

use super::{BLOCK, Kernel, SampleBlock, ZERO, add_scaled, output_deltas};
use crate::network::NetworkPlan;
use crate::train::SparseInput;

/// The inputs that are not 0, and the label.
pub type SparseExample<'a> = (&'a [SparseInput], bool);

/// The parameters are one row of [`Self::lanes`] weights for each input, a row of biases, and then the kernel's.
pub struct BottleneckKernel {
    inputs: usize,
    width: usize,
    body: Kernel,
    shades: [f32x4; 256],
}

impl BottleneckKernel {
    pub const MAX_WIDTH: usize = 8;

    /// `body` is the plan of the layers behind the bottleneck.
    pub fn new(inputs: usize, body: &NetworkPlan) -> Self {
        assert!(body.inputs <= Self::MAX_WIDTH);
        let shades = std::array::from_fn(|shade| f32x4::splat(shade as f32 / 255.0));
        Self { inputs, width: body.inputs, body: Kernel::new(body), shades }
    }

    pub fn lanes(&self) -> usize {
        self.width.next_multiple_of(4)
    }

    pub fn own_parameters(&self) -> usize {
        (self.inputs + 1) * self.lanes()
    }

    /// As [`Kernel::gradient`].
    pub fn gradient(&mut self, parameters: &[f32], batch: &[SparseExample], gradient: &mut [f32]) -> f32 {
        if self.lanes() == 4 {
            self.gradient_in::<1>(parameters, batch, gradient)
        } else {
            self.gradient_in::<2>(parameters, batch, gradient)
        }
    }

    fn gradient_in<const N: usize>(
        &mut self,
        parameters: &[f32],
        batch: &[SparseExample],
        gradient: &mut [f32],
    ) -> f32 {
        let (first_layer, later) = parameters.split_at(self.own_parameters());
        let (own_slopes, later_slopes) = gradient.split_at_mut(first_layer.len());
        own_slopes.fill(0.0);
        let rows = first_layer.as_chunks::<4>().0.as_chunks::<N>().0;
        let slopes = own_slopes.as_chunks_mut::<4>().0.as_chunks_mut::<N>().0;
        self.body.transpose(later);
        self.body.sums.fill(f32x4::ZERO);
        let mut shortfall = 0.0;
        let count = batch.len().max(1) as f32;
        for examples in batch.chunks(BLOCK) {
            let mut values = [[0.0; BLOCK]; Self::MAX_WIDTH];
            let mut signs = [0.0; BLOCK];
            for (place, &(ink, label)) in examples.iter().enumerate() {
                signs[place] = if label { 1.0 } else { -1.0 };
                let sums = self.project(rows, ink).map(f32x4::to_array);
                values.iter_mut().zip(sums.as_flattened()).for_each(|(neuron, &sum)| neuron[place] = sum);
            }
            let values: [SampleBlock; Self::MAX_WIDTH] = bytemuck::cast(values);
            let outputs = self.body.forward(later, &values[..self.width]);
            self.body.backward(output_deltas(outputs, &signs, &mut shortfall));
            let deltas = self.deltas(later);
            for (place, (ink, _)) in examples.iter().enumerate() {
                let four = |first: usize| f32x4::from_array(std::array::from_fn(|lane| deltas[first + lane][place]));
                self.spread(std::array::from_fn(|vector| four(4 * vector)), ink, slopes);
            }
        }
        own_slopes.iter_mut().for_each(|slope| *slope /= count);
        self.body.write_mean(count, later_slopes);
        shortfall / count
    }

    #[inline(always)]
    fn project<const N: usize>(&self, rows: &[[[f32; 4]; N]], ink: &[SparseInput]) -> [f32x4; N] {
        let term = |ink: SparseInput, vector: usize| {
            f32x4::from_array(rows[usize::from(ink.place)][vector]) * self.shades[usize::from(ink.shade)]
        };
        let mut sums = rows[self.inputs].map(f32x4::from_array);
        // Four at a time, as one chain of additions would leave the processor waiting.
        let (fours, rest) = ink.as_chunks::<4>();
        for &[a, b, c, d] in fours {
            for (vector, sum) in sums.iter_mut().enumerate() {
                *sum += (term(a, vector) + term(b, vector)) + (term(c, vector) + term(d, vector));
            }
        }
        for &ink in rest {
            sums.iter_mut().enumerate().for_each(|(vector, sum)| *sum += term(ink, vector));
        }
        sums
    }

    /// The slopes at the bottleneck's neurons, after the kernel's backward pass.
    fn deltas(&self, parameters: &[f32]) -> [[f32; BLOCK]; Self::MAX_WIDTH] {
        let stage = self.body.stages[0];
        let mut deltas = [ZERO; Self::MAX_WIDTH];
        let rows = parameters[stage.parameters()].chunks_exact(self.width + 1);
        for (row, later) in rows.zip(&self.body.deltas[stage.first_output()..]) {
            deltas.iter_mut().zip(&row[..self.width]).for_each(|(sum, &weight)| add_scaled(sum, weight, later));
        }
        bytemuck::cast(deltas)
    }

    /// Adds one example's share to the gradient.
    #[inline(always)]
    fn spread<const N: usize>(&self, deltas: [f32x4; N], ink: &[SparseInput], slopes: &mut [[[f32; 4]; N]]) {
        if deltas == [f32x4::ZERO; N] {
            return;
        }
        let mut add = |place: usize, shade: f32x4| {
            for (slope, delta) in slopes[place].iter_mut().zip(deltas) {
                *slope = (f32x4::from_array(*slope) + delta * shade).to_array();
            }
        };
        ink.iter().for_each(|ink| add(ink.place.into(), self.shades[usize::from(ink.shade)]));
        add(self.inputs, f32x4::ONE);
    }
}
