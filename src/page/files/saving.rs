//! Which files can be saved, and what goes into each.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{RuleWorkspace, workspace};
use super::{circuit_picture, lab_report, plane_picture};
use crate::analysis::{Analysis, Explanation, Extent, Form, Origin, Rigour, checker_seconds};
use crate::base::geometry::Scope;
use crate::base::job::{Budget, Limit};
use crate::base::text::counted;
use crate::classifier::{Classifier, ExactCircuit, FittedRules, RowOrigin, Statement, Study};
use crate::data::{ClassRow, ClassRows};
use crate::io::export::sql::{self, SqlDialect, SqlError};
use crate::io::export::{dot, latex, network, picture, python, rows, stem};
use crate::io::names::WrittenNames;
use crate::io::proof::{CHECKER, ProofFile};
use crate::io::report::Report;
use crate::io::statement_file::rule_json;
use crate::io::table::TableError;
use crate::network::{Cuboid, NetworkFile};
use crate::page::files::rules::RuleDiagram;
use crate::page::lab::frame::Frame;
use crate::page::lab::{Run, ViewSettings, Workspace};

/// For a view that names no grid.
const GRID_SIDE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum ExportKind {
    Circuit,
    InputSpace,
    Report,
    Dot,
    Latex,
    Python,
    Network,
    Onnx,
    Data,
    Workspace,
    Sql,
    Proof,
    Checker,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum ExportError {
    #[error("this cannot be saved in that form")]
    NotOffered,
    #[error("the weights overflow 64-bit numbers in your units")]
    Overflow,
    #[error("the Lab's run cannot be opened: {0}")]
    Run(String),
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error(transparent)]
    Sql(#[from] SqlError),
    #[error(transparent)]
    Table(#[from] TableError),
}

impl ExportKind {
    /// The end of its file's name, and its media type.
    pub fn file(self) -> (&'static str, &'static str) {
        match self {
            Self::Circuit => ("-circuit.svg", "image/svg+xml"),
            Self::InputSpace => ("-input-space.svg", "image/svg+xml"),
            Self::Report => ("-report.json", "application/json"),
            Self::Dot => ("-circuit.dot", "text/vnd.graphviz"),
            Self::Latex => ("-circuit.tex", "application/x-tex"),
            Self::Python => ("_circuit.py", "text/x-python"),
            Self::Network => ("-network.json", "application/json"),
            Self::Onnx => ("-network.onnx", "application/octet-stream"),
            Self::Data => ("-data.csv", "text/csv"),
            Self::Sql => ("-circuit.sql", "application/sql"),
            Self::Proof => ("-proof.json", "application/json"),
            Self::Checker => ("check_proof.py", "text/x-python"),
            Self::Workspace => ("-workspace.json", "application/json"),
        }
    }

    /// Whether a statement is all that it takes.
    pub fn is_of_statement(self) -> bool {
        matches!(self, Self::Dot | Self::Latex | Self::Python | Self::Sql)
    }

    fn of_statement(self, statement: &Statement, dialect: SqlDialect) -> Result<String, ExportError> {
        Ok(match self {
            Self::Dot => dot::write(statement),
            Self::Latex => latex::write(statement),
            Self::Python => python::write(statement),
            Self::Sql => sql::write(statement, dialect)?,
            _ => return Err(ExportError::NotOffered),
        })
    }

    /// A file that needs no circuit, if it is of such a kind.
    pub fn of_classifier(self, classifier: &Classifier, bounds: Option<Cuboid>) -> Result<Vec<u8>, ExportError> {
        Ok(match self {
            Self::Network => {
                let file = NetworkFile { network: classifier.network.clone(), bounds };
                network::named_json(&file, &WrittenNames::of_classifier(classifier)).into()
            }
            Self::Onnx => network::onnx(classifier, bounds),
            Self::Checker => CHECKER.into(),
            _ => return Err(ExportError::NotOffered),
        })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum ExportSource {
    Lab(Arc<Workspace>),
    /// An exact circuit, with the study of two classes that it was found for.
    Exact(Arc<Study>, Arc<ExactCircuit>),
    /// A rule with the work that it came from, or else a statement that came by link or in a file.
    Statement(Arc<Statement>, Option<(RuleWorkspace, Arc<FittedRules>)>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExportedFile {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl ExportedFile {
    pub(super) fn new(source: &str, kind: ExportKind, bytes: Vec<u8>) -> Self {
        // A Python module's name can be imported only if it has no hyphen.
        let stem = match kind {
            ExportKind::Python => stem(source).replace('-', "_"),
            ExportKind::Checker => String::new(),
            _ => stem(source),
        };
        Self { name: stem + kind.file().0, bytes }
    }
}

impl ExportSource {
    pub fn offers(&self, kind: ExportKind) -> bool {
        match (self, kind) {
            (Self::Statement(_, work), ExportKind::Workspace) => work.is_some(),
            (Self::Statement(statement, _), ExportKind::Report) => statement.is_rule(),
            (Self::Statement(statement, _), ExportKind::Circuit) => statement.is_rule() || statement.is_one_circuit(),
            (Self::Statement(..), kind) => kind.is_of_statement(),
            (Self::Exact(..), ExportKind::InputSpace) => false,
            (Self::Exact(study, _), ExportKind::Data) => study.origin != RowOrigin::Ranges,
            (Self::Lab(lab), ExportKind::Data) => !lab.painting.over(&lab.setup.data).train.is_empty(),
            (Self::Lab(lab), ExportKind::Sql) => lab.painting.user_data().is_some(),
            _ => true,
        }
    }

    /// A sentence on how long the checker takes on its proof.
    pub fn checking_time(&self) -> Option<String> {
        let Self::Exact(_, exact) = self else { return None };
        let time = match checker_seconds(&exact.explanation.overview, &exact.explanation.finding)? {
            ..10.0 => "a few seconds".to_owned(),
            seconds @ ..60.0 => format!("about {} seconds", (seconds / 10.0).round() * 10.0),
            seconds @ ..7200.0 => format!("about {}", counted((seconds / 60.0).round() as usize, "minute")),
            seconds => format!("about {}", counted((seconds / 3600.0).round() as usize, "hour")),
        };
        Some(format!("This one takes it {time}."))
    }

    pub async fn write(&self, kind: ExportKind, dialect: SqlDialect) -> Result<ExportedFile, ExportError> {
        if !self.offers(kind) {
            return Err(ExportError::NotOffered);
        }
        match self {
            Self::Exact(study, exact) => {
                Ok(ExportedFile::new(&study.source, kind, of_exact(study, exact, kind, dialect).await?))
            }
            Self::Statement(statement, work) => {
                let mut file = ExportedFile::new(
                    &statement.source,
                    kind,
                    of_statement(statement, work.as_ref(), kind, dialect)?.into(),
                );
                if statement.is_rule() {
                    file.name = file.name.replace("circuit.", "rule.").replace("-report.", "-rule.");
                }
                Ok(file)
            }
            Self::Lab(workspace) => {
                let (run, view) =
                    Workspace::clone(workspace).open().map_err(|cause| ExportError::Run(cause.to_string()))?;
                Ok(ExportedFile::new(&run.data_name(), kind, of_lab(&run, &view, kind, dialect).await?))
            }
        }
    }
}

fn of_statement(
    statement: &Statement,
    work: Option<&(RuleWorkspace, Arc<FittedRules>)>,
    kind: ExportKind,
    dialect: SqlDialect,
) -> Result<String, ExportError> {
    Ok(match (kind, work) {
        (ExportKind::Circuit, _) if !statement.is_rule() => picture::outline(statement, &[]),
        (ExportKind::Circuit, _) => {
            RuleDiagram::file(statement, &work.map(|(work, fitted)| fitted.coloured(&work.study)).unwrap_or_default())
        }
        (ExportKind::Report, _) => format!("{}\n", rule_json(statement)),
        (ExportKind::Workspace, Some((work, _))) => work.file(),
        _ => kind.of_statement(statement, dialect)?,
    })
}

/// Of the network as it is exported.
async fn proof(classifier: &Classifier, bounds: Option<Cuboid>, form: Form) -> Result<Vec<u8>, Limit> {
    let extent = bounds.map_or(Extent::Space, Extent::Box);
    let mut analysis = Analysis::within_reach(&classifier.network, &extent, Rigour::Proof, &Budget::PAGE).await?;
    Ok(serde_json::to_vec(&ProofFile::of(classifier, &mut analysis, form).await?).expect("a proof is plain data"))
}

async fn of_exact(
    study: &Study,
    exact: &ExactCircuit,
    kind: ExportKind,
    dialect: SqlDialect,
) -> Result<Vec<u8>, ExportError> {
    let Explanation { overview, finding, fallback } = &exact.explanation;
    let classifier = &study.classifier;
    Ok(match kind {
        _ if kind.is_of_statement() => kind.of_statement(&exact.statement(study), dialect)?.into(),
        ExportKind::Circuit => picture::outline(&exact.statement(study), &exact.accepted).into(),
        ExportKind::Report => {
            let report = Report::new(overview, std::slice::from_ref(finding), fallback.as_ref());
            network::named_json(&report, &WrittenNames::of(&classifier.schema)).into()
        }
        ExportKind::Proof => {
            let form = if matches!(finding.origin(), Origin::Paper { .. }) { Form::Paper } else { Form::Minimal };
            proof(classifier, overview.bounds.clone(), form).await?
        }
        ExportKind::Data => rows::of_rows(&classifier.schema, &study.rows).into(),
        ExportKind::Workspace => RuleWorkspace::new(study.clone()).file().into(),
        _ => kind.of_classifier(classifier, study.bounds.clone())?,
    })
}

async fn of_lab(run: &Run, view: &ViewSettings, kind: ExportKind, dialect: SqlDialect) -> Result<Vec<u8>, ExportError> {
    let question = ViewSettings { trees: None, ..view.clone() }.question(run, GRID_SIDE, false);
    let class = question.class;
    let two_sided = || run.two_sided(class).ok_or(ExportError::Overflow);
    let bounds = Some(run.units().outer_cuboid(run.data().bounds));
    match kind {
        ExportKind::Network | ExportKind::Onnx | ExportKind::Checker => {
            return kind.of_classifier(&run.classifier().ok_or(ExportError::Overflow)?, bounds);
        }
        ExportKind::Data => return Ok(rows::of_rows(&run.schema(), &points(run)).into()),
        ExportKind::Workspace => return Ok(workspace::write(run, view).into()),
        ExportKind::Proof => {
            let form = if question.form == Form::Paper { Form::Paper } else { Form::Minimal };
            return Ok(proof(&two_sided()?, bounds.filter(|_| view.scope == Scope::Box), form).await?);
        }
        _ => {}
    }
    let schema = if question.has_several_classes() { two_sided()?.schema } else { run.schema() };
    let frame = Frame::of(question).await;
    let frame = frame.refined(view.short).await;
    let statement = lab_report::statement(&frame, run, schema.clone());
    let written = match kind {
        ExportKind::InputSpace => {
            let caption =
                statement.map_or_else(|_| vec![run.data_name(), frame.circuit_note()], |found| found.caption());
            plane_picture::plane(&caption, &frame, view)
        }
        ExportKind::Report => network::named_json(&lab_report::report(&frame).await?, &WrittenNames::of(&schema)),
        ExportKind::Circuit => circuit_picture::circuit(&statement?, &frame, &view.folding)?,
        _ => kind.of_statement(&statement?, dialect)?,
    };
    Ok(written.into())
}

/// A user's own rows get back the very numbers that they came with, which scaling there and back would round.
fn points(run: &Run) -> ClassRows {
    let units = run.units();
    let data = run.data();
    let own = run.painting().user_data().into_iter().flat_map(|own| own.train.iter().chain(&own.test));
    let given: BTreeMap<_, _> = own.map(|&(point, _)| (units.inner(point).map(f64::to_bits), point)).collect();
    let mut rows = ClassRows::default();
    for (sample, is_test) in [(&data.train, false), (&data.test, true)] {
        for (point, class) in sample.classes() {
            let values = given.get(&point.map(f64::to_bits)).copied().unwrap_or_else(|| units.outer(point));
            rows.push(ClassRow { values: &values[..units.inputs()], line: 0, class: Some(class), is_test });
        }
    }
    rows
}
