//! The operators that keep values affine: sums, scalings and products with constant matrices.

use super::affine::{AffineValue, LayerTree};
use super::array::{GraphArray, misfit, place_in};
use super::layout::sizes;
use super::refusals;
use super::step::GraphStep;
use super::value::{Curve, GraphCell, ShareScale};
use crate::io::model::ModelError;

pub type CellsReading = Result<GraphArray<GraphCell>, ModelError>;

/// Changes each affine value by its constant.
pub fn with_constants(
    cells: &GraphArray<GraphCell>,
    constants: &GraphArray<f64>,
    change: impl Fn(&AffineValue, f64) -> AffineValue,
) -> CellsReading {
    cells.zip(constants, |cell, &constant| match cell {
        GraphCell::OtherExample => Ok(GraphCell::OtherExample),
        _ => Ok(GraphCell::Affine(change(cell.affine()?, constant))),
    })
}

pub fn scalar(number: f64) -> GraphArray<f64> {
    GraphArray::new(Vec::new(), vec![number])
}

/// The values of a run of cells, unless another example is among them.
fn own_values(lane: &[GraphCell]) -> Result<Option<Vec<AffineValue>>, ModelError> {
    if lane.iter().any(GraphCell::is_other) {
        return Ok(None);
    }
    lane.iter().map(|cell| cell.affine().cloned()).collect::<Result<_, _>>().map(Some)
}

/// A product or a quotient that keeps a curve or makes one, if it is such.
fn curved_product(left: &GraphCell, right: &GraphCell, is_division: bool) -> Option<GraphCell> {
    match (left, right, is_division) {
        (_, GraphCell::Exponential(power, true), true) if left.as_constant() == Some(1.0) => {
            Some(GraphCell::Curved(Curve::Sigmoid, power.times(-1.0)))
        }
        // Probabilities keep their order when they are divided by their sum.
        (GraphCell::Curved(Curve::Sigmoid, logit), GraphCell::Total(scores), true) => {
            let place = scores.iter().position(|score| score == logit)?;
            Some(GraphCell::Share { scores: scores.clone(), place, scale: ShareScale::Ranked })
        }
        (_, _, true) => left.stretched(1.0 / right.as_constant().filter(|&divisor| divisor != 0.0)?, 0.0),
        _ => right
            .as_constant()
            .map_or_else(|| right.stretched(left.as_constant()?, 0.0), |factor| left.stretched(factor, 0.0)),
    }
}

/// The sum of a run of sigmoids, if it is one.
fn total_of(lane: &[GraphCell]) -> Option<GraphCell> {
    let logit =
        |cell: &GraphCell| if let GraphCell::Curved(Curve::Sigmoid, logit) = cell { Some(logit.clone()) } else { None };
    lane.iter().map(logit).collect::<Option<_>>().filter(|_| !lane.is_empty()).map(GraphCell::Total)
}

fn drops_remainder() -> ModelError {
    ModelError::unsupported("a division of whole numbers, which drops the remainder")
}

/// left + factor·right.
fn sum_of(tree: &mut LayerTree, left: &GraphCell, right: &GraphCell, factor: f64) -> Result<GraphCell, ModelError> {
    if let (Some(1.0), GraphCell::Curved(Curve::Sigmoid, logit), -1.0) = (left.as_constant(), right, factor) {
        return Ok(GraphCell::Curved(Curve::Sigmoid, logit.times(-1.0)));
    }
    if let (GraphCell::Exponential(power, false), one) | (one, GraphCell::Exponential(power, false)) = (left, right)
        && (one.as_constant(), factor) == (Some(1.0), 1.0)
    {
        return Ok(GraphCell::Exponential(power.clone(), true));
    }
    let shifted = match (left.as_constant(), right.as_constant()) {
        (_, Some(0.0)) => Some(left.clone()),
        (_, Some(term)) => left.stretched(1.0, factor * term),
        (Some(term), _) => right.stretched(factor, term),
        _ => None,
    };
    if let Some(cell) = shifted {
        return Ok(cell);
    }
    let Some(values) = own_values(&[left.clone(), right.clone()])? else { return Ok(GraphCell::OtherExample) };
    Ok(GraphCell::Affine(match (left.as_constant(), right.as_constant()) {
        (_, Some(term)) => values[0].plus(factor * term),
        (Some(term), _) => values[1].times(factor).plus(term),
        _ => {
            let values = tree.aligned(values)?;
            tree.sum(&values, |place| [1.0, factor][place])?
        }
    }))
}

