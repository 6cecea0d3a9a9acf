//! One run: its settings, its data and its steps.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{KeptStep, Painting, Timeline, WorkspaceError};
use crate::base::text::grouped;
use crate::capacity::NoGuarantee;
use crate::data::{Data, DataSet, DataSpec, Units};
use crate::network::{HiddenWidths, Network, NetworkPlan};
use crate::train::{Checkpoint, Recipe};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunSetup {
    pub data: DataSpec,
    pub shape: HiddenWidths,
    pub recipe: Recipe,
    pub seed: u32,
}

impl RunSetup {
    pub const OPENING_STEPS: u32 = 400;

    /// ArchIII on DataII, with a seed that learns a plain OR, as in the paper's Figure 2.
    pub fn opening() -> Self {
        Self {
            data: DataSpec::new(DataSet::DataIi, 1),
            shape: HiddenWidths::paper(9),
            recipe: Recipe::QUICK,
            seed: 154,
        }
    }

    /// The settings with which a picture is learned in seconds. They keep the seeds.
    pub fn for_picture(&self) -> Self {
        let data = DataSpec { size: 3000, independent: true, ..DataSpec::new(DataSet::DataIi, self.data.seed) };
        let recipe = Recipe { rate: 0.01, batch: Some(256), ..Recipe::QUICK };
        Self {
            data,
            shape: HiddenWidths::try_from(vec![16, 12, 12]).expect("these fit the Lab"),
            recipe,
            seed: self.seed,
        }
    }

    /// Its network on data of these units.
    pub fn plan(&self, units: &Units) -> NetworkPlan {
        self.shape.plan_between(units.inputs(), units.outputs())
    }

    pub fn check(&self) -> Result<(), WorkspaceError> {
        self.data.check()?;
        Ok(self.recipe.check()?)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub setup: RunSetup,
    pub(super) painting: Painting,
    pub(super) data: Arc<Data>,
    pub timeline: Timeline,
}

impl Run {
    /// An untrained network.
    pub fn new(setup: RunSetup, painting: Painting) -> Self {
        let data = Arc::new(painting.over(&setup.data));
        let network =
            setup.recipe.start.lab_network(&setup.plan(&painting.units(&setup.data)), &data.train, setup.seed);
        let replays = painting.is_empty().then_some(setup.recipe);
        let timeline = Timeline::new(KeptStep { replays, ..KeptStep::new(Checkpoint::fresh(0, network)) });
        Self { setup, painting, data, timeline }
    }

    /// The same on a built-in data set alone.
    pub fn untrained(setup: RunSetup) -> Self {
        Self::new(setup, Painting::default())
    }

    pub fn resumed(setup: RunSetup, painting: Painting, timeline: Timeline) -> Self {
        Self { data: Arc::new(painting.over(&setup.data)), setup, painting, timeline }
    }

    pub fn painting(&self) -> &Painting {
        &self.painting
    }

    /// The settings for a change to a built-in data set. The network and its training stay, unless they suit only
    /// the kind of data that is left.
    pub fn setup_on(&self, set: DataSet) -> RunSetup {
        let (setup, units) = (self.setup.clone(), self.units());
        let data = DataSpec { set, size: set.usual_size(), ..setup.data };
        match (Units::of_set(set).has_one_input, units.has_one_input) {
            (true, false) => {
                let shape = HiddenWidths::try_from(vec![8]).expect("these fit the Lab");
                RunSetup { data, shape, recipe: Recipe { rate: 0.02, ..Recipe::QUICK }, seed: 1 }
            }
            (false, had_one_input) if had_one_input || units.is_picture => {
                let data = DataSpec { independent: false, ..data };
                RunSetup { data, shape: HiddenWidths::paper(6), recipe: Recipe::QUICK, ..setup }
            }
            _ => RunSetup { data, ..setup },
        }
    }

