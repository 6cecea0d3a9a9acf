//! Turns a draft into atoms in the user's units, with as few digits as cost next to nothing.

use super::ShortCircuit;
use super::draft::Draft;
use super::examples::{Examples, Spread};
use super::fit::SoftAtom;
use super::lanes::Lanes;
use crate::base::decimal::{place_of, to_place};
use crate::circuit::Atom;

/// Each atom may cost `slack`, a share of the examples, to have fewer digits.
pub fn rounded(mut draft: Draft, examples: &Examples, slack: f64) -> ShortCircuit {
    if draft.otherwise == 1 && !draft.cases.is_empty() {
        draft = negated(&draft, examples);
    }
    draft.atoms.iter_mut().for_each(|atom| atom.chances = atom.hardened());
    let mut atoms = Vec::new();
    for place in 0..draft.atoms.len() {
        let SoftAtom { features, weights, .. } = &draft.atoms[place];
        let terms =
            features.iter().map(|&feature| examples.features.numbers[feature]).zip(weights[1..].iter().copied());
        let gains = draft.stakes(examples, place).gain;
        let atom = in_units(&terms.collect::<Vec<_>>(), weights[0], gains.values(), examples, slack);
        let holds = examples.rows.iter().map(|(row, _)| f32::from(u8::from(atom.value(row) >= 0.0)));
        draft.atoms[place].chances = Lanes::of(holds);
        atoms.push(atom);
    }
    draft.circuit(&atoms)
}

/// The same with its case for the second class, as the network's own output is.
fn negated(draft: &Draft, examples: &Examples) -> Draft {
    let atoms = draft.atoms.iter().map(|atom| atom.opposite(&examples.numbers)).collect();
    Draft { cases: vec![(1, draft.cases[0].1.dual())], otherwise: 0, atoms }
}

/// The strongest feature gets a weight of ±1, so that the threshold is in its units.
fn in_units(terms: &[(Spread, f64)], bias: f64, gains: &[f32], examples: &Examples, slack: f64) -> Atom {
    let strongest = terms.iter().fold(terms[0], |best, term| if term.1.abs() > best.1.abs() { *term } else { best });
    let scale = strongest.0.deviation / strongest.1.abs().max(f64::MIN_POSITIVE);
    let true_weights: Vec<f64> = terms.iter().map(|(spread, weight)| weight * scale / spread.deviation).collect();
    // The mean of the examples, moved onto the boundary. Rounding turns the boundary about this point.
    let squares = terms.iter().map(|(_, weight)| weight * weight).sum::<f64>().max(f64::MIN_POSITIVE);
    let pivot = terms.iter().map(|(spread, weight)| spread.mean - bias * weight / squares * spread.deviation);
    let pivot: Vec<f64> = pivot.collect();
    let at_stake: Vec<(&[f64], f32)> = examples
        .rows
        .iter()
        .zip(gains)
        .filter(|(_, gain)| **gain != 0.0)
        .map(|((row, _), gain)| (&row[..], gain.signum()))
        .collect();

    // The fewest digits come first.
    let mut choices: Vec<(Vec<f64>, f64, f32)> = Vec::new();
    for (digits, finer) in [(2, 0), (2, 1), (2, 2), (3, 2), (3, 3), (5, 5)] {
        let weights: Vec<f64> =
            true_weights.iter().map(|&weight| to_place(weight, place_of(weight) + 1 - digits, 0.5)).collect();
        let threshold: f64 = weights.iter().zip(&pivot).map(|(weight, value)| weight * value).sum();
        let place = place_of(strongest.0.deviation) - finer;
        let place = if terms.len() == 1 && strongest.0.is_whole { place.max(0) } else { place };
        let sum =
            |row: &[f64]| terms.iter().zip(&weights).map(|(term, weight)| weight * row[term.0.input]).sum::<f64>();
        let sums: Vec<f64> = at_stake.iter().map(|(row, _)| sum(row)).collect();
        let gained = |threshold: f64| {
            let gains = sums.iter().zip(&at_stake).filter(|(sum, _)| **sum >= threshold).map(|(_, (_, gain))| gain);
            (threshold, gains.sum::<f32>())
        };
        let near = [0.5, 0.0, 1.0].map(|shift| gained(to_place(threshold, place, shift)));
        let (threshold, gain) =
            near.into_iter().fold(near[0], |best, other| if other.1 > best.1 { other } else { best });
        choices.push((weights, threshold, gain));
    }
    let best = choices.iter().map(|choice| choice.2).fold(f32::NEG_INFINITY, f32::max);
    let enough = best - (slack * examples.rows.len() as f64) as f32;
    let (rounded, threshold, _) = choices.iter().find(|choice| choice.2 >= enough).unwrap_or(&choices[0]);
    let mut weights = vec![0.0; examples.features.inputs];
    terms.iter().zip(rounded).for_each(|(term, &weight)| weights[term.0.input] = weight);
    Atom { weights, bias: 0.0 - threshold }
}
