//! A hand-built circuit with its data, and its link. A later release may only add fields that have defaults.

use serde::{Deserialize, Serialize};

use super::{BuildError, HandCircuit};
use crate::base::geometry::Scope;
use crate::data::{Data, DataSpec};
use crate::io::link::{LinkError, invalid, seal_json, unseal_json};
use crate::network::HiddenWidths;
use crate::page::lab::refine::ShortChoice;
use crate::page::lab::{KeptStep, Painting, Run, RunSetup, Timeline, ViewSettings};
use crate::train::{Checkpoint, Recipe};

const PREFIX: &str = "build.";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandWork {
    pub data: DataSpec,
    pub painting: Painting,
    pub circuit: HandCircuit,
}

impl HandWork {
    /// The fragment that asks for the circuit that the Lab shows.
    pub const FROM_LAB: &str = "build.lab";

    /// A circuit on the points of a run of the Lab.
    pub fn on_points_of(run: &Run, circuit: HandCircuit) -> Self {
        Self { data: run.setup.data, painting: run.painting().clone(), circuit }
    }

    pub fn points(&self) -> Data {
        self.painting.over(&self.data)
    }

    /// The fragment, without its "#".
    pub fn link(&self) -> String {
        seal_json(PREFIX, self)
    }

    /// `None` for a fragment that holds no work.
    pub fn from_link(fragment: &str) -> Option<Result<Self, LinkError>> {
        fragment.strip_prefix(PREFIX).filter(|_| fragment != Self::FROM_LAB).map(Self::unsealed)
    }

    fn unsealed(sealed: &str) -> Result<Self, LinkError> {
        let work: Self = unseal_json(sealed)?;
        work.data.check().map_err(invalid)?;
        work.painting.check(&work.data).map_err(invalid)?;
        if !work.painting.units(&work.data).is_plain() {
            return Err(invalid("its data does not have two inputs and two classes"));
        }
        work.circuit.check().map_err(invalid)?;
        Ok(work)
    }

    /// The network with the same label everywhere, ready to be trained, and a view that proves so on the whole plane.
    pub fn in_lab(&self) -> Result<(Run, ViewSettings), BuildError> {
        if self.circuit.lines.is_empty() {
            return Err(BuildError::Empty);
        }
        let network = self.circuit.circuit().0.compiled(2).map_err(|_| BuildError::Size)?.network;
        let widths = network.hidden_widths();
        let too_large = BuildError::Lab(widths.len(), widths.iter().copied().max().unwrap_or_default());
        let shape = HiddenWidths::try_from(widths).map_err(|_| too_large)?;
        let setup = RunSetup { data: self.data, shape, recipe: Recipe::QUICK, seed: 1 };
        let timeline = Timeline::new(KeptStep::new(Checkpoint::fresh(0, network)));
        let view = ViewSettings { scope: Scope::Plane, short: ShortChoice::Never, ..ViewSettings::default() };
        Ok((Run::resumed(setup, self.painting.clone(), timeline), view))
    }
}
