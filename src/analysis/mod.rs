//! Everything that the Lab shows about one network, found in one job so that all panels show the same step.

mod neurons;
mod sketch;
mod trees;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::circuit::{self, Checked, Circuit, Edited, Ladder, PaperCircuit, Size};
use crate::data::{Data, Units};
use crate::geometry::{Domain, Point, Polygons, Scope};
use crate::job::{Budget, Limit, pause};
use crate::network::Network;
use crate::regions::{Boundary, GridStates, Planar, RegionId, Regions};
use crate::train::Score;

pub use neurons::{Portraits, Role, Roles};
pub use trees::{Over, TreePictures};

/// Above this many boundary states, the paper's circuit is not built during training unless it is on show.
const LIVE_PAPER_STATES: usize = 40;
/// Up to this many atoms, the slider's stops are quick enough to work out before it is moved.
const UNASKED_LADDER_ATOMS: usize = 200;

/// Which circuit is on show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    #[default]
    Minimal,
    /// Algorithm 2 over the exact Σ₀.
    Paper,
    /// Algorithm 2 over the grid's Σ₀.
    Grid,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub step: u32,
    pub network: Network,
    pub data: Arc<Data>,
    /// Only for wording the answer.
    #[serde(skip)]
    pub units: Units,
    pub scope: Scope,
    pub form: Form,
    pub grid_side: usize,
    /// The stop of the "simplify further" slider, where 0 is the exact circuit.
    pub simplify: usize,
    pub edited: Option<Arc<Edited>>,
    pub trees: Option<Over>,
    /// Whether training is going on, so that slow extras can wait.
    pub live: bool,
}

impl Question {
    pub fn domain(&self) -> Domain {
        Domain { bounds: self.data.bounds, scope: self.scope }
    }

