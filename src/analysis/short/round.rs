//! Turns a draft into atoms in the user's units, with as few digits as cost next to nothing.

use super::draft::{Draft, DraftWiring};
use super::examples::{Examples, Spread};
use super::fit::Condition;
use super::lanes::Lanes;
use super::{ShortCase, ShortCircuit};
use crate::base::text::power_of_ten;
use crate::circuit::{Atom, CircuitBuilder, NodeId};

/// Each atom may cost `slack`, a share of the examples, to have fewer digits.
pub fn rounded(mut draft: Draft, examples: &Examples, slack: f64) -> ShortCircuit {
    if examples.is_class.len() == 2 && draft.otherwise == 1 && !draft.cases.is_empty() {
        draft = negated(&draft, examples);
    }
    draft.atoms.iter_mut().for_each(|atom| atom.chances = atom.hardened());
    let mut atoms = Vec::new();
    for place in 0..draft.atoms.len() {
        let atom = match &draft.atoms[place].condition {
            Condition::Text { group, values, is_in } => of_text(*group, values, *is_in, examples),
            Condition::Numbers { features, weights } => {
                let terms = features.iter().map(|&feature| examples.features.numbers[feature]).zip(&weights[1..]);
                let terms: Vec<(Spread, f64)> = terms.map(|(spread, &weight)| (spread, weight)).collect();
                let gains: Vec<f32> = draft.stakes(examples, place).gain.values().collect();
                of_numbers(&terms, weights[0], &gains, examples, slack)
            }
        };
        let holds = examples.rows.iter().map(|(row, _)| f32::from(u8::from(atom.value(row) >= 0.0)));
        draft.atoms[place].chances = Lanes::of(holds);
        atoms.push(atom);
    }
    let case = |(class, wiring): &(usize, DraftWiring)| {
        let mut builder = CircuitBuilder::default();
        let root = build(wiring, &atoms, &mut builder);
        ShortCase { class: *class, circuit: builder.finish_by(root, |_, earlier| earlier.len() as f64) }
    };
    ShortCircuit { cases: draft.cases.iter().map(case).collect(), otherwise: draft.otherwise }
}

/// With two classes, the one case is for the second, as the network's own output is.
fn negated(draft: &Draft, examples: &Examples) -> Draft {
    let atoms = draft.atoms.iter().map(|atom| atom.opposite(examples)).collect();
    Draft { cases: vec![(1, draft.cases[0].1.dual())], otherwise: 0, atoms }
}

fn build(wiring: &DraftWiring, atoms: &[Atom], builder: &mut CircuitBuilder) -> NodeId {
    match wiring {
        DraftWiring::Atom(place) => builder.new_atom(atoms[*place].clone()),
        DraftWiring::Gate(op, inputs) => {
            // Atoms first, since a rule is easier to read with its brackets last.
            let mut inputs: Vec<&DraftWiring> = inputs.iter().collect();
            inputs.sort_by_key(|input| matches!(input, DraftWiring::Gate(..)));
            let inputs: Vec<NodeId> = inputs.into_iter().map(|input| build(input, atoms, builder)).collect();
            builder.gate(*op, inputs)
        }
    }
}

fn of_text(group: usize, values: &[usize], is_in: bool, examples: &Examples) -> Atom {
    let inputs = &examples.features.groups[group];
    let others: Vec<usize> = (0..inputs.len()).filter(|value| !values.contains(value)).collect();
    let is_covered = examples.texts[group].iter().all(|&value| value < inputs.len());
    let (values, sign) = match is_in {
        true => (values, 1.0),
        // "Is A" reads better than "is not B".
        false if is_covered && others.len() <= values.len() => (&others[..], 1.0),
        false => (values, -1.0),
    };
    let mut weights = vec![0.0; examples.features.inputs];
    values.iter().for_each(|value| weights[inputs.start + value] = sign);
    Atom { weights, bias: -0.5 * sign }
}

/// The strongest feature gets a weight of ±1, so that the threshold is in its units.
fn of_numbers(terms: &[(Spread, f64)], bias: f64, gains: &[f32], examples: &Examples, slack: f64) -> Atom {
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
    let (own, threshold, _) = choices.iter().find(|choice| choice.2 >= enough).unwrap_or(&choices[0]);
    let mut weights = vec![0.0; examples.features.inputs];
    terms.iter().zip(own).for_each(|(term, &weight)| weights[term.0.input] = weight);
    Atom { weights, bias: 0.0 - threshold }
}

/// The power of ten of a number's first digit.
fn place_of(value: f64) -> i32 {
    libm::log10(value.abs().max(1e-300)).floor() as i32
}

/// The multiple of a power of ten that is at most `shift` of it above a value.
fn to_place(value: f64, place: i32, shift: f64) -> f64 {
    // A division by a whole power gives the very number that its decimal digits are read as.
    let power = power_of_ten(f64::from(place.abs()));
    if place < 0 { (value * power + shift).floor() / power } else { (value / power + shift).floor() * power }
}
