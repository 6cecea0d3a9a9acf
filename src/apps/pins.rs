//! Links that version 1 wrote still select what they selected, and give the exports that they gave.
//!
//! Links hold the numbers of regions, nodes and Simplify stops, so that numbering can never change.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::files::{ExportKind, ExportSource};
use super::lab::explain::SubjectDescription;
use super::lab::frame::{Frame, FrameRequest, FrameResponse};
use super::lab::link::ShortLink;
use super::lab::{Run, ViewSettings, Workspace, link};
use crate::SqlDialect;
use crate::base::job::{Budget, finish};
use crate::testing::fixture;

const KINDS: [ExportKind; 7] = [
    ExportKind::Circuit,
    ExportKind::InputSpace,
    ExportKind::Report,
    ExportKind::Network,
    ExportKind::Onnx,
    ExportKind::Data,
    ExportKind::Workspace,
];

/// What a link shows. The numbers are CRC-32s.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct LinkPin {
    link: String,
    selection: String,
    /// Every region's state, in order.
    regions: u32,
    /// Every node of the circuit, in order.
    nodes: u32,
    stops: Option<usize>,
    exports: BTreeMap<String, u32>,
}

fn checksum(value: &impl Serialize) -> u32 {
    crc32fast::hash(&serde_json::to_vec(value).unwrap())
}

/// Reports have gained a field since version 1.
fn without_later_fields(bytes: Vec<u8>) -> Vec<u8> {
    match String::from_utf8(bytes) {
        Ok(text) => text.replace(r#""proof":"f64","#, "").replace(r#""proof":"exact","#, "").into_bytes(),
        Err(binary) => binary.into_bytes(),
    }
}

fn exports(source: &ExportSource) -> BTreeMap<String, u32> {
    let files = KINDS
        .into_iter()
        .filter(|&kind| source.offers(kind))
        .map(|kind| finish(source.write(kind, SqlDialect::Standard)).unwrap());
    files.map(|file| (file.name, crc32fast::hash(&without_later_fields(file.bytes)))).collect()
}

fn open(link: &str) -> (Run, ViewSettings) {
    match ShortLink::decode(link).transpose().unwrap() {
        Some(short) => short.clone().finish(finish(short.replay.run())).unwrap(),
        None => link::decode(link).unwrap(),
    }
}

fn pin(link: &str) -> LinkPin {
    let (run, view) = open(link);
    let question = view.question(&run, 64, false);
    let cut = finish(FrameResponse::to(&FrameRequest { simplify: 1, ..question.clone() }, &Budget::PAGE));
    let frame = Frame { answer: finish(FrameResponse::to(&question, &Budget::PAGE)), question };
    let structure = frame.structure().unwrap();
    LinkPin {
        link: link.to_owned(),
        selection: SubjectDescription::of(&frame, view.selected.unwrap(), [0.0; 2]).formula,
        regions: checksum(&structure.regions.states.iter().collect::<Vec<_>>()),
        nodes: checksum(&frame.circuit().unwrap().nodes().collect::<Vec<_>>()),
        stops: cut.structure.unwrap().stops,
        exports: exports(&ExportSource::Lab(Arc::new(Workspace::of(&run, &view)))),
    }
}

#[test]
fn links_select_and_export_what_they_did() {
    let pins: Vec<LinkPin> = serde_json::from_str(&fixture("pins/links.json")).unwrap();
    assert_eq!(pins.len(), 25);
    for pinned in pins {
        assert_eq!(pin(&pinned.link), pinned);
    }
}