    fn training_points(&self) -> Vec<Point> {
        self.data.train.points().map(|(point, _)| point).collect()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    pub train: Score,
    pub test: Score,
    pub portraits: Portraits,
    pub structure: Result<Structure, Limit>,
    /// Roughly where the network is True, if the structure could not be found.
    pub sketch: Polygons,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Structure {
    pub regions: Regions,
    pub boundary: Boundary,
    pub true_set: Polygons,
    pub roles: Roles,
    pub grid: GridSummary,
    /// The exact circuits' sizes, where they were built.
    pub minimal_size: Option<Size>,
    pub paper_size: Option<Size>,
    /// The number of stops of the "simplify further" slider, where they were worked out.
    pub stops: Option<usize>,
    pub shown: Result<Shown, Limit>,
    pub trees: Option<Result<TreePictures, Limit>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GridSummary {
    pub regions: usize,
    pub boundary_states: usize,
    /// The boundary regions that are not in the grid's Σ₀.
    #[serde(with = "crate::bulk")]
    pub missed: Vec<RegionId>,
}

/// How the circuit on show was made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Minimal,
    Paper { raw_leaves: usize, repairs: usize },
    Grid { raw_leaves: usize },
    Approximate,
    Edited,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shown {
    pub origin: Origin,
    pub checked: Checked,
    pub mislabelled_share: f64,
    /// The training points on which the circuit and the network disagree.
    #[serde(with = "crate::bulk")]
    pub changed_points: Vec<u32>,
    /// The circuit's own accuracy on the training and the test sample, unless it is exact.
    pub accuracy: Option<[f64; 2]>,
}

impl Answer {
    pub async fn to(question: &Question, budget: &Budget) -> Self {
        let train = Score::of(&question.network, &question.data.train);
        pause().await;
        let test = Score::of(&question.network, &question.data.test);
        let portraits = Portraits::of(&question.network, &question.data.bounds);
        let structure = Structure::of(question, budget).await;
        let sketch = match structure {
            Ok(_) => Polygons::default(),
            Err(_) => sketch::sketch(&question.network, &question.data.bounds).await,
        };
        Self { train, test, portraits, structure, sketch }
    }
}

impl Structure {
    async fn of(question: &Question, budget: &Budget) -> Result<Self, Limit> {
        let domain = question.domain();
        let network = Planar::new(&question.network, &domain)?;
        let regions = Regions::find(&network, domain, budget.regions).await?;
        let boundary = Boundary::of(&regions);
        let grid = GridStates::find(&network, &domain.bounds, question.grid_side, budget.regions).await?;
        let minimal = circuit::minimal(&network, &regions, &boundary, budget).await;
        let paper = match question.form {
            Form::Grid => Some(circuit::from_grid(&network, &grid, &regions, budget).await),
            Form::Minimal if question.live && regions.on_boundary.len() > LIVE_PAPER_STATES => None,
            _ => Some(circuit::from_exact(&network, &regions, budget).await),
        };
        // A verified circuit gives the same set in far fewer polygons, which the page fills much sooner.
        let true_set = minimal.as_ref().map_or_else(|_| regions.true_set(), |minimal| minimal.true_set());
        let minimal_size = minimal.as_ref().ok().map(|minimal| minimal.circuit().size());
        let paper_size = paper.iter().flatten().map(|paper| paper.checked.circuit().size()).next();
        let wants_stops = |atoms: usize| question.simplify > 0 || (!question.live && atoms <= UNASKED_LADDER_ATOMS);
        let (mut stops, mut simplified) = (None, None);
        if let (Ok(exact), Form::Minimal) = (&minimal, question.form)
            && minimal_size.is_some_and(|size| wants_stops(size.atoms))
        {
            let ladder = Ladder::new(exact.circuit(), &domain, &question.training_points()).await;
            stops = Some(ladder.stops());
            simplified = (question.simplify > 0).then(|| ladder.at(question.simplify, &domain));
        }
        let trees = match question.trees {
            Some(over) => Some(TreePictures::of(&network, &regions, over).await),
            None => None,
        };
        let missed =
            regions.on_boundary.iter().filter(|&&region| grid.boundary.position(regions.state(region)).is_none());
        Ok(Self {
            shown: choose(question, &regions, minimal, simplified, paper, budget)
                .await
                .map(|chosen| Shown::new(question, chosen)),
            grid: GridSummary {
                regions: grid.regions,
                boundary_states: grid.boundary.len(),
                missed: missed.copied().collect(),
            },
            roles: Roles::of(&network, &regions, &boundary).await,
            true_set,
            regions,
            boundary,
            minimal_size,
            paper_size,
            stops,
            trees,
        })
    }
}

async fn choose(
    question: &Question,
    regions: &Regions,
    minimal: Result<Checked, Limit>,
    simplified: Option<Circuit>,
    paper: Option<Result<PaperCircuit, Limit>>,
    budget: &Budget,
) -> Result<(Origin, Checked), Limit> {
    if let Some(edited) = &question.edited {
        return Ok((Origin::Edited, Checked::against(regions, edited.result(), budget).await?));
    }
    if let Some(paper) = paper.filter(|_| question.form != Form::Minimal) {
        let PaperCircuit { checked, raw_leaves, repairs } = paper?;
        let from_grid = question.form == Form::Grid;
        return Ok((
            if from_grid { Origin::Grid { raw_leaves } } else { Origin::Paper { raw_leaves, repairs } },
            checked,
        ));
    }
    match simplified {
        Some(circuit) => Ok((Origin::Approximate, Checked::against(regions, circuit, budget).await?)),
        None => Ok((Origin::Minimal, minimal?)),
    }
}

impl Shown {
    fn new(question: &Question, (origin, checked): (Origin, Checked)) -> Self {
        let (mut changed_points, mut accuracy) = (Vec::new(), None);
        if !checked.is_exact() {
            let points = question.training_points();
            let labels = (0..).zip(checked.circuit().labels(&points)).zip(&points);
            changed_points.extend(
                labels.filter(|((_, label), point)| *label != question.network.label(*point)).map(|((i, _), _)| i),
            );
            accuracy = Some(
                [&question.data.train, &question.data.test].map(|sample| checked.circuit().accuracy(sample.points())),
            );
        }
        Self { origin, mislabelled_share: checked.mislabelled_share(), checked, changed_points, accuracy }
    }
}
