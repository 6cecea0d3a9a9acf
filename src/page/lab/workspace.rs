//! A run and its view as plain data, for a file, a link or the browser's store.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::painting::PaintError;
use super::{Painting, Run, RunSetup, Timeline, UserData, UserDataError, ViewSettings};
use crate::circuit::EditedCircuit;
use crate::data::DataError;
use crate::train::RecipeError;

/// What is wrong with a run from a file or a link.
#[derive(Debug, thiserror::Error)]
pub enum WorkspaceError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    #[error(transparent)]
    Points(#[from] PaintError),
    #[error(transparent)]
    Size(#[from] UserDataError),
    #[error("its view is out of range")]
    View,
    #[error("its steps do not make one run")]
    Steps,
    #[error("its network does not have the inputs and the classes of its data")]
    Ends,
    #[error("its edited circuit is malformed")]
    Edits,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Workspace {
    pub setup: RunSetup,
    pub painting: Painting,
    pub timeline: Timeline,
    /// The edits to circuits, each with its step. The timeline's own are not serialised.
    pub edits: Vec<(u32, Arc<EditedCircuit>)>,
    pub view: ViewSettings,
}

impl Workspace {
    pub fn of(run: &Run, view: &ViewSettings) -> Self {
        let edits = run.timeline.moments().iter().filter_map(|moment| Some((moment.step(), moment.edited.clone()?)));
        Self {
            setup: run.setup.clone(),
            painting: run.painting().clone(),
            timeline: run.timeline.clone(),
            edits: edits.collect(),
            view: view.clone(),
        }
    }

    /// Refuses, with the cause, anything that the Lab could not have made.
    pub fn open(self) -> Result<(Run, ViewSettings), WorkspaceError> {
        let Self { setup, painting, mut timeline, edits, view } = self;
        setup.check()?;
        painting.check(&setup.data)?;
        if !view.is_sound() {
            return Err(WorkspaceError::View);
        }
        if !timeline.is_sound() {
            return Err(WorkspaceError::Steps);
        }
        let (network, units) = (&timeline.current().checkpoint.network, painting.units(&setup.data));
        if (network.inputs(), network.outputs()) != (units.inputs(), units.outputs()) {
            return Err(WorkspaceError::Ends);
        }
        UserData::check_size(network)?;
        for (step, edited) in edits {
            let moment = timeline.at_step_mut(step).filter(|_| edited.is_well_formed(2));
            moment.ok_or(WorkspaceError::Edits)?.edited = Some(edited);
        }
        Ok((Run::resumed(setup, painting, timeline), view))
    }
}
