//! A rule or a circuit, and the results that hold one.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use sigma_zero::classifier;
use sigma_zero::notebook::{ClaimedCircuit, ShownAnswer, ShownRule};

use crate::calls::{choice, packed, refusal, run};
use crate::frame::Frame;

#[pyclass(frozen, module = "sigma_zero._core")]
pub struct Statement(Arc<classifier::Statement>);

#[pymethods]
impl Statement {
    /// From what `__reduce__` gave.
    #[new]
    fn new(saved: &str) -> PyResult<Self> {
        Ok(Self(Arc::new(serde_json::from_str(saved).map_err(refusal)?)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (String,))> {
        Ok((py.get_type::<Self>(), (serde_json::to_string(&*self.0).map_err(refusal)?,)))
    }

    fn claim(&self) -> String {
        self.0.claim()
    }

    fn atoms(&self) -> usize {
        self.0.atoms().count()
    }

    fn to_text(&self, py: Python) -> PyResult<String> {
        let statement = self.0.clone();
        run(py, async move || Ok(statement.to_text()))
    }

    fn predict(&self, py: Python, frame: &Frame) -> PyResult<(Py<PyBytes>, Option<String>)> {
        let (statement, frame) = (self.0.clone(), frame.0.clone());
        let prediction = run(py, async move || statement.predict(&frame).await)?;
        Ok((packed(py, &prediction.classes), prediction.note))
    }

    fn to_sql(&self, py: Python, dialect: &str) -> PyResult<String> {
        let (statement, dialect) = (self.0.clone(), choice("dialect", dialect)?);
        run(py, async move || statement.to_sql(dialect))
    }

    fn to_python(&self, py: Python) -> PyResult<String> {
        let statement = self.0.clone();
        run(py, async move || Ok(statement.to_python()))
    }

    fn link(&self, py: Python, page: String) -> PyResult<String> {
        let statement = self.0.clone();
        run(py, async move || statement.link(&page))
    }
}

#[derive(IntoPyObject)]
pub struct RuleFields {
    statement: Statement,
    picture: String,
    summary: String,
    file: String,
}

impl From<ShownRule> for RuleFields {
    fn from(ShownRule { statement, picture, summary, file }: ShownRule) -> Self {
        Self { statement: Statement(statement.into()), picture, summary, file }
    }
}

#[derive(IntoPyObject)]
pub struct CircuitFields {
    statement: Statement,
    picture: String,
    is_verified: bool,
    is_proven: bool,
    regions: Option<usize>,
    boundary_states: Option<usize>,
    proof: Option<String>,
}

impl From<ClaimedCircuit> for CircuitFields {
    fn from(circuit: ClaimedCircuit) -> Self {
        let ClaimedCircuit { statement, picture, is_verified, is_proven, regions, boundary_states, proof } = circuit;
        let statement = Statement(statement.into());
        Self { statement, picture, is_verified, is_proven, regions, boundary_states, proof }
    }
}

#[derive(IntoPyObject)]
pub struct AnswerFields {
    possible: Option<bool>,
    inputs: Option<Vec<f64>>,
    row: Option<Vec<f64>>,
    limit: Option<String>,
    share: Option<f64>,
    circuit: Option<CircuitFields>,
}

impl From<ShownAnswer> for AnswerFields {
    fn from(ShownAnswer { answer, row, circuit }: ShownAnswer) -> Self {
        Self {
            possible: answer.possible(),
            inputs: answer.witness().map(<[f64]>::to_vec),
            row,
            limit: answer.limit(),
            share: answer.share(),
            circuit: circuit.map(Into::into),
        }
    }
}
