//! A picture, or several classes, drawn again with fewer and fewer lines.
//!
//! The commonest class is the ground, and needs no circuit. Each of the others has its own series of short circuits, and
//! each step takes lines from the class that misses them least. Where two overlap, the rarer class is on top.

use super::frame::{Redrawing, ShownCircuit, distinct_lines, lead_of, opposite};
use crate::analysis::Origin;
use crate::analysis::plane::{PlaneAnalysis, PlaneBuilder};
use crate::analysis::short::{ShortCase, ShortCircuit, refit_smaller};
use crate::base::geometry::{PlaneDomain, Point};
use crate::base::job::{Budget, Limit, pause};
use crate::base::order::sort_by_number;
use crate::circuit::{Circuit, Node, NodeId, Op};
use crate::data::Data;
use crate::network::Network;

/// One of a class's circuits, with its label for each training point.
struct ClassDrawing {
    circuit: Circuit,
    labels: Vec<bool>,
    /// How many of those are not the network's.
    errors: usize,
}

/// A class and its drawings that are still to come, the smallest first.
struct ClassSeries {
    class: usize,
    drawings: Vec<ClassDrawing>,
}

impl ClassSeries {
    async fn of(class: usize, exact: &Circuit, points: &[Point], domain: &PlaneDomain) -> Self {
        let mut circuits = refit_smaller(exact, points).await;
        circuits.retain(|circuit| (1..exact.size().atoms).contains(&circuit.size().atoms));
        let wanted = exact.labels(points);
        let drawing = |circuit: Circuit| {
            let labels = circuit.labels(points);
            let errors = labels.iter().zip(&wanted).filter(|(given, wanted)| given != wanted).count();
            ClassDrawing { circuit, labels, errors }
        };
        let builder = PlaneBuilder::new(domain);
        let never = builder.constant(false);
        let nowhere = builder.finish(never);
        let drawings = [exact.clone()].into_iter().chain(circuits).chain([nowhere]).rev().map(drawing).collect();
        Self { class, drawings }
    }

    fn current(&self) -> &ClassDrawing {
        &self.drawings[self.drawings.len() - 1]
    }

    /// The points that its next step loses for each line that it saves.
    fn cost(&self) -> Option<f64> {
        let [.., next, current] = &self.drawings[..] else { return None };
        let saved = current.circuit.size().atoms.saturating_sub(next.circuit.size().atoms).max(1);
        Some((next.errors as f64 - current.errors as f64) / saved as f64)
    }
}

/// Largest first. Each holds the circuit of the `shown` class, compared with the network.
pub async fn redrawings(
    network: &Network,
    data: &Data,
    domain: PlaneDomain,
    shown: usize,
) -> Result<Vec<ShownCircuit>, Limit> {
    let points: Vec<Point> = data.train.points().map(|(point, _)| point).collect();
    let winners: Vec<usize> = points.iter().map(|point| network.class(point)).collect();
    let mut classes: Vec<usize> = (0..network.classes()).rev().collect();
    if network.outputs() > 1 {
        sort_by_number(&mut classes, |&class| winners.iter().filter(|&&winner| winner == class).count() as f64);
    }
    let ground = classes.pop().expect("a network has classes");
    let mut all = Vec::new();
    for class in classes {
        let exact = PlaneAnalysis::new(&lead_of(network, class), domain, &Budget::PAGE).await?.minimal().await?;
        all.push(ClassSeries::of(class, exact.circuit(), &points, &domain).await);
    }

    let (lead, data) = (lead_of(network, shown), data.against_rest(shown));
    let analysis = PlaneAnalysis::new(&lead, domain, &Budget::PAGE).await?;
    let lines_of = |all: &[ClassSeries]| distinct_lines(all.iter().map(|series| &series.current().circuit), &domain);
    let mut fewest = lines_of(&all);
    let mut redrawings = Vec::new();
    while let Some(cheapest) = cheapest(&mut all) {
        cheapest.drawings.pop();
        let lines = lines_of(&all);
        if (1..fewest).contains(&lines) {
            fewest = lines;
            let class_at = |point: usize| {
                all.iter().find(|series| series.current().labels[point]).map_or(ground, |series| series.class)
            };
            let changed_points = (0..points.len()).filter(|&point| class_at(point) != winners[point]).count();
            let case =
                |series: &ClassSeries| ShortCase { class: series.class, circuit: series.current().circuit.clone() };
            let classes = ShortCircuit { cases: all.iter().map(case).collect(), otherwise: ground };
            let check = analysis.check(circuit_of(shown, &classes, &domain), Origin::Approximate).await?;
            let redrawing = Some(Redrawing { classes, lines, changed_points });
            redrawings.push(ShownCircuit { redrawing, ..ShownCircuit::new(&lead, &data, check) });
        }
        pause().await;
    }
    Ok(redrawings)
}

fn cheapest(all: &mut [ClassSeries]) -> Option<&mut ClassSeries> {
    let priced = all.iter_mut().filter_map(|series| Some((series.cost()?, series)));
    priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, series)| series)
}

/// A class's own circuit. The ground's is True where all the others are False.
fn circuit_of(class: usize, classes: &ShortCircuit, domain: &PlaneDomain) -> Circuit {
    if let Some(case) = classes.cases.iter().find(|case| case.class == class) {
        return in_drawing_order(&case.circuit, domain);
    }
    let mut builder = PlaneBuilder::new(domain);
    let others: Vec<NodeId> = classes.cases.iter().map(|case| copy(&case.circuit, true, &mut builder)).collect();
    let root = builder.gate(Op::And, others);
    builder.finish(root)
}

/// The same circuit, with its nodes in the order that the plane's own circuits have.
pub fn in_drawing_order(circuit: &Circuit, domain: &PlaneDomain) -> Circuit {
    let mut builder = PlaneBuilder::new(domain);
    let root = copy(circuit, false, &mut builder);
    builder.finish(root)
}

fn copy(circuit: &Circuit, is_negated: bool, builder: &mut PlaneBuilder) -> NodeId {
    let ids = circuit.fold(|node, ids: &[NodeId]| match node {
        Node::Atom(atom) => builder.atom(if is_negated { opposite(atom.line()) } else { atom.line() }),
        Node::Gate(op, inputs) => {
            let op = if (*op == Op::And) != is_negated { Op::And } else { Op::Or };
            builder.gate(op, inputs.iter().map(|input| ids[input.index()]))
        }
    });
    ids[circuit.root().index()]
}
