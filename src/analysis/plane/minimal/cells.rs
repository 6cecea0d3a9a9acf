//! The slower way to wire the boundary's atoms, for boundaries that branch, touch themselves or run along a fold.
//!
//! The atoms' lines cut the domain into cells of one label each. Peel off an atom that is True on every True cell
//! as an AND, or one that is False on every False cell as an OR. If there is none, divide the cells and recurse.

use std::collections::BTreeSet;

use crate::analysis::plane::PlaneBuilder;
use crate::analysis::plane::{PlanarNetwork, PlaneRegions};
use crate::base::bits::BitSet;
use crate::base::geometry::{Line, PlaneDomain, PolygonCutter, Polygons, Side, Tolerance, Vertex};
use crate::base::job::{Limit, pause};
use crate::circuit::{Circuit, Node, NodeId, Op};

/// The cells grow with the square of the lines, and the wiring with the fourth power.
const MAX_LINES: usize = 160;

/// Cells, each as the bits of the atoms that are True on it.
type CellSigns<'a> = Vec<&'a BitSet>;

pub async fn from_cells(network: &PlanarNetwork, regions: &PlaneRegions) -> Result<Circuit, Limit> {
    let mut builder = PlaneBuilder::new(&regions.domain);
    let mut ids: Vec<NodeId> = regions.on_boundary.iter().map(|&region| builder.atom(regions.map(region))).collect();
    ids.sort();
    ids.dedup();
    let line_of = |id| if let Node::Atom(atom) = builder.nodes.node(id) { Some((id, atom.line())) } else { None };
    let (ids, lines): (Vec<NodeId>, Vec<Line>) = ids.into_iter().filter_map(line_of).unzip();
    if lines.len() > MAX_LINES {
        return Err(Limit::DegenerateLines(MAX_LINES));
    }

    let tolerance = Tolerance::new(&regions.domain);
    let layout = regions.states.layout();
    let mut falses = BTreeSet::new();
    let mut trues = BTreeSet::new();
    for cell in arrangement(&lines, &regions.domain).await.iter().filter(|cell| !tolerance.is_sliver(cell)) {
        let signs = BitSet::of(&lines, |&line| tolerance.side(line, cell) == Side::Above);
        // Through the affine map, since a forward pass would give rounding error where N is flat at 0.
        let centre = Vertex::inside(cell);
        let map = network.map_in(layout, &network.network().state(layout, &centre).0, |_, _| ());
        if map.at(Vertex::at(centre)) >= 0.0 { &mut trues } else { &mut falses }.insert(signs);
        pause().await;
    }

    let everything: Vec<usize> = (0..lines.len()).collect();
    // Slivers were left out, so an atom that is needed can seem not to be.
    for atoms in [on_the_boundary(&trues, &falses, lines.len()), everything] {
        let mut wiring = CellWiring { builder: &mut builder, ids: &ids, atoms };
        if let Some(root) = wiring.separate(trues.iter().collect(), falses.iter().collect()).await {
            return Ok(builder.finish(root));
        }
    }
    Err(Limit::Unverifiable)
}

async fn arrangement(lines: &[Line], domain: &PlaneDomain) -> Polygons {
    let mut cutter = PolygonCutter::new(domain);
    let mut cells = Polygons::from_iter([&domain.outline()[..]]);
    for &line in lines {
        let mut finer = Polygons::default();
        for polygon in cells.iter() {
            let whole = cutter.start(polygon);
            for above in [false, true] {
                if let Some(part) = cutter.part(line, whole, above) {
                    finer.push(cutter.vertices(part));
                }
            }
        }
        cells = finer;
        pause().await;
    }
    cells
}

/// The atoms whose line has a True cell on its True side and a False cell just across.
fn on_the_boundary(trues: &BTreeSet<BitSet>, falses: &BTreeSet<BitSet>, count: usize) -> Vec<usize> {
    let needed = |&atom: &usize| {
        // The two sides of one line are two atoms, and both change when it is crossed.
        let opposite = (0..count)
            .find(|&other| trues.iter().chain(falses).all(|cell| cell.contains(atom) != cell.contains(other)));
        trues.iter().filter(|cell| cell.contains(atom)).any(|cell| {
            let mut across = cell.clone();
            [atom].into_iter().chain(opposite).for_each(|flipped| across.toggle(flipped));
            falses.contains(&across)
        })
    };
    (0..count).filter(needed).collect()
}

struct CellWiring<'a> {
    builder: &'a mut PlaneBuilder,
    ids: &'a [NodeId],
    atoms: Vec<usize>,
}

impl CellWiring<'_> {
    /// A formula that is True on `trues` and False on `falses`, if the atoms allow one.
    async fn separate(&mut self, trues: CellSigns<'_>, falses: CellSigns<'_>) -> Option<NodeId> {
        if trues.is_empty() || falses.is_empty() {
            return Some(self.builder.constant(falses.is_empty()));
        }
        pause().await;
        let scores = self.atoms.iter().map(|&atom| {
            let accepted = trues.iter().filter(|cell| cell.contains(atom)).count();
            let rejected = falses.iter().filter(|cell| !cell.contains(atom)).count();
            let peels = accepted == trues.len() || rejected == falses.len();
            (peels, accepted as u64 * rejected as u64, atom)
        });
        let (_, _, atom) = scores.filter(|&(_, pairs, _)| pairs > 0).max()?;
        let (accepted, missed): (CellSigns, CellSigns) = trues.iter().partition(|cell| cell.contains(atom));
        let let_in: CellSigns = falses.iter().copied().filter(|cell| cell.contains(atom)).collect();
        let within = Box::pin(self.separate(accepted, let_in)).await?;
        let elsewhere = Box::pin(self.separate(missed, falses)).await?;
        let guarded = self.builder.gate(Op::And, [self.ids[atom], within]);
        Some(self.builder.gate(Op::Or, [guarded, elsewhere]))
    }
}
