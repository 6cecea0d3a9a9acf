use super::*;
use crate::base::job::finish;
use crate::circuit::{Atom, CircuitBuilder, Op};
use crate::testing::random;

pub fn rows(seed: u32, count: usize, inputs: usize) -> Vec<Vec<f64>> {
    let mut random = random(seed);
    (0..count).map(|_| (0..inputs).map(|_| random.normal()).collect()).collect()
}

fn usual(network: &Network, rows: &[Vec<f64>], atoms: usize) -> ShortCircuit {
    let rows: Vec<&[f64]> = rows.iter().map(Vec::as_slice).collect();
    let mut path = finish(ShortPath::fit(network, &rows, &ShortOptions { atoms, terms: 3 }, &Progress::default()));
    path.stops.swap_remove(path.usual)
}

pub fn agreement(short: &ShortCircuit, network: &Network, rows: &[Vec<f64>]) -> f64 {
    short.score(rows.iter().map(|row| (&row[..], network.class(row))))
}

/// (x0 ≥ 0.3 AND x3 − x5 ≥ 0) OR x7 ≤ −1, of ten inputs.
pub fn planted() -> Circuit {
    let mut builder = CircuitBuilder::default();
    let mut atom = |terms: &[(usize, f64)], bias: f64| {
        let mut weights = vec![0.0; 10];
        terms.iter().for_each(|&(input, weight)| weights[input] = weight);
        builder.new_atom(Atom { weights, bias })
    };
    let [first, second, third] = [atom(&[(0, 1.0)], -0.3), atom(&[(3, 1.0), (5, -1.0)], 0.0), atom(&[(7, -1.0)], -1.0)];
    let both = builder.gate(Op::And, [first, second]);
    let root = builder.gate(Op::Or, [both, third]);
    builder.finish(root)
}

#[test]
fn a_planted_circuit_and_an_xor_are_found() {
    for network in [planted().compiled(10).unwrap().network, parity(10, &[2, 7])] {
        assert!(agreement(&usual(&network, &rows(1, 1000, 10), 4), &network, &rows(2, 1000, 10)) > 0.98);
    }
}

#[test]
fn a_network_of_one_class_or_rows_that_do_not_vary_give_a_constant() {
    let always = Circuit::constant(true).compiled(3).unwrap().network;
    let constant = |class| ShortCircuit { cases: Vec::new(), otherwise: class };
    assert_eq!(usual(&always, &rows(1, LEAST_ROWS, 3), 8), constant(1));
    assert_eq!(usual(&planted().compiled(10).unwrap().network, &vec![vec![0.0; 10]; 20], 8), constant(0));
}

/// True where an even number of some inputs are below 0.3.
pub fn parity(inputs: usize, read: &[usize]) -> Network {
    let mut builder = CircuitBuilder::default();
    let mut clause = |lows: usize| {
        let mut side = |(place, &input): (usize, &usize)| {
            let sign = if lows >> place & 1 == 1 { -1.0 } else { 1.0 };
            let weights = (0..inputs).map(|other| if other == input { sign } else { 0.0 }).collect();
            builder.new_atom(Atom { weights, bias: -0.3 * sign })
        };
        let sides: Vec<_> = read.iter().enumerate().map(&mut side).collect();
        builder.gate(Op::And, sides)
    };
    let clauses: Vec<_> =
        (0..1_usize << read.len()).filter(|lows| lows.count_ones() % 2 == 0).map(&mut clause).collect();
    let root = builder.gate(Op::Or, clauses);
    // As after training, every input has some weight.
    let mut layers = builder.finish(root).compiled(inputs).unwrap().network.layers().to_vec();
    layers[0].weights.indexed_iter_mut().for_each(|((_, input), weight)| *weight += 1e-5 * (input % 7 + 1) as f64);
    Network::from_layers(layers).unwrap()
}

#[test]
fn a_compiled_circuit_has_the_same_labels() {
    let mut random = random(5);
    for seed in 0..40 {
        let mut builder = CircuitBuilder::default();
        let mut wires: Vec<_> = rows(seed, 7, 4)
            .into_iter()
            .map(|row| builder.new_atom(Atom { weights: row[1..].into(), bias: row[0] }))
            .collect();
        while wires.len() > 1 {
            let inputs = wires.split_off(wires.len().saturating_sub(2 + random.below(3)));
            wires.insert(random.below(wires.len() + 1), builder.gate([Op::And, Op::Or][random.below(2)], inputs));
        }
        let circuit = builder.finish(wires[0]);
        let network = circuit.compiled(3).unwrap().network;
        assert!(rows(seed + 100, 300, 3).iter().all(|row| network.label(row) == circuit.label(row)), "{seed}");
    }
}
