//! The operators that move numbers without changing them.

use super::array::Rearrangement::{Broadcast, Permute, Reshape, Take};
use super::array::{GraphArray, common_shape, count, misfit, place_in};
use super::step::{GraphReading, GraphStep};
use super::value::GraphValue;
use crate::io::model::ModelError;

pub fn sizes(list: &[i64]) -> Result<Vec<usize>, ModelError> {
    let sizes: Vec<usize> = list.iter().map(|&size| usize::try_from(size).unwrap_or(usize::MAX)).collect();
    count::<f64>(&sizes).map(|_| sizes)
}

impl GraphStep<'_> {
    pub fn reshape(&self) -> GraphReading {
        let value = self.value(0)?;
        let old = value.shape();
        let mut asked = self.required("shape", 1)?;
        if !self.node.is_set("allowzero") {
            asked.iter_mut().zip(&old).filter(|(size, _)| **size == 0).for_each(|(size, &old)| *size = old as i64);
        }
        let free = asked.iter().position(|&size| size == -1);
        free.into_iter().for_each(|axis| asked[axis] = 1);
        let mut shape = sizes(&asked)?;
        if let Some(axis) = free {
            shape[axis] = old.iter().product::<usize>() / shape.iter().product::<usize>().max(1);
        }
        value.rearranged(&Reshape(shape))
    }

    pub fn flatten(&self) -> GraphReading {
        let value = self.value(0)?;
        let shape = value.shape();
        let axis = self.node.int("axis", 1);
        let (rows, columns) = shape.split_at(place_in(shape.len() + usize::from(axis >= 0), axis)?);
        value.rearranged(&Reshape(vec![rows.iter().product(), columns.iter().product()]))
    }

    pub fn squeeze(&self) -> GraphReading {
        let value = self.value(0)?;
        let shape = value.shape();
        let axes = self.axes(1, shape.len())?;
        let stays = |axis: &usize| axes.as_ref().map_or(shape[*axis] != 1, |axes| !axes.contains(axis));
        value.rearranged(&Reshape((0..shape.len()).filter(stays).map(|axis| shape[axis]).collect()))
    }

    pub fn unsqueeze(&self) -> GraphReading {
        let value = self.value(0)?;
        let mut old = value.shape().into_iter();
        let rank = old.len() + self.required("axes", 1)?.len();
        count::<u8>(&vec![1; rank])?;
        let axes = self.axes(1, rank)?.unwrap_or_default();
        let shape = (0..rank).map(|axis| if axes.contains(&axis) { 1 } else { old.next().unwrap_or(1) });
        value.rearranged(&Reshape(shape.collect()))
    }

    pub fn transpose(&self) -> GraphReading {
        let value = self.value(0)?;
        let reversed = || Ok((0..value.shape().len()).rev().collect());
        value.rearranged(&Permute(self.node.get("perm").map_or_else(reversed, |order| sizes(&order.ints))?))
    }

    pub fn expand(&self) -> GraphReading {
        let value = self.value(0)?;
        value.rearranged(&Broadcast(common_shape(&value.shape(), &sizes(&self.required("shape", 1)?)?)?))
    }

    pub fn tile(&self) -> GraphReading {
        let mut value = self.value(0)?;
        for (axis, (size, repeats)) in value.shape().into_iter().zip(sizes(&self.required("repeats", 1)?)?).enumerate()
        {
            value =
                value.rearranged(&Take(axis, (0..count::<f64>(&[size, repeats])?).map(|at| at % size).collect()))?;
        }
        Ok(value)
    }

    pub fn gather(&self) -> GraphReading {
        let value = self.value(0)?;
        let old = value.shape();
        let axis = place_in(old.len(), self.node.int("axis", 0))?;
        let shape = [&old[..axis], &self.numbers(1)?.shape, &old[axis + 1..]].concat();
        self.picked(&value, axis)?.rearranged(&Reshape(shape))
    }

    /// scikit-learn's choice of columns.
    pub fn extract(&self) -> GraphReading {
        let mut value = self.value(0)?;
        if let [size] = value.shape()[..] {
            value = value.rearranged(&Reshape(vec![1, size]))?;
        }
        self.picked(&value, place_in(value.shape().len(), -1)?)
    }

    fn picked(&self, value: &GraphValue, axis: usize) -> GraphReading {
        let size = value.shape()[axis];
        let places = self.required("indices", 1)?.into_iter().map(|place| place_in(size, place));
        value.rearranged(&Take(axis, places.collect::<Result<_, _>>()?))
    }

    pub fn slice(&self) -> GraphReading {
        let mut value = self.value(0)?;
        let rank = value.shape().len();
        let starts = self.required("starts", 1)?;
        let ends = self.required("ends", 2)?;
        let axes = self.axes(3, rank)?.unwrap_or_else(|| (0..rank).collect());
        let steps = self.integers("steps", 4)?.unwrap_or_else(|| vec![1; rank]);
        for ((axis, step), (start, end)) in axes.into_iter().zip(steps).zip(starts.into_iter().zip(ends)) {
            let size = value.shape()[axis] as i64;
            let [start, end] = [start, end].map(|place| if place < 0 { place + size } else { place });
            let stride = usize::try_from(step.unsigned_abs()).unwrap_or(usize::MAX);
            let places: Vec<i64> = match step {
                0 => return Err(misfit("a slice has a step of 0")),
                1.. => (start.clamp(0, size)..end.clamp(0, size)).step_by(stride).collect(),
                _ => (end.clamp(-1, size - 1) + 1..=start.max(0).min(size - 1)).rev().step_by(stride).collect(),
            };
            value = value.rearranged(&Take(axis, places.into_iter().map(|place| place as usize).collect()))?;
        }
        Ok(value)
    }

    /// One value for each of the node's outputs.
    pub fn split(&self) -> Result<Vec<GraphValue>, ModelError> {
        let value = self.value(0)?;
        let shape = value.shape();
        let axis = place_in(shape.len(), self.node.int("axis", 0))?;
        let parts = self.node.output.len().max(1);
        if parts > shape[axis] {
            return Err(misfit(format!("{shape:?} cannot be split into {parts} parts")));
        }
        let even = || vec![shape[axis].div_ceil(parts) as i64; parts];
        let mut rest = 0..shape[axis];
        let part = |length: i64| value.rearranged(&Take(axis, rest.by_ref().take(length as usize).collect()));
        self.integers("split", 1)?.unwrap_or_else(even).into_iter().take(parts).map(part).collect()
    }

    pub fn concat(&mut self, axis: i64) -> GraphReading {
        let places = 0..self.operands.len();
        let values: Vec<GraphValue> = places.clone().map(|place| self.value(place)).collect::<Result<_, _>>()?;
        // One large constant may be named many times.
        for value in &values {
            self.tree.spend(value.shape().iter().product())?;
        }
        if let Some(&GraphValue::Numbers(_, is_whole)) = values.first()
            && places.clone().all(|place| self.is_constant(place))
        {
            let parts: Vec<_> = places.map(|place| self.numbers(place)).collect::<Result<_, _>>()?;
            return Ok(GraphValue::Numbers(GraphArray::joined(&parts, axis)?, is_whole));
        }
        count::<super::value::GraphCell>(&[values.iter().map(|value| value.shape().iter().product::<usize>()).sum()])?;
        let parts: Vec<_> = places.map(|place| self.cells(place)).collect::<Result<_, _>>()?;
        Ok(GraphValue::Cells(GraphArray::joined(&parts, axis)?))
    }

    /// A choice by a constant condition. The side that is never chosen need not be readable.
    pub fn choose(&self) -> GraphReading {
        let condition = self.numbers(0)?;
        if condition.items.iter().all(|&flag| flag == 0.0) {
            let value = self.value(2)?;
            return value.rearranged(&Broadcast(common_shape(&value.shape(), &condition.shape)?));
        }
        let chosen = condition.zip(&self.cells(1)?, |&flag, cell| Ok((flag != 0.0).then(|| cell.clone())))?;
        let cells = chosen.zip(&self.cells(2)?, |chosen, other| Ok(chosen.as_ref().unwrap_or(other).clone()))?;
        Ok(match (GraphValue::of_cells(cells), self.value(2)?) {
            (GraphValue::Numbers(array, _), GraphValue::Numbers(_, is_whole)) => GraphValue::Numbers(array, is_whole),
            (value, _) => value,
        })
    }
}
