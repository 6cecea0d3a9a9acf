//! Links that version 1 wrote still select what they selected, and a Simplify stop still shows the circuit that it showed.

use serde::Deserialize;

use super::ShortLink;
use crate::base::job::finish;
use crate::page::lab::explain::SubjectDescription;
use crate::page::lab::frame::Frame;
use crate::page::lab::{Run, ViewSettings, link};
use crate::testing::fixture;

#[derive(Deserialize)]
struct KeptLink {
    link: String,
    selection: String,
    /// The CRC-32 of the circuit's nodes, for a link with a Simplify stop.
    nodes: Option<u32>,
}

fn open(link: &str) -> (Run, ViewSettings) {
    match ShortLink::decode(link).transpose().unwrap() {
        Some(short) => short.clone().finish(finish(short.replay.run())).unwrap(),
        None => link::decode(link).unwrap(),
    }
}

#[test]
fn kept_links_show_what_they_did() {
    let kept: Vec<KeptLink> = serde_json::from_str(&fixture("pins/links.json")).unwrap();
    assert_eq!(kept.len(), 25);
    for KeptLink { link, selection, nodes } in kept {
        let (run, view) = open(&link);
        let frame = finish(Frame::of(view.question(&run, 64, false)));
        assert_eq!(SubjectDescription::of(&frame, view.selected.unwrap(), [0.0; 2]).formula, selection);
        let shown = serde_json::to_vec(&frame.circuit().unwrap().nodes().collect::<Vec<_>>()).unwrap();
        assert_eq!((view.simplify > 0).then(|| crate::io::link::crc32(&shown)), nodes, "{link}");
    }
}
