//! Rows from Python.

use std::sync::Arc;

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use sigma_zero::notebook::{DataFrame, FrameColumn};

use crate::calls::refusal;

#[pyclass(frozen, module = "sigma_zero._core")]
pub struct Frame(pub Arc<DataFrame>);

#[pymethods]
impl Frame {
    #[new]
    fn new(names: Option<Vec<String>>, columns: Vec<Bound<PyAny>>) -> PyResult<Self> {
        let columns = columns.iter().map(column).collect::<PyResult<_>>()?;
        Ok(Self(Arc::new(DataFrame::new(names, columns).map_err(refusal)?)))
    }
}

/// From a list of text, a tuple of whole numbers as text, or an array of floats.
pub fn column(cells: &Bound<PyAny>) -> PyResult<FrameColumn> {
    Ok(if cells.is_instance_of::<PyList>() {
        FrameColumn::Text(cells.extract()?)
    } else if cells.is_instance_of::<PyTuple>() {
        FrameColumn::Digits(cells.extract()?)
    } else if let Ok(singles) = PyBuffer::get(cells) {
        FrameColumn::Singles(singles.to_vec(cells.py())?)
    } else {
        FrameColumn::Numbers(PyBuffer::get(cells)?.to_vec(cells.py())?)
    })
}
