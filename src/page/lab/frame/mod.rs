//! Everything that the Lab shows about one network, found in one job so that all panels show the same step.

mod classes;
mod graph;
mod lookup;
mod neurons;
mod sketch;
mod surface;
mod trees;

use std::borrow::Cow;
use std::pin::Pin;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::analysis::plane::{Boundary, PlaneAnalysis, PlaneCheck, PlaneRegions, RegionId};
use crate::analysis::short::ShortCircuit;
use crate::analysis::{Finding, Form, Origin};
use crate::base::geometry::{PlaneDomain, Point, Polygons, Scope, Vertex};
use crate::base::job::{Budget, Limit, pause};
use crate::circuit::{CircuitSize, EditedCircuit};
use crate::data::{Data, Units};
use crate::io::migrate::Simplifications;
use crate::network::Network;
use crate::train::Score;

pub use classes::{Territories, distinct_lines, lead_of, opposite, region_counts};
pub use graph::{BrokenLine, NetworkGraph};
pub use lookup::Frame;
pub use neurons::{NeuronPictures, NeuronRole, NeuronRoles};
pub use trees::{TreePictures, TreeStates, largest_size};

/// A network to be analysed, and how it is to be shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameRequest {
    pub step: u32,
    pub network: Network,
    pub data: Arc<Data>,
    /// Only for wording the answer.
    #[serde(skip)]
    pub units: Units,
    pub scope: Scope,
    pub form: Form,
    /// The grid is looked at only while its counts or its circuit are on show.
    pub grid_side: Option<usize>,
    /// How far branches are cut from the minimal circuit, with no refitting. Only links of version 1 ask for any.
    pub simplify: usize,
    pub edited: Option<Arc<EditedCircuit>>,
    pub trees: Option<TreeStates>,
    /// The class whose circuit is wanted. Of two, it is True.
    pub class: usize,
    /// Whether training is going on, so that slow extras can wait.
    pub live: bool,
}

impl FrameRequest {
    pub fn domain(&self) -> PlaneDomain {
        PlaneDomain { bounds: self.data.bounds, scope: self.scope }
    }

    /// For one of several classes. Algorithm 2, its grid and edits are for a network with one output, so they go.
    pub fn for_class(self, class: usize) -> Self {
        Self { class, form: Form::Minimal, grid_side: None, simplify: 0, edited: None, trees: None, ..self }
    }

    pub fn has_several_classes(&self) -> bool {
        self.network.outputs() > 1
    }

    /// The network that the plane engine is given, whose output is ≥ 0 where the class wins.
    pub fn planar(&self) -> Cow<'_, Network> {
        lead_of(&self.network, self.class)
    }

    /// With no grid, unless the circuit is to come from one.
    pub fn without_grid(mut self) -> Self {
        self.grid_side = self.grid_side.filter(|_| self.form == Form::Grid);
        self
    }

    /// Whether it asks for more than the minimal circuit, which is all that the first screen's worker can find.
    pub fn has_extras(&self) -> bool {
        self.trees.is_some() || self.simplify > 0 || self.grid_side.is_some() || self.form != Form::Minimal
    }

    fn training_points(&self) -> Vec<Point> {
        self.data.train.points().map(|(point, _)| point).collect()
    }
}

/// What the worker found for a [`FrameRequest`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FrameResponse {
    pub train: Score,
    pub test: Score,
    pub portraits: NeuronPictures,
    pub structure: Result<PlaneStructure, Limit>,
    /// Roughly where the network is True, if the structure could not be found.
    pub sketch: Polygons,
}

