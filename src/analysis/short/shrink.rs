//! From above: drops an exact circuit's atoms one at a time, and refits the rest to keep the labels of some points.

use wide::f32x4;

use super::draft::{Draft, DraftWiring, Loss};
use super::examples::{Example, Examples, Features};
use super::fit::{AtomFitter, SoftAtom};
use super::grow::ranked;
use super::lanes::Lanes;
use super::round::rounded;
use crate::base::job::pause;
use crate::base::order::sort_by_number;
use crate::circuit::{Circuit, Node, NodeId};

/// The slope that an exact atom starts with, per deviation of the data.
const STEEPNESS: f64 = 30.0;
/// The atoms that are tried in turn, until one can go.
const TRIES: usize = 6;
/// Above this, atoms that no point needs are dropped many at a time.
const FEW_ATOMS: usize = 40;
const SWEEPS: usize = 40;

/// Ever smaller circuits, down to one atom. The first is the smallest found that gives every point the label that
/// `circuit` does. It is empty if there is nothing to fit.
pub async fn refit_smaller(circuit: &Circuit, points: &[impl AsRef<[f64]>]) -> Vec<Circuit> {
    let rows: Vec<Example> =
        points.iter().map(|at| (at.as_ref().to_vec(), circuit.label(at.as_ref()).into())).collect();
    if rows.iter().all(|(_, label)| *label == rows[0].1) {
        return Vec::new();
    }
    let mut examples = Examples::new(&rows, Features::of(&rows), 2);
    let mut atoms = Vec::new();
    let Some(wiring) = unfold(circuit, circuit.root(), &examples, &mut atoms) else { return Vec::new() };
    let mut draft = Draft { cases: vec![(1, wiring)], otherwise: 0, atoms };
    let mut path = vec![circuit.clone()];
    while draft.atoms.len() > FEW_ATOMS
        && let Some(smaller) = thinned(&draft, &examples).await
    {
        draft = smaller;
    }
    while draft.atoms.len() > 1 {
        let smaller = (0..draft.atoms.len()).map(|gone| draft.without(gone)).collect();
        let mut best: Option<(usize, Draft)> = None;
        for trial in ranked(smaller, TRIES, &examples, Loss::SHARP) {
            let found = mend(trial, &mut examples).await;
            best = Some(best.filter(|best| best.0 <= found.0).unwrap_or(found));
            if matches!(best, Some((0, _))) {
                break;
            }
        }
        let Some((misses, smaller)) = best else { break };
        draft = smaller;
        let short = rounded(draft.clone(), &examples, 0.0).cases.remove(0).circuit;
        if misses == 0 && rows.iter().all(|(row, label)| usize::from(short.label(row)) == *label) {
            path.clear();
        }
        path.push(short);
    }
    path
}

/// The circuit as a formula, with an atom of its own for each use.
fn unfold(circuit: &Circuit, node: NodeId, examples: &Examples, atoms: &mut Vec<SoftAtom>) -> Option<DraftWiring> {
    match circuit.node(node) {
        Node::Gate(op, inputs) => {
            DraftWiring::gate(*op, inputs.iter().filter_map(|&input| unfold(circuit, input, examples, atoms)))
        }
        Node::Atom(atom) => {
            let spreads = &examples.features.numbers;
            let mut mean = examples.rows[0].0.clone();
            spreads.iter().for_each(|spread| mean[spread.input] = spread.mean);
            let slopes: Vec<f64> = spreads.iter().map(|spread| atom.weights[spread.input] * spread.deviation).collect();
            let length = slopes.iter().map(|slope| slope * slope).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
            let scaled = |weight: f64| (weight / length).clamp(-1e6, 1e6) * STEEPNESS;
            let weights = [atom.value(&mean)].into_iter().chain(slopes).map(scaled).collect();
            atoms.push(SoftAtom::new((0..spreads.len()).collect(), weights, &examples.numbers));
            Some(DraftWiring::Atom(atoms.len() - 1))
        }
    }
}

/// Without up to a quarter of its atoms, the least useful of those that no point needs.
async fn thinned(draft: &Draft, examples: &Examples<'_>) -> Option<Draft> {
    let count = draft.atoms.len();
    let mut costs = Vec::new();
    for gone in 0..count {
        costs.push((gone, draft.without(gone).cost(examples, Loss::SHARP)));
        pause().await;
    }
    sort_by_number(&mut costs, |(_, cost)| *cost);
    costs.truncate(count / 4);
    // The last first, so that the others keep their places.
    sort_by_number(&mut costs, |(gone, _)| (count - gone) as f64);
    let thinner = costs.iter().fold(draft.clone(), |draft, &(gone, _)| {
        Some(draft.without(gone)).filter(|smaller| !smaller.misses(examples).contains(&true)).unwrap_or(draft)
    });
    (thinner.atoms.len() < count).then_some(thinner)
}

/// Refits until no point is missed, giving more weight to those that are. Returns the fewest misses that it saw.
async fn mend(mut draft: Draft, examples: &mut Examples<'_>) -> (usize, Draft) {
    let even = examples.weights.clone();
    let mut best = (usize::MAX, draft.clone());
    for sweep in 0..SWEEPS {
        let misses = draft.misses(examples);
        let count = misses.iter().filter(|is_missed| **is_missed).count();
        if count < best.0 {
            best = (count, draft.clone());
        }
        if count == 0 {
            break;
        }
        if sweep >= SWEEPS / 4 {
            let factors = Lanes::of(misses.iter().map(|&is_missed| if is_missed { 1.25 } else { 1.0 }));
            examples.weights = examples.weights.with(&factors, |weight: f32x4, factor| weight * factor);
        }
        let examples = &*examples;
        draft.refit(examples, Loss::SHARP, |atom, stakes| {
            AtomFitter { numbers: &examples.numbers, stakes, most_terms: 0 }.tuned(atom.clone(), 2)
        });
        pause().await;
    }
    examples.weights = even;
    best
}
