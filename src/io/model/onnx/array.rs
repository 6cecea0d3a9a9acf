//! Arrays of any rank, and the ways in which ONNX rearranges them. A file decides every size, so each is checked.

use std::rc::Rc;

use crate::io::model::{MAX_WEIGHTS, ModelError, TOO_MANY_WEIGHTS};

const MAX_RANK: usize = 12;

/// Items in row-major order.
#[derive(Clone)]
pub struct GraphArray<T> {
    pub shape: Vec<usize>,
    pub items: Rc<Vec<T>>,
}

/// A new arrangement of an array's items, whatever they are.
pub enum Rearrangement {
    Reshape(Vec<usize>),
    Permute(Vec<usize>),
    Broadcast(Vec<usize>),
    /// These places along an axis.
    Take(usize, Vec<usize>),
}

pub fn misfit(cause: impl Into<String>) -> ModelError {
    ModelError::Shape(cause.into())
}

/// The number of items in a shape, if there is room for them.
pub fn count<T>(shape: &[usize]) -> Result<usize, ModelError> {
    if shape.len() > MAX_RANK {
        return Err(ModelError::Limit("12 axes in a tensor"));
    }
    // An empty axis must not hide the size of the others, which are still looped over.
    let bytes = shape.iter().try_fold(size_of::<T>(), |bytes, &size| bytes.checked_mul(size.max(1)));
    bytes.filter(|&bytes| bytes <= 8 * MAX_WEIGHTS).map(|_| shape.iter().product()).ok_or(TOO_MANY_WEIGHTS)
}

/// A place that may count from the end.
pub fn place_in(size: usize, place: i64) -> Result<usize, ModelError> {
    let from_start = usize::try_from(if place < 0 { place + size as i64 } else { place }).ok();
    from_start.filter(|&found| found < size).ok_or_else(|| misfit(format!("axis or index {place} is not among {size}")))
}

/// The shape to which NumPy would broadcast both.
pub fn common_shape(left: &[usize], right: &[usize]) -> Result<Vec<usize>, ModelError> {
    let size = |shape: &[usize], from_end: usize| shape.iter().rev().nth(from_end).copied().unwrap_or(1);
    let common = |from_end| match (size(left, from_end), size(right, from_end)) {
        (1, size) | (size, 1) => Ok(size),
        (first, second) if first == second => Ok(first),
        _ => Err(misfit(format!("{left:?} and {right:?} cannot be combined"))),
    };
    (0..left.len().max(right.len())).rev().map(common).collect()
}

impl<T: Clone> GraphArray<T> {
    /// There must be as many items as the shape says.
    pub fn new(shape: Vec<usize>, items: Vec<T>) -> Self {
        Self { shape, items: Rc::new(items) }
    }

    pub fn list(items: Vec<T>) -> Self {
        Self::new(vec![items.len()], items)
    }

    pub fn map<U: Clone>(&self, change: impl FnMut(&T) -> Result<U, ModelError>) -> Result<GraphArray<U>, ModelError> {
        count::<U>(&self.shape)?;
        Ok(GraphArray::new(self.shape.clone(), self.items.iter().map(change).collect::<Result<_, _>>()?))
    }

    /// Combines the items of two arrays, after broadcasting.
    pub fn zip<U: Clone, V: Clone>(
        &self,
        other: &GraphArray<U>,
        mut combine: impl FnMut(&T, &U) -> Result<V, ModelError>,
    ) -> Result<GraphArray<V>, ModelError> {
        let shape = common_shape(&self.shape, &other.shape)?;
        count::<V>(&shape)?;
        let left = self.broadcast(&shape)?;
        let right = other.broadcast(&shape)?;
        let items = left.items.iter().zip(right.items.iter()).map(|(left, right)| combine(left, right));
        Ok(GraphArray::new(shape, items.collect::<Result<_, _>>()?))
    }

    pub fn rearranged(&self, how: &Rearrangement) -> Result<Self, ModelError> {
        match how {
            Rearrangement::Reshape(shape) => self.reshaped(shape),
            Rearrangement::Permute(order) => self.permuted(order),
            Rearrangement::Broadcast(shape) => self.broadcast(shape),
            Rearrangement::Take(axis, places) => self.taken(*axis, places),
        }
    }

    pub fn reshaped(&self, shape: &[usize]) -> Result<Self, ModelError> {
        if count::<T>(shape)? != self.items.len() {
            return Err(misfit(format!("{:?} cannot be reshaped to {shape:?}", self.shape)));
        }
        Ok(Self { shape: shape.to_vec(), items: self.items.clone() })
    }

