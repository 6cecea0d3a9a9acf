//! Any of the Lab's networks as the plane engine takes one, and the territories of several classes.
//!
//! One input gets a second, which no weight reads. One of several classes gets its lead over the best of the others as
//! the output. That takes a few more layers, which cut the network's own regions into smaller cells.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::analysis::Finding;
use crate::analysis::plane::{Boundary, PlaneAnalysis, PlaneBuilder, PlaneRegions, RegionId};
use crate::base::geometry::{Line, PlaneDomain, Polygons};
use crate::base::job::{Budget, Limit};
use crate::circuit::Circuit;
use crate::classifier::lead_of_class;
use crate::network::{Layer, Network};

/// The same outputs, of two inputs.
pub fn in_plane(network: &Network) -> Cow<'_, Network> {
    if network.inputs() == 2 {
        return Cow::Borrowed(network);
    }
    let mut layers = network.layers().to_vec();
    let first = &network.layers()[0];
    let rows: Vec<_> = (0..first.width()).map(|neuron| vec![first.row(neuron)[0], 0.0, first.bias[neuron]]).collect();
    layers[0] = Layer::of_rows(&rows, first.activation);
    Cow::Owned(Network::from_layers(layers).expect("a weight of 0 spoils no network"))
}

/// The network of two inputs whose one output is ≥ 0 just where a class wins. Of two classes, it is always True's.
pub fn lead_of(network: &Network, class: usize) -> Cow<'_, Network> {
    let planar = in_plane(network);
    if network.outputs() == 1 {
        return planar;
    }
    // If a lead overflows, the plane engine refuses the network as it is.
    lead_of_class(&planar, class).map_or(planar, Cow::Owned)
}

/// A cell's state in the network's own hidden layers, of which there are `depth`.
pub fn own_state(cells: &PlaneRegions, cell: RegionId, depth: usize) -> &[u64] {
    &cells.state(cell)[..depth.checked_sub(1).map_or(0, |last| cells.states.layout().words_of(last).end)]
}

/// |Σ| and |Σ₀| of the first `depth` layers.
pub fn region_counts(cells: &PlaneRegions, depth: usize) -> [usize; 2] {
    if depth == cells.states.layout().depth() {
        return [cells.len(), cells.on_boundary.len()];
    }
    [states_of(cells, &cells.ids().collect::<Vec<_>>(), depth).len(), states_of(cells, &cells.on_boundary, depth).len()]
}

/// All the cells of the regions that some cells are in.
pub fn whole_regions(cells: &PlaneRegions, some: &[RegionId], depth: usize) -> Vec<RegionId> {
    if depth == cells.states.layout().depth() {
        return some.to_vec();
    }
    let states = states_of(cells, some, depth);
    cells.ids().filter(|&cell| states.contains(own_state(cells, cell, depth))).collect()
}

fn states_of<'a>(cells: &'a PlaneRegions, some: &[RegionId], depth: usize) -> BTreeSet<&'a [u64]> {
    let mut states = BTreeSet::new();
    // Collecting would sort, which adds much to the first screen.
    states.extend(some.iter().map(|&cell| own_state(cells, cell, depth)));
    states
}

/// The lines that some circuits use between them. A border counts once, though the classes on both sides use it.
pub fn distinct_lines<'a>(circuits: impl Iterator<Item = &'a Circuit>, domain: &PlaneDomain) -> usize {
    let mut builder = PlaneBuilder::new(domain);
    let mut known = Vec::new();
    for (_, atom) in circuits.flat_map(|circuit| circuit.atoms_under(circuit.root())) {
        let line = atom.line();
        let id = builder.atom(if line.a + 0.618 * line.b < 0.0 { opposite(line) } else { line });
        if !known.contains(&id) {
            known.push(id);
        }
    }
    known.len()
}

/// The same line, with its sides exchanged.
pub fn opposite(Line { a, b, c }: Line) -> Line {
    Line { a: -a, b: -b, c: -c }
}

/// Where each of several classes wins.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Territories {
    /// Each class's minimal circuit, compared with the network.
    pub findings: Vec<Finding>,
    /// Where each of those is True.
    pub areas: Vec<Polygons>,
    pub borders: Vec<Boundary>,
    /// The [distinct lines](distinct_lines) of all the circuits.
    pub lines: usize,
}

impl Territories {
    pub async fn of(network: &Network, domain: PlaneDomain, budget: &Budget) -> Result<Self, Limit> {
        let mut all = Self::default();
        for class in 0..network.outputs() {
            let analysis = PlaneAnalysis::new(&lead_of(network, class), domain, budget).await?;
            let check = analysis.minimal().await?;
            all.areas.push(check.true_set(&domain));
            all.findings.push(check.finding);
            all.borders.push(analysis.boundary);
        }
        all.lines = distinct_lines(all.findings.iter().map(Finding::circuit), &domain);
        Ok(all)
    }
}
