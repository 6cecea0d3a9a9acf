//! One run: its settings, its data and its steps.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Marks, Moment, Painting, Timeline};
use crate::circuit::minimal;
use crate::data::{Data, DataSet, DataSpec, Units};
use crate::geometry::Domain;
use crate::job::{Budget, pause};
use crate::network::{Network, Shape};
use crate::regions::{Boundary, Planar, Regions};
use crate::train::{Checkpoint, Recipe, Score, Trainer};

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

    pub fn units(&self) -> Units {
        self.painting.own().map_or_else(Units::default, |own| own.units.clone())
    }

    /// Whether the network has the setup's widths. A user's model may have others.
    pub fn has_its_shape(&self) -> bool {
        self.network().plan() == self.setup.shape.plan(2)
    }

    /// The name of the paper's architecture, if the network has one.
    pub fn architecture(&self) -> Option<&'static str> {
        self.setup.shape.name().filter(|_| self.has_its_shape())
    }

    /// A built-in data set's name, or the user's file's.
    pub fn data_name(&self) -> &str {
        self.painting.own().map_or_else(|| self.setup.data.set.name(), |own| &own.name)
    }

    pub fn data(&self) -> &Arc<Data> {
        &self.data
    }

    pub fn network(&self) -> &Network {
        &self.timeline.current().checkpoint.network
    }
}

/// A run to be trained from its seed, keeping a measured moment every `stride` steps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    pub setup: Setup,
    pub steps: u32,
    pub stride: u32,
}

impl Replay {
    /// The network that the page opens on is trained there and then. Nothing about it is stored.
    pub fn opening() -> Self {
        Self { setup: Setup::opening(), steps: 400, stride: 16 }
    }

    pub async fn run(self) -> Timeline {
        let Run { setup, data, mut timeline, .. } = Run::new(self.setup, Painting::default());
        let mut trainer = Trainer::new(&timeline.current().checkpoint, &data.train, setup.recipe, setup.seed);
        timeline.current_mut().marks = measure(&timeline.current().checkpoint.network, &data).await;
        while trainer.steps_taken() < self.steps && trainer.step().is_ok() {
            if trainer.steps_taken().is_multiple_of(self.stride) || trainer.steps_taken() == self.steps {
                let checkpoint = trainer.checkpoint();
                timeline.push(Moment { marks: measure(&checkpoint.network, &data).await, ..Moment::new(checkpoint) });
            }
            pause().await;
        }
        timeline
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