    pub fn permuted(&self, order: &[usize]) -> Result<Self, ModelError> {
        if order.len() != self.shape.len() || !(0..order.len()).all(|axis| order.contains(&axis)) {
            return Err(misfit(format!("a transposition does not fit {:?}", self.shape)));
        }
        self.strided(&order.iter().map(|&axis| (self.shape[axis], self.stride(axis))).collect::<Vec<_>>())
    }

    /// With the last two axes swapped. A vector stays as it is.
    pub fn transposed(&self) -> Result<Self, ModelError> {
        let mut order: Vec<usize> = (0..self.shape.len()).collect();
        order[self.shape.len().saturating_sub(2)..].reverse();
        self.permuted(&order)
    }

    pub fn broadcast(&self, shape: &[usize]) -> Result<Self, ModelError> {
        if self.shape == shape {
            return Ok(self.clone());
        }
        if common_shape(&self.shape, shape)? != shape {
            return Err(misfit(format!("{:?} cannot be spread over {shape:?}", self.shape)));
        }
        let source_axis = |axis: usize| {
            (axis + self.shape.len()).checked_sub(shape.len()).filter(|&source_axis| self.shape[source_axis] != 1)
        };
        let axes = shape
            .iter()
            .enumerate()
            .map(|(axis, &size)| (size, source_axis(axis).map_or(0, |source_axis| self.stride(source_axis))));
        self.strided(&axes.collect::<Vec<_>>())
    }

    /// The axis and the places must be in range.
    pub fn taken(&self, axis: usize, places: &[usize]) -> Result<Self, ModelError> {
        let mut shape = self.shape.clone();
        shape[axis] = places.len();
        let mut items = Vec::with_capacity(count::<T>(&shape)?);
        let run = self.stride(axis);
        for block in self.items.chunks((run * self.shape[axis]).max(1)) {
            places.iter().for_each(|place| items.extend_from_slice(&block[place * run..][..run]));
        }
        Ok(Self::new(shape, items))
    }

    pub fn joined(parts: &[Self], axis: i64) -> Result<Self, ModelError> {
        let mut shape = parts.first().ok_or_else(|| misfit("nothing is joined"))?.shape.clone();
        let axis = place_in(shape.len(), axis)?;
        shape[axis] = 0;
        for part in parts {
            let fits = |other: usize| other == axis || part.shape[other] == shape[other];
            if part.shape.len() != shape.len() || !(0..shape.len()).all(fits) {
                return Err(misfit(format!("{:?} and {:?} cannot be joined", parts[0].shape, part.shape)));
            }
            shape[axis] = shape[axis].saturating_add(part.shape[axis]);
        }
        let mut items = Vec::with_capacity(count::<T>(&shape)?);
        let filled: Vec<&Self> = parts.iter().filter(|part| !part.items.is_empty()).collect();
        for block in 0..if filled.is_empty() { 0 } else { shape[..axis].iter().product() } {
            for part in &filled {
                let run = part.stride(axis) * part.shape[axis];
                items.extend_from_slice(&part.items[block * run..][..run]);
            }
        }
        Ok(Self::new(shape, items))
    }

    /// Replaces each run of items along an axis with `length` others.
    pub fn along<U: Clone>(
        &self,
        axis: i64,
        length: usize,
        mut change: impl FnMut(&[T]) -> Result<Vec<U>, ModelError>,
    ) -> Result<GraphArray<U>, ModelError> {
        let rank = self.shape.len();
        let axis = place_in(rank, axis)?;
        let mut order: Vec<usize> = (0..rank).collect();
        order.swap(axis, rank - 1);
        let moved = self.permuted(&order)?;
        if moved.items.is_empty() {
            return Err(misfit("a tensor is empty"));
        }
        let shape = [&moved.shape[..rank - 1], &[length]].concat();
        let mut items = Vec::with_capacity(count::<U>(&shape)?);
        for lane in moved.items.chunks(self.shape[axis]) {
            items.extend(change(lane)?);
        }
        GraphArray::new(shape, items).permuted(&order)
    }

    fn stride(&self, axis: usize) -> usize {
        self.shape[axis + 1..].iter().product()
    }

    /// Each new axis is given by its size and its step through the items.
    fn strided(&self, axes: &[(usize, usize)]) -> Result<Self, ModelError> {
        let shape: Vec<usize> = axes.iter().map(|(size, _)| *size).collect();
        let item = |index: usize| {
            let step = |(rest, offset), &(size, stride): &(usize, usize)| (rest / size, offset + rest % size * stride);
            let (_, offset): (usize, usize) = axes.iter().rev().fold((index, 0), step);
            self.items[offset].clone()
        };
        let items = (0..count::<T>(&shape)?).map(item).collect();
        Ok(Self::new(shape, items))
    }
}
