//! Which files can be saved, and what goes into each.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Explained, Study, text, workspace};
use crate::analysis::Answer;
use crate::data::Sample;
use crate::explain::Frame;
use crate::export::{Names, Statement, dot, latex, network, picture, python, rows};
use crate::job::Budget;
use crate::lab::{Run, View, Workspace};
use crate::network::NetworkFile;
use crate::report::Report;

/// For a view that names no grid.
const GRID_SIDE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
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
}

impl Kind {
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
            Self::Workspace => ("-workspace.json", "application/json"),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Source {
    Lab(Arc<Workspace>),
    Study(Arc<Study>, Arc<Explained>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Written {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Written {
    fn new(names: &Names, kind: Kind, bytes: Vec<u8>) -> Self {
        // A Python module's name can be imported only if it has no hyphen.
        let stem = if kind == Kind::Python { names.stem().replace('-', "_") } else { names.stem() };
        Self { name: stem + kind.file().0, bytes }
    }
}

impl Source {
    pub fn offers(&self, kind: Kind) -> bool {
        match (self, kind) {
            (Self::Study(..), Kind::InputSpace) => false,
            (Self::Lab(lab), Kind::Data) => !lab.painting.over(&lab.setup.data).train.is_empty(),
            (Self::Study(study, _), Kind::Data) => !study.rows.train.is_empty(),
            _ => true,
        }
    }

    pub async fn write(&self, kind: Kind) -> Result<Written, String> {
        let (run, view) = match self {
            Self::Study(study, explained) => {
                return Ok(Written::new(&study.names, kind, of_study(study, explained, kind)?));
            }
            Self::Lab(workspace) => Workspace::clone(workspace).open()?,
        };
        let units = run.units();
        let inputs = units.names().map(str::to_owned).into();
        let names = Names { source: run.data_name(), inputs, classes: units.classes };
        Ok(Written::new(&names, kind, of_lab(&run, &view, &names, kind).await?))
    }
}

fn of_study(study: &Study, Explained { finding, accepted, .. }: &Explained, kind: Kind) -> Result<Vec<u8>, String> {
    let (names, statement) = (&study.names, Statement::of_finding(finding, study.names.clone()));
    Ok(match kind {
        Kind::Circuit => picture::outline(&statement, &study.wording(), accepted).into(),
        Kind::Report => network::named_json(&Report::from(finding), names).into(),
        Kind::Dot => dot::write(&statement).into(),
        Kind::Latex => latex::write(&statement).into(),
        Kind::Python => python::write(&statement).into(),
        Kind::Network => {
            network::named_json(&NetworkFile { network: study.network.clone(), bounds: study.bounds() }, names).into()
        }
        Kind::Onnx => network::onnx(&study.network, names),
        Kind::Data => rows::csv(names, [&study.rows.train, &study.rows.test]).into(),
        Kind::Workspace => study.file().into(),
        Kind::InputSpace => return Err("only the Lab's run has this: open a slice there".to_owned()),
    })
}

async fn of_lab(run: &Run, view: &View, names: &Names, kind: Kind) -> Result<Vec<u8>, String> {
    let in_units = || run.network_in_units().ok_or("the weights overflow 64-bit numbers in your units");
    let bounds = Some(run.units().outer_box(run.data().bounds).into());
    match kind {
        Kind::Network => return Ok(network::named_json(&NetworkFile { network: in_units()?, bounds }, names).into()),
        Kind::Onnx => return Ok(network::onnx(&in_units()?, names)),
        Kind::Data => return Ok(rows::csv(names, samples(run)?.each_ref()).into()),
        Kind::Workspace => return Ok(workspace::write(run, view).into()),
        _ => {}
    }
    let question = View { trees: None, ..view.clone() }.question(run, GRID_SIDE, false);
    let frame = Frame { answer: Answer::to(&question, &Budget::PAGE).await, question };
    let statement = Statement::of_frame(&frame, names.clone());
    let written = match kind {
        Kind::InputSpace => {
            let caption =
                statement.map_or_else(|_| vec![names.source.clone(), frame.circuit_note()], |found| found.caption());
            Ok(picture::plane(&caption, &frame, view))
        }
        Kind::Report => Report::of_frame(&frame).await.map(|report| network::named_json(&report, names)),
        Kind::Dot => statement.map(|statement| dot::write(&statement)),
        Kind::Latex => statement.map(|statement| latex::write(&statement)),
        Kind::Python => statement.map(|statement| python::write(&statement)),
        _ => statement.and_then(|statement| picture::circuit(&statement, &frame, &view.folding)),
    };
    written.map(String::into_bytes).map_err(text)
}

/// A user's own rows get back the very numbers that they came with, which scaling there and back would round.
fn samples(run: &Run) -> Result<[Sample; 2], &'static str> {
    let (units, data) = (run.units(), run.data());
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