/// A network's regions, boundary and circuit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlaneStructure {
    /// Those of the [planar](FrameRequest::planar) network, with the lines of the network's own neurons.
    pub regions: PlaneRegions,
    /// The network's own hidden layers.
    depth: usize,
    /// If there are several classes.
    pub territories: Option<Territories>,
    /// |Σ| and |Σ₀|, which a proof may correct.
    pub counts: [usize; 2],
    pub boundary: Boundary,
    pub true_set: Polygons,
    pub roles: NeuronRoles,
    pub grid: Option<GridSummary>,
    /// The size of the minimal circuit, if it was in reach.
    pub minimal_size: Option<CircuitSize>,
    /// The last value of [`FrameRequest::simplify`] that cuts more, if any cut was asked for.
    pub stops: Option<usize>,
    pub shown: Result<ShownCircuit, Limit>,
    pub trees: Option<Result<TreePictures, Limit>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GridSummary {
    pub regions: usize,
    pub boundary_states: usize,
    /// The boundary regions that are not in the grid's Σ₀.
    #[serde(with = "crate::base::bulk")]
    pub missed: Vec<RegionId>,
}

/// The circuit on show, and what it gets wrong.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShownCircuit {
    pub finding: Finding,
    pub mislabelled: Polygons,
    /// The training points on which the circuit and the network disagree.
    #[serde(with = "crate::base::bulk")]
    pub changed_points: Vec<u32>,
    /// The circuit's own accuracy on the training and the test sample, unless it is exact.
    pub accuracy: Option<[f64; 2]>,
    /// For a picture or several classes, the short circuits that this is one of.
    pub redrawing: Option<Redrawing>,
}

/// Every class's territory, drawn again with fewer lines.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Redrawing {
    pub classes: ShortCircuit,
    pub lines: usize,
    /// The training points to which it gives another class than the network does.
    pub changed_points: usize,
}

impl FrameResponse {
    pub async fn to(question: &FrameRequest, budget: &Budget) -> Self {
        Self::with::<true>(question, budget).await
    }

    /// Without `EXTRAS`, the code for a request that [has them](FrameRequest::has_extras) is left out.
    pub(super) async fn with<const EXTRAS: bool>(question: &FrameRequest, budget: &Budget) -> Self {
        let train = Score::of(&question.network, &question.data.train);
        pause().await;
        let test = Score::of(&question.network, &question.data.test);
        let portraits = NeuronPictures::of(&classes::in_plane(&question.network), &question.data.bounds);
        let structure = PlaneStructure::of::<EXTRAS>(question, budget).await;
        let sketch = match structure {
            Ok(_) => Polygons::default(),
            Err(_) => sketch::sketch(&question.planar(), &question.data.bounds).await,
        };
        Self { train, test, portraits, structure, sketch }
    }
}

/// A job that is awaited in place stays in the program even where it can never start. One in a box does not.
fn boxed<'a, T>(job: impl Future<Output = T> + 'a) -> Pin<Box<dyn Future<Output = T> + 'a>> {
    Box::pin(job)
}

impl PlaneStructure {
    /// The atoms of the minimal circuit, or the lines of all classes' circuits.
    pub fn lines(&self) -> Option<usize> {
        self.territories.as_ref().map(|all| all.lines).or(self.minimal_size.map(|size| size.atoms))
    }

    /// The pieces of the boundary between any two classes.
    pub fn all_borders(&self) -> impl Iterator<Item = [Vertex; 2]> {
        let borders = self.territories.as_ref().map_or(std::slice::from_ref(&self.boundary), |all| &all.borders);
        borders.iter().flat_map(|border| &border.pieces).map(|piece| piece.ends)
    }

    /// The polygons of the network's own regions that hold some of [`Self::regions`].
    pub fn whole_regions(&self, cells: &[RegionId]) -> Polygons {
        classes::whole_regions(&self.regions, cells, self.depth)
            .into_iter()
            .map(|cell| self.regions.polygon(cell))
            .collect()
    }

    /// The boundary regions that the grid missed, if there is one.
    pub fn missed(&self) -> &[RegionId] {
        self.grid.as_ref().map_or(&[], |grid| &grid.missed)
    }

