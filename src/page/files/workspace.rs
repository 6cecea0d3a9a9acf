//! The workspace file. See docs/formats.md. A later release may only add fields that have defaults.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytemuck::Pod;
use serde::{Deserialize, Serialize};

use crate::circuit::EditedCircuit;
use crate::network::{Network, NetworkPlan};
use crate::page::lab::{KeptStep, Painting, Run, RunSetup, StepMetrics, Timeline, ViewSettings, Workspace};
use crate::train::{Checkpoint, Momentum, Recipe};

pub const FORMAT: &str = "sigma-zero-workspace";
const VERSION: u32 = 1;

/// Why a workspace of the Lab's or of a rule's cannot be opened.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum WorkspaceFileError {
    /// A message of serde's quotes the value that it refuses, however long.
    #[error("the workspace is truncated or damaged ({0:.160}): save or copy it again")]
    Damaged(String),
    #[error("the workspace has format version {0}, which this page does not read: reload to get the latest page")]
    Version(u32),
}

pub fn damaged(cause: impl ToString) -> WorkspaceFileError {
    WorkspaceFileError::Damaged(cause.to_string())
}

#[derive(Serialize, Deserialize)]
struct SavedWorkspaceFile {
    format: String,
    version: u32,
    setup: RunSetup,
    painting: Painting,
    view: ViewSettings,
    plan: NetworkPlan,
    /// The place in `steps` of the one on show.
    cursor: usize,
    steps: Vec<SavedStep>,
}

#[derive(Serialize, Deserialize)]
struct SavedStep {
    step: u32,
    parameters: Base64Numbers,
    adam: Option<SavedMomentum>,
    marks: Option<StepMetrics>,
    replays: Option<Recipe>,
    edited: Option<Arc<EditedCircuit>>,
}

/// Little-endian, in base64.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Base64Numbers {
    F32(String),
    F64(String),
}

/// Its averages are f32.
#[derive(Serialize, Deserialize)]
struct SavedMomentum {
    mean: String,
    square: String,
    decay: [f64; 2],
}

pub fn write(run: &Run, view: &ViewSettings) -> String {
    let saved = SavedWorkspaceFile {
        format: FORMAT.to_owned(),
        version: VERSION,
        setup: run.setup.clone(),
        painting: run.painting().clone(),
        view: view.clone(),
        plan: run.network().plan(),
        cursor: run.timeline.cursor(),
        steps: run.timeline.moments().iter().map(SavedStep::of).collect(),
    };
    serde_json::to_string(&saved).expect("a workspace is plain data") + "\n"
}

/// Only gives a workspace that the Lab can open.
pub fn read(bytes: &[u8]) -> Result<Workspace, WorkspaceFileError> {
    #[derive(Deserialize)]
    struct WorkspaceHeader {
        version: u32,
    }
    match serde_json::from_slice::<WorkspaceHeader>(bytes).map_err(damaged)?.version {
        VERSION => serde_json::from_slice::<SavedWorkspaceFile>(bytes).map_err(damaged)?.workspace(),
        version => Err(WorkspaceFileError::Version(version)),
    }
}

impl SavedWorkspaceFile {
    fn workspace(self) -> Result<Workspace, WorkspaceFileError> {
        let Self { setup, painting, view, plan, cursor, steps, .. } = self;
        if cursor >= steps.len() || !steps.is_sorted_by(|earlier, later| earlier.step < later.step) {
            return Err(damaged("its steps do not make one run"));
        }
        let edits = steps.iter().filter_map(|step| Some((step.step, step.edited.clone()?))).collect();
        let mut timeline = Timeline::new(steps[0].moment(&plan)?);
        for (place, step) in steps.iter().enumerate().skip(1) {
            timeline.push(step.moment(&plan)?);
            if timeline.cursor() != place {
                return Err(damaged("it has more steps than the Lab keeps"));
            }
        }
        timeline.go_to(cursor);
        let workspace = Workspace { setup, painting, timeline, edits, view };
        workspace.clone().open().map(|_| workspace).map_err(damaged)
    }
}

impl SavedStep {
    fn of(moment: &KeptStep) -> Self {
        let KeptStep { checkpoint, marks, edited, replays } = moment.clone();
        let wide = checkpoint.network.parameters();
        let narrow: Vec<f32> = wide.iter().map(|&value| value as f32).collect();
        let is_narrow = narrow.iter().zip(&wide).all(|(&narrow, &wide)| f64::from(narrow) == wide);
        let adam = |adam: &Momentum| SavedMomentum {
            mean: packed(&adam.mean),
            square: packed(&adam.square),
            decay: adam.decay,
        };
        Self {
            step: checkpoint.step,
            parameters: if is_narrow { Base64Numbers::F32(packed(&narrow)) } else { Base64Numbers::F64(packed(&wide)) },
            adam: checkpoint.momentum.as_ref().map(adam),
            // JSON has no infinity. The Lab measures a step again when it shows it.
            marks: marks.filter(|marks| marks.train.loss.is_finite() && marks.test.loss.is_finite()),
            replays,
            edited,
        }
    }

    fn moment(&self, plan: &NetworkPlan) -> Result<KeptStep, WorkspaceFileError> {
        let parameters = match &self.parameters {
            Base64Numbers::F32(numbers) => unpacked::<f32>(numbers)?.into_iter().map(f64::from).collect(),
            Base64Numbers::F64(numbers) => unpacked(numbers)?,
        };
        let momentum = match &self.adam {
            Some(SavedMomentum { mean, square, decay }) => {
                Some(Momentum { mean: unpacked(mean)?, square: unpacked(square)?, decay: *decay })
            }
            None => None,
        };
        self.replays.iter().try_for_each(Recipe::check).map_err(damaged)?;
        let network = Network::from_parameters(plan, &parameters).map_err(damaged)?;
        let moment = KeptStep::new(Checkpoint { step: self.step, network, momentum });
        Ok(KeptStep { marks: self.marks, replays: self.replays, ..moment })
    }
}

fn packed<T: Pod>(numbers: &[T]) -> String {
    STANDARD.encode(bytemuck::cast_slice(numbers))
}

fn unpacked<T: Pod>(numbers: &str) -> Result<Vec<T>, WorkspaceFileError> {
    let bytes = STANDARD.decode(numbers).ok().filter(|bytes| bytes.len().is_multiple_of(size_of::<T>()));
    Ok(bytemuck::pod_collect_to_vec(&bytes.ok_or_else(|| damaged("its numbers are not whole floats in base64"))?))
}
