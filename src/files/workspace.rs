//! The workspace file. See docs/exports.md. A later release may only add fields that have defaults.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytemuck::Pod;
use serde::{Deserialize, Serialize};

use super::text;
use crate::circuit::Edited;
use crate::lab::{Marks, Moment, Painting, Run, Setup, Timeline, View, Workspace};
use crate::network::{Network, Plan};
use crate::train::{Checkpoint, Momentum, Recipe};

pub const FORMAT: &str = "sigma-zero-workspace";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved {
    format: String,
    version: u32,
    setup: Setup,
    painting: Painting,
    view: View,
    plan: Plan,
    /// The place in `steps` of the one on show.
    cursor: usize,
    steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
struct Step {
    step: u32,
    parameters: Numbers,
    adam: Option<Adam>,
    marks: Option<Marks>,
    replays: Option<Recipe>,
    edited: Option<Arc<Edited>>,
}

/// Little-endian, in base64.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Numbers {
    F32(String),
    F64(String),
}

/// Its averages are f32.
#[derive(Serialize, Deserialize)]
struct Adam {
    mean: String,
    square: String,
    decay: [f64; 2],
}

pub fn write(run: &Run, view: &View) -> String {
    let saved = Saved {
        format: FORMAT.to_owned(),
        version: VERSION,
        setup: run.setup.clone(),
        painting: run.painting().clone(),
        view: view.clone(),
        plan: run.network().plan(),
        cursor: run.timeline.cursor(),
        steps: run.timeline.moments().iter().map(Step::of).collect(),
    };
    serde_json::to_string(&saved).expect("a workspace is plain data") + "\n"
}

/// Only gives a workspace that the Lab can open.
pub fn read(bytes: &[u8]) -> Result<Workspace, String> {
    #[derive(Deserialize)]
    struct Head {
        version: u32,
    }
    let damaged = |cause: String| format!("the workspace is truncated or damaged ({cause}): save or copy it again");
    // A message of serde's quotes the value that it refuses, however long.
    let briefly = |error: serde_json::Error| damaged(error.to_string().chars().take(160).collect());
    let Head { version } = serde_json::from_slice(bytes).map_err(briefly)?;
    if version != VERSION {
        return Err(format!(
            "the workspace has format version {version}, and this page reads {VERSION}: reload to get the latest page"
        ));
    }
    serde_json::from_slice::<Saved>(bytes).map_err(briefly)?.workspace().map_err(damaged)
}

impl Saved {
    fn workspace(self) -> Result<Workspace, String> {
        let Self { setup, painting, view, plan, cursor, steps, .. } = self;
        if cursor >= steps.len() || !steps.is_sorted_by(|earlier, later| earlier.step < later.step) {
            return Err("its steps do not make one run".to_owned());
        }
        let edits = steps.iter().filter_map(|step| Some((step.step, step.edited.clone()?))).collect();
        let mut timeline = Timeline::new(steps[0].moment(&plan)?);
        for (place, step) in steps.iter().enumerate().skip(1) {
            timeline.push(step.moment(&plan)?);
            if timeline.cursor() != place {
                return Err("it has more steps than the Lab keeps".to_owned());
            }
        }
        timeline.go_to(cursor);
        let workspace = Workspace { setup, painting, timeline, edits, view };
        workspace.clone().open().map(|_| workspace)
    }
}

impl Step {
    fn of(moment: &Moment) -> Self {
        let Moment { checkpoint, marks, edited, replays } = moment.clone();
        let wide = checkpoint.network.parameters();
        let narrow: Vec<f32> = wide.iter().map(|&value| value as f32).collect();
        let is_narrow = narrow.iter().zip(&wide).all(|(&narrow, &wide)| f64::from(narrow) == wide);
        let adam = |adam: &Momentum| Adam { mean: packed(&adam.mean), square: packed(&adam.square), decay: adam.decay };
        Self {
            step: checkpoint.step,
            parameters: if is_narrow { Numbers::F32(packed(&narrow)) } else { Numbers::F64(packed(&wide)) },
            adam: checkpoint.momentum.as_ref().map(adam),
            // JSON has no infinity. The Lab measures a step again when it shows it.
            marks: marks.filter(|marks| marks.train.loss.is_finite() && marks.test.loss.is_finite()),
            replays,
            edited,
        }
    }

    fn moment(&self, plan: &Plan) -> Result<Moment, String> {
        let parameters = match &self.parameters {
            Numbers::F32(numbers) => unpacked::<f32>(numbers)?.into_iter().map(f64::from).collect(),
            Numbers::F64(numbers) => unpacked(numbers)?,
        };
        let momentum = match &self.adam {
            Some(Adam { mean, square, decay }) => {
                Some(Momentum { mean: unpacked(mean)?, square: unpacked(square)?, decay: *decay })
            }
            None => None,
        };
        self.replays.iter().try_for_each(Recipe::check).map_err(text)?;
        let network = Network::from_parameters(plan, &parameters).map_err(text)?;
        let moment = Moment::new(Checkpoint { step: self.step, network, momentum });
        Ok(Moment { marks: self.marks, replays: self.replays, ..moment })
    }
}

fn packed<T: Pod>(numbers: &[T]) -> String {
    STANDARD.encode(bytemuck::cast_slice(numbers))
}

fn unpacked<T: Pod>(numbers: &str) -> Result<Vec<T>, &'static str> {
    let bytes = STANDARD.decode(numbers).ok().filter(|bytes| bytes.len().is_multiple_of(size_of::<T>()));
    Ok(bytemuck::pod_collect_to_vec(&bytes.ok_or("its numbers are not whole floats in base64")?))
}
