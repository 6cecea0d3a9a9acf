//! A model, and all that can be found for one.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sigma_zero::classifier::{Contest, Question, RuleOptions};
use sigma_zero::notebook::{ColumnSide, ModelAnswers, ModelStep, NetworkTraining, NotebookModel};
use sigma_zero::{AskOptions, Error};

use crate::calls::{choice, count, packed, refusal, run};
use crate::frame::{Frame, column};
use crate::statement::{AnswerFields, CircuitFields, RuleFields};

#[pyclass(frozen, module = "sigma_zero._core")]
pub struct Model(Arc<NotebookModel>);

#[derive(FromPyObject)]
enum Source {
    Bytes(Py<PyBytes>),
    Path(PathBuf),
}

#[derive(FromPyObject)]
enum Side {
    Values(Vec<String>),
    Range([f64; 2]),
}

#[derive(FromPyObject)]
enum Asked {
    Spec(Py<PyBytes>),
    Wins(usize, Option<usize>),
}

impl Model {
    fn made(py: Python, job: impl AsyncFnOnce() -> Result<NotebookModel, Error> + Send + 'static) -> PyResult<Self> {
        run(py, job).map(|model| Self(model.into()))
    }

    fn changed(
        &self,
        py: Python,
        change: impl FnOnce(NotebookModel) -> Result<NotebookModel, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let model = self.0.clone();
        Self::made(py, async move || change(Arc::unwrap_or_clone(model)))
    }

    fn question(&self, py: Python, asked: Asked) -> PyResult<Question> {
        let model = self.0.clone();
        match asked {
            Asked::Wins(class, against) => model.question_of(Contest { class, against }).map_err(refusal),
            Asked::Spec(bytes) => {
                let bytes = bytes.as_bytes(py).to_vec();
                run(py, async move || model.question_in(&bytes))
            }
        }
    }
}

#[pymethods]
impl Model {
    #[staticmethod]
    fn read(
        py: Python,
        source: Source,
        layers: Vec<String>,
        output: Option<String>,
        threshold: Option<f64>,
    ) -> PyResult<Self> {
        let answers = ModelAnswers { layers, output, threshold };
        match source {
            Source::Path(path) => Self::made(py, async move || NotebookModel::open(&path, &answers)),
            Source::Bytes(bytes) => {
                let bytes = bytes.as_bytes(py).to_vec();
                Self::made(py, async move || NotebookModel::read("the model", &bytes, &answers))
            }
        }
    }

    /// `steps` and `ending` are JSON.
    #[staticmethod]
    fn of_steps(py: Python, name: String, columns: Vec<String>, steps: &str, ending: &str) -> PyResult<Self> {
        let steps: Vec<ModelStep> = serde_json::from_str(steps).map_err(refusal)?;
        let ending = serde_json::from_value(ending.into()).map_err(refusal)?;
        Self::made(py, async move || NotebookModel::of_steps(&name, &columns, &steps, ending))
    }

    #[staticmethod]
    fn trained(frame: &Frame, labels: &Bound<PyAny>, hidden: Vec<i128>, steps: i128, seed: i128) -> PyResult<Self> {
        let hidden = hidden.into_iter().map(|width| count("a layer's width", width)).collect::<PyResult<_>>()?;
        let training = NetworkTraining { hidden, steps: count("steps", steps)?, seed: count("the seed", seed)? };
        let (frame, cells) = (frame.0.clone(), column(labels)?);
        Self::made(labels.py(), async move || NotebookModel::trained(&frame, &cells, training).await)
    }

    fn cut_at(&self, py: Python, threshold: f64) -> PyResult<Self> {
        self.changed(py, move |model| model.cut_at(threshold))
    }

    fn with_lowest_winning(&self, py: Python) -> PyResult<Self> {
        self.changed(py, |model| Ok(model.with_lowest_winning()))
    }

    fn with_classes(&self, py: Python, names: Vec<String>) -> PyResult<Self> {
        self.changed(py, |model| model.with_classes(names))
    }

    fn on(&self, py: Python, frame: &Frame, labels: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let (frame, labels) = (frame.0.clone(), labels.map(column).transpose()?);
        self.changed(py, move |model| model.on(&frame, labels.as_ref()))
    }

    fn boxed(&self, py: Python, sides: Vec<Option<Side>>) -> PyResult<Self> {
        let converted = |side| match side {
            Side::Values(values) => ColumnSide::Values(values),
            Side::Range(ends) => ColumnSide::Range(ends),
        };
        let sides: Vec<_> = sides.into_iter().map(|side| side.map(converted)).collect();
        self.changed(py, move |model| model.boxed(&sides))
    }

    /// Each one's name, and its categories if it has them.
    fn columns(&self) -> Vec<(String, Option<Vec<String>>)> {
        let columns = self.0.classifier().schema.columns.iter();
        columns.map(|column| (column.name.clone(), column.categories().map(|all| all.values.clone()))).collect()
    }

    fn classes(&self) -> Vec<String> {
        self.0.classifier().schema.classes.clone()
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }

    fn rows_of_classes(&self) -> Vec<Option<usize>> {
        self.0.rows_of_classes()
    }

    fn drawn_rows(&self, py: Python) -> PyResult<Vec<Vec<f64>>> {
        let model = self.0.clone();
        run(py, async move || Ok(model.drawn_rows()))
    }

    /// The outputs and the classes. A row that has no class gets -1.
    fn scores(&self, py: Python, frame: &Frame) -> PyResult<(Py<PyBytes>, Py<PyBytes>)> {
        let (model, frame) = (self.0.clone(), frame.0.clone());
        let scores = run(py, async move || model.scores(&frame).await)?;
        let classes: Vec<isize> = scores.classes.iter().map(|class| class.map_or(-1, usize::cast_signed)).collect();
        Ok((packed(py, &scores.outputs), packed(py, &classes)))
    }

    fn shorten(
        &self,
        py: Python,
        sizes: (Option<i128>, Option<i128>),
        aim: &str,
        without: Vec<String>,
        seed: i128,
    ) -> PyResult<RuleFields> {
        let (atoms, terms) = sizes;
        let options = RuleOptions {
            atoms: atoms.map(|atoms| count("atoms", atoms)).transpose()?,
            terms: terms.map_or(Ok(RuleOptions::default().terms), |terms| count("terms", terms))?,
            aim: choice("aim", aim)?,
            without,
            seed: count("the seed", seed)?,
        };
        let model = self.0.clone();
        run(py, async move || model.shorten(&options).await).map(Into::into)
    }

    fn circuit(&self, py: Python, place: usize, proves: bool) -> PyResult<CircuitFields> {
        let model = self.0.clone();
        run(py, async move || model.circuit(place, proves).await).map(Into::into)
    }

    fn ask(&self, py: Python, asked: Asked, finds_where: bool, proves: bool) -> PyResult<AnswerFields> {
        let (model, question) = (self.0.clone(), self.question(py, asked)?);
        run(py, async move || model.ask(&question, AskOptions { finds_where, proves }).await).map(Into::into)
    }

    fn link(&self, py: Python, page: String) -> PyResult<String> {
        let model = self.0.clone();
        run(py, async move || model.link(&page))
    }
}
