//! The link: a run's current step and its view, in a URL fragment. See docs/formats.md.
//!
//! Every link that a release has written must open in all later ones, so the types named in [`Header`] can gain
//! fields that have defaults, and nothing else.

pub mod classroom;
mod json;
mod short;

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use crate::circuit::Edited;
use crate::lab::{Moment, Painting, Run, Setup, Timeline, View, Workspace};
use crate::network::{Activation, Network};
use crate::train::Checkpoint;

pub use short::Short;

const VERSION: u32 = 1;
/// The most that a link can make the page unpack. The largest network and circuit take under half of it.
const MAX_PAYLOAD: usize = 8_000_000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error("the part of the address after # is not a Sigma Zero link")]
    Foreign,
    #[error("this link has format version {0}, and this page reads version {VERSION}: reload to get the latest page")]
    Version(u32),
    #[error("this link is cut short or damaged, as its checksum does not match: ask for the whole link again")]
    Damaged,
    #[error("this link is whole, but cannot be opened: {0}")]
    Invalid(String),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Precision {
    F32,
    F64,
}

#[derive(Serialize, Deserialize)]
struct Header {
    setup: Setup,
    painting: Painting,
    step: u32,
    /// The hidden widths, if they are not the setup's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    widths: Option<Vec<usize>>,
    precision: Precision,
    edited: Option<Arc<Edited>>,
    view: View,
}

/// The fragment, without its "#".
pub fn encode(run: &Run, view: &View) -> String {
    let (moment, parameters) = (run.timeline.current(), run.network().parameters());
    let is_narrow = parameters.iter().all(|&value| f64::from(value as f32) == value);
    let header = Header {
        setup: run.setup.clone(),
        painting: run.painting().clone(),
        step: moment.step(),
        widths: (!run.has_its_shape()).then(|| run.network().hidden_widths()),
        precision: if is_narrow { Precision::F32 } else { Precision::F64 },
        edited: moment.edited.clone(),
        view: view.clone(),
    };
    let mut payload = json::write(&header).into_bytes();
    payload.push(0);
    for value in parameters {
        if is_narrow { payload.extend((value as f32).to_le_bytes()) } else { payload.extend(value.to_le_bytes()) }
    }
    seal(&payload)
}

/// Any bytes as a fragment, with a version and a checksum.
pub fn seal(payload: &[u8]) -> String {
    // A link with a large table in it is too long to send in any case, so it is packed quickly.
    let mut bytes = miniz_oxide::deflate::compress_to_vec(payload, if payload.len() < 100_000 { 9 } else { 1 });
    bytes.extend(crc32(&bytes).to_le_bytes());
    // Chat programs drop a final "-" or "_" from a link, taking it for punctuation.
    format!("v{VERSION}.{}z", URL_SAFE_NO_PAD.encode(bytes))
}

pub fn unseal(fragment: &str) -> Result<Vec<u8>, LinkError> {
    let (version, body) = fragment.split_once('.').unwrap_or((fragment, ""));
    match version.strip_prefix('v').and_then(|number| number.parse().ok()) {
        Some(VERSION) => {}
        Some(other) => return Err(LinkError::Version(other)),
        None => return Err(LinkError::Foreign),
    }
    // A full stop or a bracket from the sentence around a link often comes with it.
    let body = body.trim_end_matches(['.', ',', ';', ')']).strip_suffix('z').ok_or(LinkError::Damaged)?;
    let bytes = URL_SAFE_NO_PAD.decode(body).map_err(|_| LinkError::Damaged)?;
    let (packed, checksum) = bytes.split_last_chunk().ok_or(LinkError::Damaged)?;
    if packed.is_empty() || crc32(packed) != u32::from_le_bytes(*checksum) {
        return Err(LinkError::Damaged);
    }
    miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MAX_PAYLOAD)
        .map_err(|_| invalid("it does not unpack to under 8 MB"))
}

pub fn decode(fragment: &str) -> Result<(Run, View), LinkError> {
    let payload = unseal(fragment)?;
    let header_length = payload.iter().position(|&byte| byte == 0).ok_or_else(|| invalid("it has no weights"))?;
    let Header { setup, painting, step, widths, precision, edited, view } =
        json::read(&String::from_utf8_lossy(&payload[..header_length])).map_err(invalid)?;
    let weights = &payload[header_length + 1..];
    let parameters: Vec<f64> = match (precision, weights.as_chunks(), weights.as_chunks()) {
        (Precision::F32, (narrow, []), _) => narrow.iter().map(|&bytes| f32::from_le_bytes(bytes).into()).collect(),
        (Precision::F64, _, (wide, [])) => wide.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect(),
        _ => return Err(invalid("its weights end in the middle of a number")),
    };
    let mut plan = setup.shape.plan(2);
    if let Some(widths) = widths {
        plan.layers = widths.iter().map(|&width| (width, Activation::Relu)).chain([(1, Activation::Linear)]).collect();
    }
    let network = Network::from_parameters(&plan, &parameters).map_err(invalid)?;
    let timeline = Timeline::new(Moment::new(Checkpoint::fresh(step, network)));
    let edits = edited.map(|edited| (step, edited)).into_iter().collect();
    Workspace { setup, painting, timeline, edits, view }.open().map_err(invalid)
}

/// The CRC-32 of zip and PNG, bit by bit. The usual tables would add 16 kB to the page.
fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}

fn invalid(cause: impl ToString) -> LinkError {
    LinkError::Invalid(cause.to_string())
}

#[cfg(test)]
mod tests;
