//! Stored arrays of numbers, widened to f64.

use half::{bf16, f16};

use super::ModelError;
use crate::base::names::quoted;

#[derive(Clone, Copy)]
pub enum NumberFormat {
    F16,
    Bf16,
    F32,
    F64,
    I32,
    I64,
    Flag,
}

impl NumberFormat {
    /// Reads little-endian numbers. Bytes left over are ignored.
    pub fn widen(self, bytes: &[u8]) -> Vec<f64> {
        fn each<const SIZE: usize>(bytes: &[u8], widen: impl Fn([u8; SIZE]) -> f64) -> Vec<f64> {
            bytes.as_chunks().0.iter().map(|&chunk| widen(chunk)).collect()
        }
        match self {
            Self::F16 => each(bytes, |chunk| f16::from_le_bytes(chunk).to_f64()),
            Self::Bf16 => each(bytes, |chunk| bf16::from_le_bytes(chunk).to_f64()),
            Self::F32 => each(bytes, |chunk| f32::from_le_bytes(chunk).into()),
            Self::F64 => each(bytes, f64::from_le_bytes),
            Self::I32 => each(bytes, |chunk| i32::from_le_bytes(chunk).into()),
            Self::I64 => each(bytes, |chunk| i64::from_le_bytes(chunk) as f64),
            Self::Flag => each(bytes, |[byte]| byte.into()),
        }
    }
}

pub fn check_size(name: &str, shape: &[usize], numbers: usize) -> Result<(), ModelError> {
    if shape.iter().try_fold(1_usize, |count, &size| count.checked_mul(size)) == Some(numbers) {
        return Ok(());
    }
    Err(ModelError::Shape(format!("tensor {} holds {numbers} numbers, which is not its stated size", quoted(name))))
}

/// Finite numbers, as many as the shape says. The shape comes from a file, so it never decides an allocation.
pub struct Tensor {
    name: String,
    shape: Vec<usize>,
    pub values: Vec<f64>,
}

impl Tensor {
    pub fn new(name: &str, shape: Vec<usize>, values: Vec<f64>) -> Result<Self, ModelError> {
        check_size(name, &shape, values.len())?;
        if !values.iter().all(|value| value.is_finite()) {
            return Err(ModelError::NotFinite(name.to_owned()));
        }
        Ok(Self { name: name.to_owned(), shape, values })
    }

    pub fn is_matrix(&self) -> bool {
        self.shape.len() == 2
    }

    /// A matrix with one row per neuron, from one that is stored so or else `transposed`. A vector is one neuron.
    pub fn into_rows(self, transposed: bool) -> Result<ndarray::Array2<f64>, ModelError> {
        let (size, strides) = match self.shape[..] {
            _ if self.values.is_empty() => return Err(ModelError::Shape(format!("{} is empty", quoted(&self.name)))),
            [inputs] => ((1, inputs), [0, 1]),
            [inputs, neurons] if transposed => ((neurons, inputs), [1, neurons]),
            [neurons, inputs] => ((neurons, inputs), [inputs, 1]),
            _ => return Err(ModelError::Shape(format!("tensor {} is not a matrix", quoted(&self.name)))),
        };
        Ok(ndarray::Array2::from_shape_fn(size, |(row, column)| self.values[row * strides[0] + column * strides[1]]))
    }
}