    async fn of<const EXTRAS: bool>(question: &FrameRequest, budget: &Budget) -> Result<Self, Limit> {
        let domain = question.domain();
        let (planar, depth) = (question.planar(), question.network.hidden().len());
        let mut analysis = PlaneAnalysis::new(&planar, domain, budget).await?;
        let territories = match question.has_several_classes() {
            true => Some(Territories::of(&question.network, domain, budget).await?),
            false => None,
        };
        let grid = match question.grid_side {
            Some(side) if EXTRAS => Some(boxed(analysis.grid(side)).await?),
            _ => None,
        };
        let minimal = analysis.minimal().await;
        let paper = match (question.form, &grid) {
            (Form::Grid, Some(grid)) if EXTRAS => Some(boxed(analysis.on_grid(grid)).await),
            (Form::Paper, _) if EXTRAS => Some(boxed(analysis.paper()).await),
            _ => None,
        };
        // A verified circuit gives the same set in far fewer polygons, which the page fills much sooner.
        let true_set = minimal.as_ref().map_or_else(|_| analysis.regions.true_set(), |check| check.true_set(&domain));
        let minimal_size = minimal.as_ref().ok().map(|minimal| minimal.circuit().size());
        let mut stops = None;
        let mut simplified = None;
        if EXTRAS
            && let (Ok(exact), Form::Minimal) = (&minimal, question.form)
            && question.simplify > 0
        {
            let simplifications =
                boxed(Simplifications::new(exact.circuit(), &domain, &question.training_points())).await;
            stops = Some(simplifications.stops());
            simplified = EXTRAS.then(|| simplifications.at(question.simplify, &domain));
        }
        let trees = match question.trees {
            Some(over) if EXTRAS => Some(boxed(TreePictures::of(&analysis, over)).await),
            _ => None,
        };
        let shown = match (&question.edited, paper, simplified) {
            (Some(edited), ..) => analysis.check(edited.result(), Origin::Edited).await,
            (_, Some(paper), _) => paper,
            (.., Some(circuit)) => analysis.check(circuit, Origin::Approximate).await,
            _ => minimal,
        };
        analysis.regions.folds.retain(|fold| fold.neuron.layer() < depth);
        Ok(Self {
            depth,
            territories,
            shown: shown.map(|check| ShownCircuit::new(&planar, &question.data, check)),
            grid: grid.map(|grid| GridSummary {
                regions: grid.regions,
                boundary_states: grid.boundary.len(),
                missed: analysis.missed_by(&grid),
            }),
            roles: NeuronRoles::of(&analysis, depth).await,
            true_set,
            counts: region_counts(&analysis.regions, depth),
            regions: analysis.regions,
            boundary: analysis.boundary,
            minimal_size,
            stops,
            trees,
        })
    }
}

impl ShownCircuit {
    /// Whether it was meant to be simpler than the network, and not equal to it.
    pub fn is_approximate(&self) -> bool {
        *self.finding.origin() == Origin::Approximate
    }

    pub(super) fn exact(finding: Finding) -> Self {
        Self { finding, mislabelled: Polygons::default(), changed_points: Vec::new(), accuracy: None, redrawing: None }
    }

    /// Its own, or the lines of the redrawing that it is a part of.
    pub fn atoms(&self) -> usize {
        self.redrawing.as_ref().map_or_else(|| self.finding.circuit().size().atoms, |all| all.lines)
    }

    pub(super) fn new(network: &Network, data: &Data, PlaneCheck { finding, mislabelled, .. }: PlaneCheck) -> Self {
        let mut shown = Self { mislabelled, ..Self::exact(finding) };
        if shown.finding.differs() {
            let circuit = shown.finding.circuit();
            let points: Vec<Point> = data.train.points().map(|(point, _)| point).collect();
            let labels = circuit.labels(&points);
            let is_changed = |&index: &u32| labels[index as usize] != network.label(&points[index as usize]);
            shown.changed_points = (0..points.len() as u32).filter(is_changed).collect();
            let samples = [&data.train, &data.test];
            shown.accuracy = Some(samples.map(|sample| circuit.accuracy(sample.points())));
        }
        shown
    }
}

#[cfg(test)]
mod tests;
