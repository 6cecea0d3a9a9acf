//! One run: its settings, its data and its steps.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Marks, Moment, Painting, Timeline};
use crate::circuit::minimal;
use crate::data::{Data, DataSet, DataSpec};
use crate::geometry::Domain;
use crate::job::Budget;
use crate::network::{Network, Shape};
use crate::regions::{Boundary, Planar, Regions};
use crate::train::{Checkpoint, Recipe, Score, Trainer};

const OPENING_STEPS: u32 = 400;
const OPENING_STRIDE: u32 = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub data: DataSpec,
    pub shape: Shape,
    pub recipe: Recipe,
    pub seed: u32,
}

impl Setup {
    /// ArchIII on DataII, with a seed that learns a plain OR, as in the paper's Figure 2.
    pub fn opening() -> Self {
        Self { data: DataSpec::new(DataSet::DataIi, 1), shape: Shape::paper(9), recipe: Recipe::QUICK, seed: 154 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub setup: Setup,
    pub(super) painting: Painting,
    pub(super) data: Arc<Data>,
    pub timeline: Timeline,
}

impl Run {
    /// An untrained network.
    pub fn new(setup: Setup, painting: Painting) -> Self {
        let data = Arc::new(painting.over(&setup.data));
        let network = setup.recipe.start.network(&setup.shape.plan(2), &data.train, setup.seed);
        Self { setup, painting, data, timeline: Timeline::new(Moment::new(Checkpoint::fresh(0, network))) }
    }

    pub fn resumed(setup: Setup, painting: Painting, timeline: Timeline) -> Self {
        Self { data: Arc::new(painting.over(&setup.data)), setup, painting, timeline }
    }

    pub fn painting(&self) -> &Painting {
        &self.painting
    }

    pub fn data(&self) -> &Arc<Data> {
        &self.data
    }

    pub fn network(&self) -> &Network {
        &self.timeline.current().checkpoint.network
    }
}

/// Trains the network that the page opens on. Nothing about it is stored.
pub async fn train_opening() -> Timeline {
    let Run { setup, data, mut timeline, .. } = Run::new(Setup::opening(), Painting::default());
    let mut trainer = Trainer::new(&timeline.current().checkpoint, &data.train, setup.recipe, setup.seed);
    loop {
        let moment = timeline.current_mut();
        moment.marks = measure(&moment.checkpoint.network, &data).await;
        if moment.step() >= OPENING_STEPS || (0..OPENING_STRIDE).try_for_each(|_| trainer.step()).is_err() {
            return timeline;
        }
        timeline.push(Moment::new(trainer.checkpoint()));
    }
}

async fn measure(network: &Network, data: &Data) -> Option<Marks> {
    let domain = Domain::boxed(data.bounds);
    let planar = Planar::new(network, &domain).ok()?;
    let regions = Regions::find(&planar, domain, Budget::PAGE.regions).await.ok()?;
    let circuit = minimal(&planar, &regions, &Boundary::of(&regions), &Budget::PAGE).await.ok()?;
    Some(Marks {
        train: Score::of(network, &data.train),
        test: Score::of(network, &data.test),
        regions: Some(regions.len()),
        boundary_states: Some(regions.on_boundary.len()),
        atoms: Some(circuit.circuit().size().atoms),
    })
}
