//! Which numbers of a graph's inputs make up one example.
//!
//! A file does not say which axis is the batch, or that there is one. So the graph is run on each likely reading in
//! turn, with the first example followed and the others only marked, until one fits and keeps the examples apart.

use super::affine::{AffineValue, LayerTree};
use super::array::{GraphArray, count, misfit};
use super::constants::is_whole_type;
use super::proto::{GraphProto, ValueInfoProto, data_type};
use super::value::GraphCell;
use crate::base::names::quoted;
use crate::io::model::ModelError;
use crate::io::model::chain::check_width;

/// One way to feed a graph.
#[derive(Clone, Copy, PartialEq)]
pub struct InputReading {
    /// The batch's axis and its size.
    batch: Option<(usize, usize)>,
    /// The size of the last axis that has none in the file.
    pub width: Option<usize>,
}

pub struct GraphInputs<'a>(pub Vec<&'a ValueInfoProto>);

/// An input without a shape is taken for a matrix.
fn declared(input: &ValueInfoProto) -> Vec<Option<usize>> {
    let shape = input.r#type.as_ref().and_then(|kind| kind.tensor_type.as_ref()?.shape.as_ref());
    let size = |size: i64| (size > 0).then(|| usize::try_from(size).unwrap_or(usize::MAX));
    shape.map_or(vec![None; 2], |shape| shape.dim.iter().map(|axis| axis.dim_value.and_then(size)).collect())
}

fn type_of(input: &ValueInfoProto) -> i32 {
    input.r#type.as_ref().and_then(|kind| kind.tensor_type.as_ref()).map_or(data_type::FLOAT, |kind| kind.elem_type)
}

impl<'a> GraphInputs<'a> {
    pub fn of(graph: &'a GraphProto) -> Result<Self, ModelError> {
        let stored: std::collections::BTreeSet<&String> = graph.initializer.iter().map(|tensor| &tensor.name).collect();
        let inputs: Vec<_> = graph.input.iter().filter(|input| !stored.contains(&input.name)).collect();
        let names = || inputs.iter().map(|input| input.name.clone()).collect();
        let rows = |input: &ValueInfoProto| declared(input).split_last().and_then(|(_, outer)| outer.first().copied());
        match &inputs[..] {
            [] => Err(super::damaged("it has no input")),
            [_, rest @ ..] if rest.iter().any(|input| input.name.to_lowercase().contains("/normalization")) => {
                Err(ModelError::LostNormalization(names()))
            }
            [first, rest @ ..] if rest.iter().any(|input| rows(input) != rows(first)) => {
                Err(ModelError::SeveralInputs(names()))
            }
            _ => Ok(Self(inputs)),
        }
    }

    /// The names of those that take whole numbers.
    pub fn of_wholes(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter(|input| is_whole_type(type_of(input).into())).map(|input| input.name.clone())
    }

    /// The likeliest comes first. `widths` are the sizes that the first layer may take.
    pub fn readings(&self, widths: &[usize]) -> Vec<InputReading> {
        let shape = declared(self.0[0]);
        let last = shape.len().saturating_sub(1);
        let batches = match shape[..] {
            [None] if self.0.len() > 1 => vec![Some((0, 2))],
            [] | [_] | [Some(1), ..] => vec![None],
            [None, ..] => vec![Some((0, 2)), Some((0, 1))],
            [Some(rows), .., None] => vec![Some((last, 2)), Some((0, 2)), Some((0, rows))],
            [Some(rows), ..] => vec![Some((0, 2)), Some((0, rows)), None],
        };
        let mut readings = Vec::new();
        for batch in batches {
            let is_open = |(axis, size): (usize, &Option<usize>)| {
                size.is_none() && batch.is_none_or(|(batch_axis, _)| batch_axis != axis)
            };
            if shape.iter().enumerate().any(is_open) && self.0.len() == 1 && !widths.is_empty() {
                readings.extend(widths.iter().map(|&width| InputReading { batch, width: Some(width) }));
            } else {
                readings.push(InputReading { batch, width: None });
            }
        }
        readings
    }

    /// Whether the file leaves the first axis open, which makes it the batch for sure.
    pub fn has_open_batch(&self) -> bool {
        matches!(declared(self.0[0])[..], [None, _, ..])
    }

    /// Each input's cells, and a name for each number of the example.
    pub fn feed(
        &self,
        reading: InputReading,
        tree: &mut LayerTree,
    ) -> Result<(Vec<GraphArray<GraphCell>>, Vec<String>), ModelError> {
        let mut arrays = Vec::new();
        let mut names = Vec::new();
        for input in &self.0 {
            let shape = reading.shape_of(input)?;
            let (rows, run) = match reading.batch.filter(|(axis, _)| *axis < shape.len()) {
                Some((axis, rows)) => (rows, shape[axis + 1..].iter().fold(1, |run: usize, &n| run.saturating_mul(n))),
                None => (1, 1),
            };
            let width = shape.iter().fold(1, |width: usize, &size| width.saturating_mul(size)) / rows;
            check_width(width.saturating_add(names.len()))?;
            let cell = |index: usize| match index / run % rows {
                0 if type_of(input) == data_type::STRING => tree.new_input().map(GraphCell::Category),
                0 => tree.new_input().map(|input| GraphCell::Affine(AffineValue::input(input))),
                _ => Ok(GraphCell::OtherExample),
            };
            let cells: Vec<_> = (0..count::<GraphCell>(&shape)?).map(cell).collect::<Result<_, _>>()?;
            tree.spend(cells.len() * size_of::<GraphCell>())?;
            arrays.push(GraphArray::new(shape, cells));
            names.extend((0..width).map(|place| match (self.0.len(), width) {
                (_, 1) => input.name.clone(),
                (1, _) => format!("x{place}"),
                _ => format!("{}[{place}]", input.name),
            }));
        }
        Ok((arrays, names))
    }
}

impl InputReading {
    fn shape_of(self, input: &ValueInfoProto) -> Result<Vec<usize>, ModelError> {
        let mut shape = declared(input);
        if let Some((axis, rows)) = self.batch.filter(|(axis, _)| *axis < shape.len()) {
            shape[axis] = Some(rows);
        }
        if let Some(open) = shape.iter_mut().rfind(|size| size.is_none()) {
            let unsized_input =
                || misfit(format!("input {} has no fixed size, so export it with one", quoted(&input.name)));
            *open = Some(self.width.ok_or_else(unsized_input)?);
        }
        Ok(shape.into_iter().map(|size| size.unwrap_or(1)).collect())
    }
}
