//! Which files can be saved, and what goes into each.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{RuleWorkspace, Study, StudyResult, text, workspace};
use super::{circuit_picture, lab_report, plane_picture};
use crate::analysis::{Analysis, Explanation, Extent, Form, Origin, Rigour};
use crate::apps::lab::frame::{Frame, FrameResponse};
use crate::apps::lab::{Run, ViewSettings, Workspace};
use crate::apps::rules::{FittedRules, RuleDiagram};
use crate::base::geometry::Scope;
use crate::base::job::Budget;
use crate::data::Sample;
use crate::io::export::{CircuitStatement, UserNames, dot, latex, network, picture, python, rows};
use crate::io::proof::{CHECKER, ProofFile};
use crate::io::report::Report;
use crate::io::rule::Rule;
use crate::network::{Cuboid, Network, NetworkFile};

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
            Self::Sql => ("-rule.sql", "application/sql"),
            Self::Proof => ("-proof.json", "application/json"),
            Self::Checker => ("check_proof.py", "text/x-python"),
            Self::Workspace => ("-workspace.json", "application/json"),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum ExportSource {
    Lab(Arc<Workspace>),
    Study(Arc<Study>, Arc<StudyResult>),
    /// With the work that it came from, unless it came by link.
    Rule(Arc<Rule>, Option<(RuleWorkspace, Arc<FittedRules>)>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExportedFile {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl ExportedFile {
    fn new(names: &UserNames, kind: ExportKind, bytes: Vec<u8>) -> Self {
        // A Python module's name can be imported only if it has no hyphen.
        let stem = match kind {
            ExportKind::Python => names.stem().replace('-', "_"),
            ExportKind::Checker => String::new(),
            _ => names.stem(),
        };
        Self { name: stem + kind.file().0, bytes }
    }
}

impl ExportSource {
    pub fn offers(&self, kind: ExportKind) -> bool {
        match (self, kind) {
            (Self::Rule(_, work), ExportKind::Workspace) => work.is_some(),
            (Self::Rule(..), kind) => {
                use ExportKind::{Circuit, Dot, Latex, Python, Report, Sql};
                matches!(kind, Circuit | Report | Dot | Latex | Python | Sql)
            }
            (Self::Study(..), ExportKind::InputSpace) | (_, ExportKind::Sql) => false,
            (Self::Lab(lab), ExportKind::Data) => !lab.painting.over(&lab.setup.data).train.is_empty(),
            (Self::Study(study, _), ExportKind::Data) => !study.rows.train.is_empty(),
            _ => true,
        }
    }

    pub async fn write(&self, kind: ExportKind) -> Result<ExportedFile, String> {
        let (run, view) = match self {
            Self::Study(study, explained) => {
                return Ok(ExportedFile::new(&study.names, kind, of_study(study, explained, kind).await?));
            }
            Self::Rule(rule, work) => {
                let names = UserNames { source: rule.source.clone(), inputs: Vec::new(), classes: Default::default() };
                let mut file = ExportedFile::new(&names, kind, of_rule(rule, work.as_ref(), kind)?.into());
                file.name = file.name.replace("circuit.", "rule.").replace("-report.", "-rule.");
                return Ok(file);
            }
            Self::Lab(workspace) => Workspace::clone(workspace).open()?,
        };
        let units = run.units();
        let inputs = units.names().map(str::to_owned).into();
        let names = UserNames { source: run.data_name(), inputs, classes: units.classes };
        Ok(ExportedFile::new(&names, kind, of_lab(&run, &view, &names, kind).await?))
    }
}

fn of_rule(rule: &Rule, work: Option<&(RuleWorkspace, Arc<FittedRules>)>, kind: ExportKind) -> Result<String, String> {
    Ok(match (kind, work) {
        (ExportKind::Circuit, _) => {
            RuleDiagram::file(rule, &work.map(|(work, fitted)| fitted.coloured(&work.classifier)).unwrap_or_default())
        }
        (ExportKind::Report, _) => format!("{}\n", rule.json()),
        (ExportKind::Dot, _) => rule.dot(),
        (ExportKind::Latex, _) => rule.latex(),
        (ExportKind::Python, _) => rule.python(),
        (ExportKind::Sql, _) => rule.sql(),
        (ExportKind::Workspace, Some((work, _))) => work.file(),
        _ => return Err("a rule cannot be saved in this form".to_owned()),
    })
}

/// Of the network as it is exported.
async fn proof(network: &Network, bounds: Option<Cuboid>, form: Form) -> Result<Vec<u8>, String> {
    let extent = bounds.map_or(Extent::Space, Extent::Box);
    let mut analysis = Analysis::start(network, &extent, Rigour::Proof, &Budget::PAGE).await.map_err(text)?;
    let proof = ProofFile::of(network, &mut analysis, form).await.map_err(text)?;
    serde_json::to_vec(&proof).map_err(text)
}

async fn of_study(
    study: &Study,
    StudyResult { explanation, accepted, .. }: &StudyResult,
    kind: ExportKind,
) -> Result<Vec<u8>, String> {
    let names = &study.names;
    let statement = CircuitStatement::new(explanation, study.names.clone());
    Ok(match kind {
        ExportKind::Circuit => picture::outline(&statement, &study.wording(), accepted).into(),
        ExportKind::Report => {
            let Explanation { overview, finding, fallback } = explanation;
            network::named_json(&Report::new(overview, std::slice::from_ref(finding), fallback.as_ref()), names).into()
        }
        ExportKind::Dot => dot::write(&statement).into(),
        ExportKind::Latex => latex::write(&statement).into(),
        ExportKind::Python => python::write(&statement).into(),
        ExportKind::Proof => {
            let form =
                if matches!(explanation.finding.origin(), Origin::Paper { .. }) { Form::Paper } else { Form::Minimal };
            proof(&study.network, explanation.overview.bounds.clone(), form).await?
        }
        _ => study.written(kind).ok_or("this circuit cannot be saved in this form")?,
    })
}

impl Study {
    /// A file that needs no circuit, if it is of such a kind.
    pub fn written(&self, kind: ExportKind) -> Option<Vec<u8>> {
        let Self { names, network, rows, .. } = self;
        Some(match kind {
            ExportKind::Network => {
                network::named_json(&NetworkFile { network: network.clone(), bounds: self.bounds() }, names).into()
            }
            ExportKind::Onnx => network::onnx(network, self.bounds(), names),
            ExportKind::Data => rows::csv(names, &rows.label, [&rows.train, &rows.test]).into(),
            ExportKind::Workspace => self.file().into(),
            ExportKind::Checker => CHECKER.into(),
            _ => return None,
        })
    }
}

async fn of_lab(run: &Run, view: &ViewSettings, names: &UserNames, kind: ExportKind) -> Result<Vec<u8>, String> {
    let in_units = || run.network_in_units().ok_or("the weights overflow 64-bit numbers in your units");
    let bounds = Some(run.units().outer_box(run.data().bounds).into());
    match kind {
        ExportKind::Network => {
            return Ok(network::named_json(&NetworkFile { network: in_units()?, bounds }, names).into());
        }
        ExportKind::Onnx => return Ok(network::onnx(&in_units()?, bounds, names)),
        ExportKind::Data => return Ok(rows::csv(names, "", samples(run)?.each_ref()).into()),
        ExportKind::Workspace => return Ok(workspace::write(run, view).into()),
        ExportKind::Proof => {
            let form = if view.form == Form::Paper { Form::Paper } else { Form::Minimal };
            return proof(&in_units()?, bounds.filter(|_| view.scope == Scope::Box), form).await;
        }
        ExportKind::Checker => return Ok(CHECKER.into()),
        _ => {}
    }
    let question = ViewSettings { trees: None, ..view.clone() }.question(run, GRID_SIDE, false);
    let frame = Frame { answer: FrameResponse::to(&question, &Budget::PAGE).await, question };
    let frame = frame.refined(view.short).await;
    let statement = lab_report::statement(&frame, names.clone());
    let written = match kind {
        ExportKind::InputSpace => {
            let caption =
                statement.map_or_else(|_| vec![names.source.clone(), frame.circuit_note()], |found| found.caption());
            Ok(plane_picture::plane(&caption, &frame, view))
        }
        ExportKind::Report => lab_report::report(&frame).await.map(|report| network::named_json(&report, names)),
        ExportKind::Dot => statement.map(|statement| dot::write(&statement)),
        ExportKind::Latex => statement.map(|statement| latex::write(&statement)),
        ExportKind::Python => statement.map(|statement| python::write(&statement)),
        _ => statement.and_then(|statement| circuit_picture::circuit(&statement, &frame, &view.folding)),
    };
    written.map(String::into_bytes).map_err(text)
}

/// A user's own rows get back the very numbers that they came with, which scaling there and back would round.
fn samples(run: &Run) -> Result<[Sample; 2], &'static str> {
    let units = run.units();
    let data = run.data();
    if data.train.is_empty() && data.test.is_empty() {
        return Err("the Lab's run has no data points");
    }
    let own = run.painting().own().into_iter().flat_map(|own| own.train.iter().chain(&own.test));
    let given: BTreeMap<_, _> = own.map(|&(point, _)| (units.inner(point).map(f64::to_bits), point)).collect();
    Ok([&data.train, &data.test].map(|scaled| {
        let mut sample = Sample::new(2);
        for (point, label) in scaled.points() {
            sample.push(given.get(&point.map(f64::to_bits)).unwrap_or(&units.outer(point)), label);
        }
        sample
    }))
}
