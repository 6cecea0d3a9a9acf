//! The link: a run's current step and its view, in a URL fragment. See docs/formats.md.
//!
//! Every link that a release has written must open in all later ones, so the types named in [`LinkHeader`] can gain
//! fields that have defaults, and nothing else.

mod short;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Painting, Run, RunSetup, Timeline, ViewSettings, Workspace};
use crate::circuit::EditedCircuit;
use crate::io::link::{LinkError, invalid, seal, unseal};
use crate::network::{Activation, Network};

pub use short::ShortLink;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum WeightPrecision {
    F32,
    F64,
}

#[derive(Serialize, Deserialize)]
struct LinkHeader {
    setup: RunSetup,
    painting: Painting,
    step: u32,
    /// The hidden widths, if they are not the setup's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    widths: Option<Vec<usize>>,
    precision: WeightPrecision,
    edited: Option<Arc<EditedCircuit>>,
    view: ViewSettings,
}

/// The fragment, without its "#".
pub fn encode(run: &Run, view: &ViewSettings) -> String {
    let moment = run.timeline.current();
    let parameters = run.network().parameters();
    let is_narrow = parameters.iter().all(|&value| f64::from(value as f32) == value);
    let header = LinkHeader {
        setup: run.setup.clone(),
        painting: run.painting().clone(),
        step: moment.step(),
        widths: (!run.has_its_shape()).then(|| run.network().hidden_widths()),
        precision: if is_narrow { WeightPrecision::F32 } else { WeightPrecision::F64 },
        edited: moment.edited.clone(),
        view: view.clone(),
    };
    let mut payload = serde_json::to_vec(&header).expect("a header is plain data");
    payload.push(0);
    for value in parameters {
        if is_narrow { payload.extend((value as f32).to_le_bytes()) } else { payload.extend(value.to_le_bytes()) }
    }
    seal(&payload)
}

pub fn decode(fragment: &str) -> Result<(Run, ViewSettings), LinkError> {
    let payload = unseal(fragment)?;
    let header_length = payload.iter().position(|&byte| byte == 0).ok_or_else(|| invalid("it has no weights"))?;
    let LinkHeader { setup, painting, step, widths, precision, edited, view } =
        serde_json::from_slice(&payload[..header_length]).map_err(invalid)?;
    let weights = &payload[header_length + 1..];
    let parameters: Vec<f64> = match (precision, weights.as_chunks(), weights.as_chunks()) {
        (WeightPrecision::F32, (narrow, []), _) => {
            narrow.iter().map(|&bytes| f32::from_le_bytes(bytes).into()).collect()
        }
        (WeightPrecision::F64, _, (wide, [])) => wide.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect(),
        _ => return Err(invalid("its weights end in the middle of a number")),
    };
    let mut plan = setup.plan(&painting.units(&setup.data));
    if let Some(widths) = widths {
        plan.layers.splice(..plan.layers.len() - 1, widths.iter().map(|&width| (width, Activation::Relu)));
    }
    let network = Network::from_parameters(&plan, &parameters).map_err(invalid)?;
    let timeline = Timeline::at(step, network);
    let edits = edited.map(|edited| (step, edited)).into_iter().collect();
    Workspace { setup, painting, timeline, edits, view }.open().map_err(invalid)
}

#[cfg(test)]
mod pins;
#[cfg(test)]
mod tests;
