//! The operators that give constants: those that work out a shape, or weights from other weights.

use super::array::{GraphArray, count};
use super::constants::is_whole_type;
use super::layout::sizes;
use super::step::{GraphReading, GraphStep};
use super::value::GraphValue;
use crate::io::model::ModelError;

impl GraphStep<'_> {
    pub fn shape(&self) -> GraphReading {
        let shape = self.value(0)?.shape();
        let rank = shape.len() as i64;
        let [start, end] = [self.node.int("start", 0), self.node.int("end", rank)]
            .map(|axis| if axis < 0 { axis + rank } else { axis }.clamp(0, rank) as usize);
        let sizes = shape[start..end.max(start)].iter().map(|&size| size as f64);
        let array = match self.node.op_type.as_str() {
            "Size" => GraphArray::new(Vec::new(), vec![sizes.product()]),
            _ => GraphArray::list(sizes.collect()),
        };
        Ok(GraphValue::Numbers(array, true))
    }

    /// `filler` is the node's stored value, if it has one.
    pub fn filled(&self, filler: Option<GraphValue>) -> GraphReading {
        let shape = sizes(&self.required("shape", 0)?)?;
        let (number, is_whole) = match filler {
            Some(GraphValue::Numbers(array, is_whole)) => (array.items.first().copied().unwrap_or(0.0), is_whole),
            _ => (0.0, false),
        };
        let items = vec![number; count::<f64>(&shape)?];
        Ok(GraphValue::Numbers(GraphArray::new(shape, items), is_whole))
    }

    /// The result of arithmetic on constants alone, if that is what the node does.
    pub fn folded(&self) -> Result<Option<GraphValue>, ModelError> {
        let Some(Some(Ok(GraphValue::Numbers(first, is_whole)))) = self.operands.first() else { return Ok(None) };
        if !(1..self.operands.len()).all(|place| self.is_constant(place)) {
            return Ok(None);
        }
        let operator = self.node.op_type.as_str();
        let is_whole = if operator == "Cast" { is_whole_type(self.node.int("to", 0)) } else { *is_whole };
        let typed = |number: f64| Ok(if is_whole { number.trunc() } else { number });
        let each = |change: fn(f64) -> f64| first.map(|&number| typed(change(number)));
        let pairs = |join: fn(f64, f64) -> f64| first.zip(&self.second()?, |&left, &right| typed(join(left, right)));
        let array = match operator {
            "Cast" if self.node.int("to", 0) == i64::from(super::proto::data_type::BOOL) => {
                each(|x| f64::from(x != 0.0))
            }
            "Cast" if !is_whole => Ok(first.clone()),
            "Cast" => each(|x| x),
            "Not" => each(|x| f64::from(x == 0.0)),
            "Neg" => each(|x| -x),
            "Abs" => each(f64::abs),
            "Sqrt" => each(f64::sqrt),
            "Reciprocal" => each(|x| 1.0 / x),
            "Exp" => each(libm::exp),
            "Log" => each(libm::log),
            "Add" => pairs(|x, y| x + y),
            "Sub" => pairs(|x, y| x - y),
            "Mul" => pairs(|x, y| x * y),
            "Div" => pairs(|x, y| x / y),
            "Pow" => pairs(libm::pow),
            "Max" if self.operands.len() == 2 => pairs(f64::max),
            "Min" if self.operands.len() == 2 => pairs(f64::min),
            "Equal" => pairs(|x, y| f64::from(x == y)),
            "ReduceProd" if first.shape.len() == 1 => {
                let shape = if self.node.int("keepdims", 1) == 0 { Vec::new() } else { vec![1] };
                Ok(GraphArray::new(shape, vec![first.items.iter().product()]))
            }
            _ => return Ok(None),
        };
        Ok(Some(GraphValue::Numbers(array?, is_whole)))
    }

    fn second(&self) -> Result<GraphArray<f64>, ModelError> {
        self.legacy_aligned(self.numbers(1)?)
    }

    /// Before operator set 7, a second operand could name the axis at which it starts.
    pub fn legacy_aligned<T: Clone>(&self, second: GraphArray<T>) -> Result<GraphArray<T>, ModelError> {
        let Some(axis) = self.node.get("axis").filter(|_| self.node.is_set("broadcast")) else { return Ok(second) };
        let rank = self.value(0)?.shape().len();
        let later = (rank - super::array::place_in(rank, axis.i())?).saturating_sub(second.shape.len());
        second.reshaped(&[second.shape.clone(), vec![1; later]].concat())
    }
}