    /// Whether the training points are independent draws. Those of a user's table are taken to be.
    pub fn draws(&self) -> Result<(), NoGuarantee> {
        match self.painting.user_data() {
            _ if !self.units().is_plain() => Err(NoGuarantee::NotPlain),
            _ if self.data.train.is_empty() => Err(NoGuarantee::NoPoints),
            _ if self.painting.has_strokes() => Err(NoGuarantee::Painted),
            Some(data) if data.train.len() + data.test.len() >= DataSpec::MAX_SIZE as usize => {
                Err(NoGuarantee::Thinned)
            }
            None if !self.setup.data.independent && self.painting.picture().is_none() => Err(NoGuarantee::FixedCounts),
            _ => Ok(()),
        }
    }

    pub fn units(&self) -> Units {
        self.painting.units(&self.setup.data)
    }

    /// Whether the network has the setup's widths. A user's model may have others.
    pub fn has_its_shape(&self) -> bool {
        self.network().plan() == self.setup.plan(&self.units())
    }

    /// The name of the paper's architecture, if the network has one.
    pub fn architecture(&self) -> Option<&'static str> {
        self.setup.shape.name().filter(|_| self.has_its_shape())
    }

    /// Such as "ArchI on DataII, seed 3".
    pub fn title(&self) -> String {
        let widths: Vec<String> = self.network().hidden_widths().into_iter().map(grouped).collect();
        let shape = self.architecture().map_or_else(|| format!("Widths {}", widths.join(", ")), str::to_owned);
        format!("{shape} on {}, seed {}", self.data_name(), self.setup.seed)
    }

    pub fn title_with_step(&self) -> String {
        format!("{}, step {}", self.title(), grouped(self.timeline.current().step()))
    }

    /// Whether it is the run that the page opens on, trained or not.
    pub fn is_example(&self) -> bool {
        [0, RunSetup::OPENING_STEPS].contains(&self.timeline.last_step())
            && self.setup == RunSetup::opening()
            && self.is_from_seed()
    }

    /// Whether the two differ at most in the step on show, and in what was measured.
    pub fn is_same_work(&self, other: &Self) -> bool {
        let work = |run: &Self| {
            let moments = run.timeline.moments().iter();
            moments.map(|moment| (Arc::as_ptr(&moment.checkpoint), moment.edited.is_some())).collect::<Vec<_>>()
        };
        self.painting == other.painting && work(self) == work(other)
    }

    /// Whether `next`, in taking this run's place, drops steps or points that the user made.
    pub fn is_lost_in(&self, next: &Self) -> bool {
        let [first, next_first] = [self, next].map(|run| &run.timeline.moments()[0]);
        let [last, next_last] = [self, next].map(|run| run.timeline.last_step());
        // An edit of an untrained network replaces its one step, and is no new start.
        let is_edit = last == 0 && next_first.replays.is_none() && self.setup == next.setup;
        let starts_anew = !Arc::ptr_eq(&first.checkpoint, &next_first.checkpoint) && !is_edit;
        let end = &self.timeline.moments()[self.timeline.moments().len() - 1].checkpoint;
        let keeps_end = next.timeline.moments().iter().any(|moment| Arc::ptr_eq(&moment.checkpoint, end));
        let is_cut = next_last < last || !self.timeline.is_at_end() && !keeps_end;
        let loses_points = !self.painting.is_empty() && next.painting.is_empty();
        let is_work = !self.is_example() && (last > 0 || !self.is_from_seed());
        is_work && (starts_anew || is_cut || loses_points)
    }

    /// Whether the settings alone lead to it.
    fn is_from_seed(&self) -> bool {
        let is_plain = |moment: &KeptStep| moment.replays.is_some() && moment.edited.is_none();
        self.painting.is_empty() && self.timeline.moments().iter().all(is_plain)
    }

    pub fn data(&self) -> &Arc<Data> {
        &self.data
    }

    pub fn network(&self) -> &Network {
        &self.timeline.current().checkpoint.network
    }
}
