//! How Python's arguments reach the library, and its results and refusals come back.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sigma_zero::Error;
use sigma_zero::notebook::run_while;

pub fn refusal(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Runs a job without the GIL, until it ends or a signal such as Ctrl-C raises an exception.
pub fn run<T: Send + 'static>(py: Python, job: impl AsyncFnOnce() -> Result<T, Error> + Send + 'static) -> PyResult<T> {
    let mut signals = Ok(());
    let outcome = py.detach(|| {
        run_while(job, || {
            signals = Python::attach(|py| py.check_signals());
            signals.is_ok()
        })
    });
    signals?;
    let result = outcome.map_err(|fault| PyRuntimeError::new_err(fault.to_string()))?;
    result.ok_or_else(|| PyRuntimeError::new_err("the call was stopped"))?.map_err(refusal)
}

/// A value that is spelt as on the command line.
pub fn choice<T: clap::ValueEnum>(argument: &str, word: &str) -> PyResult<T> {
    T::from_str(word, true).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names: Vec<String> = values.map(|value| value.get_name().to_owned()).collect();
        refusal(format!("{argument} must be one of {}, and not {word:?}", names.join(", ")))
    })
}

/// PyO3's own conversion would raise an `OverflowError` that does not name the argument.
pub fn count<T: TryFrom<u32>>(argument: &str, number: i128) -> PyResult<T> {
    let converted = u32::try_from(number).ok().and_then(|number| T::try_from(number).ok());
    converted.ok_or_else(|| refusal(format!("{argument} cannot be negative or above 4,294,967,295, and is {number}")))
}

/// For `numpy.frombuffer`.
pub fn packed<T: bytemuck::Pod>(py: Python, numbers: &[T]) -> Py<PyBytes> {
    PyBytes::new(py, bytemuck::cast_slice(numbers)).unbind()
}