impl GraphStep<'_> {
    /// The first operand, plus `factor` times each of the others.
    pub fn add(&mut self, factor: f64) -> CellsReading {
        let mut total = self.cells(0)?;
        for place in 1..self.operands.len() {
            let term = self.legacy_aligned(self.cells(place)?)?;
            total = total.zip(&term, |left, right| sum_of(self.tree, left, right, factor))?;
            self.tree.spend(total.items.len())?;
        }
        Ok(total)
    }

    pub fn multiply(&self) -> CellsReading {
        let is_division = self.node.op_type == "Div";
        let first = self.cells(0)?;
        let second = self.legacy_aligned(self.cells(1)?)?;
        first.zip(&second, |left, right| {
            if let Some(cell) = curved_product(left, right, is_division) {
                return Ok(cell);
            }
            if is_division && self.is_on_wholes() && right.as_constant().is_some_and(|divisor| divisor.abs() > 1.0) {
                return Err(drops_remainder());
            }
            let Some(values) = own_values(&[left.clone(), right.clone()])? else { return Ok(GraphCell::OtherExample) };
            Ok(GraphCell::Affine(match (left.as_constant(), right.as_constant()) {
                (_, Some(0.0)) if is_division => return Err(ModelError::unsupported("a division by 0")),
                (_, Some(constant)) => values[0].times(if is_division { 1.0 / constant } else { constant }),
                (Some(constant), _) if !is_division => values[1].times(constant),
                _ => return Err(refusals::of_operator(&self.node.op_type)),
            }))
        })
    }

    pub fn negative(&self) -> CellsReading {
        self.cells(0)?.map(|cell| match cell.stretched(-1.0, 0.0) {
            None if !cell.is_other() => Ok(GraphCell::Affine(cell.affine()?.times(-1.0))),
            stretched => Ok(stretched.unwrap_or(GraphCell::OtherExample)),
        })
    }

    pub fn normalise(&self) -> CellsReading {
        if self.node.is_set("training_mode") || self.node.output.len() > 1 {
            return Err(ModelError::Training);
        }
        let cells = self.cells(0)?;
        let channels = |place: usize| {
            let weights = self.weights(place)?;
            let later = vec![1; cells.shape.len().saturating_sub(1 + weights.shape.len())];
            weights.reshaped(&[weights.shape.clone(), later].concat())
        };
        let epsilon = self.node.float("epsilon", 1e-5);
        let centred = with_constants(&cells, &channels(3)?, |value, mean| value.plus(-mean))?;
        let unit =
            with_constants(&centred, &channels(4)?, |value, spread| value.times(1.0 / (spread + epsilon).sqrt()))?;
        with_constants(&with_constants(&unit, &channels(1)?, AffineValue::times)?, &channels(2)?, AffineValue::plus)
    }

    /// A sum or a mean along axes.
    pub fn reduce(&mut self) -> CellsReading {
        let mut cells = self.cells(0)?;
        let rank = cells.shape.len();
        let axes = match self.axes(1, rank)?.filter(|axes| !axes.is_empty()) {
            _ if self.node.op_type == "GlobalAveragePool" => (2..rank).collect(),
            None if self.node.is_set("noop_with_empty_axes") => Vec::new(),
            axes => axes.unwrap_or_else(|| (0..rank).collect()),
        };
        let is_sum = self.node.op_type == "ReduceSum";
        if !is_sum && self.is_on_wholes() {
            return Err(drops_remainder());
        }
        for &axis in &axes {
            let weight = if is_sum { 1.0 } else { 1.0 / cells.shape[axis] as f64 };
            cells = cells.along(axis as i64, 1, |lane| {
                if let Some(total) = total_of(lane).filter(|_| is_sum) {
                    return Ok(vec![total]);
                }
                let Some(values) = own_values(lane)? else { return Ok(vec![GraphCell::OtherExample]) };
                let values = self.tree.aligned(values)?;
                let sum = if let [only] = &values[..] { only.clone() } else { self.tree.sum(&values, |_| weight)? };
                Ok(vec![GraphCell::Affine(sum)])
            })?;
        }
        self.findings.has_product = true;
        let kept = (0..rank).filter(|axis| self.node.int("keepdims", 1) != 0 || !axes.contains(axis));
        cells.reshaped(&kept.map(|axis| cells.shape[axis]).collect::<Vec<_>>())
    }

    pub fn running_sum(&mut self) -> CellsReading {
        let cells = self.cells(0)?;
        let axis = place_in(cells.shape.len(), self.required("axis", 1)?.first().copied().unwrap_or_default())?;
        let [is_exclusive, is_reversed] = ["exclusive", "reverse"].map(|name| self.node.is_set(name));
        let counts =
            |term: usize, place: usize| if term == place { !is_exclusive } else { (term > place) == is_reversed };
        cells.along(axis as i64, cells.shape[axis], |lane| {
            let Some(values) = own_values(lane)? else { return Ok(vec![GraphCell::OtherExample; lane.len()]) };
            let values = self.tree.aligned(values)?;
            let sum = |place| self.tree.sum(&values, |term| f64::from(counts(term, place))).map(GraphCell::Affine);
            (0..lane.len()).map(sum).collect()
        })
    }

    /// With a constant, before and after each axis.
    pub fn pad(&self) -> CellsReading {
        let mut cells = self.cells(0)?;
        let rank = cells.shape.len();
        let axes = self.axes(3, rank)?.unwrap_or_else(|| (0..rank).collect());
        let pads = self.required("pads", 1)?;
        if !matches!(self.node.text("mode").as_str(), "" | "constant") || pads.iter().any(|&count| count < 0) {
            return Err(ModelError::unsupported("padding that copies or cuts its input"));
        }
        let pads = sizes(&pads)?;
        if pads.len() != 2 * axes.len() {
            return Err(misfit("a padding does not fit its input's axes"));
        }
        let given = if self.has(2) { self.weights(2)?.items.first().copied() } else { None };
        let filler = [GraphCell::Affine(AffineValue::constant(given.unwrap_or(self.node.float("value", 0.0))))];
        for (place, &axis) in axes.iter().enumerate() {
            let [before, after] = [place, place + axes.len()].map(|end| filler.iter().cycle().take(pads[end]));
            let length = cells.shape[axis] + pads[place] + pads[place + axes.len()];
            cells = cells.along(axis as i64, length, |lane| {
                Ok(before.clone().chain(lane).chain(after.clone()).cloned().collect())
            })?;
        }
        Ok(cells)
    }

    /// Multiplies along the last axis by a matrix that has one row for each neuron, or else one column.
    pub fn dense(&mut self, cells: &GraphArray<GraphCell>, matrix: &GraphArray<f64>, by_rows: bool) -> CellsReading {
        let (neurons, inputs, strides) = match matrix.shape[..] {
            _ if matrix.items.is_empty() => return Err(misfit("a layer's weights are empty")),
            [inputs] => (1, inputs, [0, 1]),
            [ref outer @ .., _, _]
                if outer.iter().any(|&size| size != 1) || outer.len() + 2 > cells.shape.len().max(2) =>
            {
                return Err(ModelError::unsupported("a product with a stack of matrices"));
            }
            [.., neurons, inputs] if by_rows => (neurons, inputs, [inputs, 1]),
            [.., inputs, neurons] => (neurons, inputs, [1, neurons]),
            [] => return Err(misfit("a layer's weights are not a matrix")),
        };
        let given = cells.shape.last().copied().unwrap_or(0);
        if given != inputs {
            return Err(misfit(format!("a layer takes {inputs} values but is given {given}")));
        }
        let mut example_values = Vec::new();
        for lane in cells.items.chunks(inputs) {
            example_values.extend(own_values(lane)?.into_iter().flatten());
        }
        let factors = self.tree.factors(example_values)?;
        let mut lanes = factors.chunks(inputs);
        self.findings.has_product |= factors.iter().any(|value| value.as_constant().is_none());
        let product = cells.along(-1, neurons, |lane| {
            let values = if lane.iter().any(GraphCell::is_other) { None } else { lanes.next() };
            let Some(values) = values else { return Ok(vec![GraphCell::OtherExample; neurons]) };
            let sum =
                |neuron: usize| self.tree.sum(values, |input| matrix.items[neuron * strides[0] + input * strides[1]]);
            (0..neurons).map(sum).map(|sum| sum.map(GraphCell::Affine)).collect()
        })?;
        // A vector of weights leaves no axis behind.
        product.reshaped(&product.shape[..product.shape.len() - usize::from(matrix.shape.len() == 1)])
    }

    /// `MatMul`, and `Gemm` with its transpositions, factors and bias.
    pub fn product(&mut self) -> CellsReading {
        let [flips_first, flips_second] = ["transA", "transB"].map(|name| self.node.is_set(name));
        let turned = |cells: GraphArray<GraphCell>, turns: bool| if turns { cells.transposed() } else { Ok(cells) };
        let product = if self.is_constant(0) && !self.is_constant(1) {
            // W·x is the transpose of xᵀ·Wᵀ.
            let weights = self.weights(0)?;
            let product = self.dense(&turned(self.cells(1)?, !flips_second)?, &weights, !flips_first)?;
            turned(product, weights.shape.len() > 1)?
        } else {
            let cells = turned(self.cells(0)?, flips_first)?;
            self.dense(&cells, &self.weights(1)?, flips_second)?
        };
        let scaled = with_constants(&product, &scalar(self.node.float("alpha", 1.0)), AffineValue::times)?;
        if !self.has(2) {
            return Ok(scaled);
        }
        let beta = self.node.float("beta", 1.0);
        scaled.zip(&self.cells(2)?, |left, right| sum_of(self.tree, left, right, beta))
    }

    /// A convolution whose kernel covers its whole input is a fully connected layer.
    pub fn convolve(&mut self) -> CellsReading {
        let cells = self.cells(0)?;
        let kernel = self.weights(1)?;
        let all_are =
            |name: &str, usual: i64| self.node.get(name).is_none_or(|list| list.ints.iter().all(|&n| n == usual));
        let is_point = kernel.shape.iter().skip(2).all(|&size| size == 1);
        let is_padded = !all_are("pads", 0) || self.node.text("auto_pad").starts_with("SAME") && !is_point;
        let is_plain = !is_padded && (is_point || all_are("dilations", 1)) && self.node.int("group", 1) == 1;
        if !is_plain || kernel.shape.len() < 3 || cells.shape.get(1..) != kernel.shape.get(1..) {
            return Err(refusals::of_operator("Conv"));
        }
        let inputs = kernel.shape[1..].iter().product();
        let [rows, neurons] = [cells.shape[0], kernel.shape[0]];
        let mut product = self.dense(&cells.reshaped(&[rows, inputs])?, &kernel.reshaped(&[neurons, inputs])?, true)?;
        if self.has(2) {
            product = with_constants(&product, &self.weights(2)?, AffineValue::plus)?;
        }
        product.reshaped(&[vec![rows, neurons], vec![1; kernel.shape.len() - 2]].concat())
    }
}
