use super::*;
use crate::analysis::tests::network;
use crate::base::job::finish;
use crate::circuit::{Atom, CircuitBuilder, Op};
use crate::network::{Activation, NetworkPlan};
use crate::testing::random;

fn rows(seed: u32, count: usize, inputs: usize) -> Vec<Vec<f64>> {
    let mut random = random(seed);
    (0..count).map(|_| (0..inputs).map(|_| random.normal()).collect()).collect()
}

fn path(network: &Network, rows: &[Vec<f64>], options: &ShortOptions) -> ShortPath {
    let rows: Vec<&[f64]> = rows.iter().map(Vec::as_slice).collect();
    finish(ShortPath::fit(network, &rows, &[], options, &Progress::default()))
}

fn agreement(short: &ShortCircuit, network: &Network, rows: &[Vec<f64>]) -> f64 {
    short.score(rows.iter().map(|row| (&row[..], network.class(row))))
}

/// (x0 ≥ 0.3 AND x3 − x5 ≥ 0) OR x7 ≤ −1, of ten inputs.
fn planted() -> Circuit {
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
fn a_planted_circuit_is_found_with_its_own_features_in_any_units() {
    for (scale, offset) in [(1.0, 0.0), (86_400.0, 1.7e9), (1e-9, 0.0)] {
        let in_units = |atom: &Atom| Atom {
            weights: atom.weights.iter().map(|weight| weight / scale).collect(),
            bias: atom.bias - atom.weights.iter().sum::<f64>() * offset / scale,
        };
        let network = planted().with_atoms(in_units).compiled(10).unwrap().network;
        let [fitting, fresh] = [1, 2].map(|seed| {
            rows(seed, 1000, 10)
                .iter()
                .map(|row| row.iter().map(|value| value * scale + offset).collect())
                .collect::<Vec<_>>()
        });
        let path = path(&network, &fitting, &ShortOptions { atoms: 4, ..ShortOptions::default() });
        let usual = &path.stops[path.usual];
        let used = |atom: &Atom| (0..10).filter(|&input| atom.weights[input] != 0.0).collect::<Vec<_>>();
        let mut features: Vec<_> = usual.cases[0].circuit.atoms().map(used).collect();
        features.sort();
        assert_eq!(features, [vec![0], vec![3, 5], vec![7]], "{scale}");
        assert!(agreement(usual, &network, &fresh) > 0.99, "{scale}");
    }
}

#[test]
fn the_path_keeps_to_its_sizes_and_depends_on_its_seed_alone() {
    for seed in 0..4 {
        let network = network(seed, 6, &[12, 8], None);
        let options = ShortOptions { atoms: 3, terms: 2, seed, slack: 0.01 };
        let found = path(&network, &rows(seed, 200, 6), &options);
        assert_eq!(found.stops.iter().map(ShortCircuit::atoms).collect::<Vec<_>>(), [1, 2, 3]);
        for atom in found.stops.iter().flat_map(|stop| stop.cases[0].circuit.atoms()) {
            assert!((1..=2).contains(&atom.weights.iter().filter(|weight| **weight != 0.0).count()));
            assert!(atom.weights.iter().chain([&atom.bias]).all(|number| number.to_string().len() <= 10), "{atom:?}");
        }
        assert!(found.stops.iter().all(|stop| (stop.cases[0].class, stop.otherwise) == (1, 0)));
        assert_eq!(found, path(&network, &rows(seed, 200, 6), &options));
    }
}

#[test]
fn a_network_of_one_class_or_rows_that_do_not_vary_give_a_constant() {
    let always = Circuit::constant(true).compiled(3).unwrap().network;
    let constant = |class| ShortPath { stops: vec![ShortCircuit { cases: Vec::new(), otherwise: class }], usual: 0 };
    assert_eq!(path(&always, &rows(1, LEAST_ROWS, 3), &ShortOptions::default()), constant(1));
    let same = vec![vec![0.0; 10]; 20];
    assert_eq!(path(&planted().compiled(10).unwrap().network, &same, &ShortOptions::default()), constant(0));
}

#[test]
fn of_very_many_inputs_those_that_matter_are_kept() {
    let wide =
        planted().with_atoms(|atom| Atom { weights: [vec![0.0; 190], atom.weights.clone()].concat(), ..atom.clone() });
    let network = wide.compiled(200).unwrap().network;
    let found = path(&network, &rows(3, 600, 200), &ShortOptions { atoms: 3, ..ShortOptions::default() });
    assert!(agreement(&found.stops[found.usual], &network, &rows(4, 1000, 200)) > 0.98);
}

/// True where an even number of some inputs are below 0.3.
fn parity(inputs: usize, read: &[usize]) -> Network {
    let mut builder = CircuitBuilder::default();
    let mut clause = |lows: usize| {
        let mut side = |(place, &input): (usize, &usize)| {
            let sign = if lows >> place & 1 == 1 { -1.0 } else { 1.0 };
            let weights = (0..inputs).map(|own| if own == input { sign } else { 0.0 }).collect();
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
fn inputs_that_matter_only_together_are_found() {
    for (seed, (inputs, read, atoms)) in
        (0..).zip([(50, &[7, 31][..], 4), (200, &[150, 199], 4), (80, &[3, 70, 79], 10)])
    {
        let network = parity(inputs, read);
        let found = path(&network, &rows(seed, 400, inputs), &ShortOptions { atoms, seed, ..ShortOptions::default() });
        let usual = &found.stops[found.usual];
        let is_used = |input: &usize| usual.cases[0].circuit.atoms().any(|atom| atom.weights[*input] != 0.0);
        assert_eq!((0..inputs).filter(is_used).collect::<Vec<_>>(), read);
        assert!(agreement(usual, &network, &rows(9, 1000, inputs)) > 0.98, "{read:?}");
    }
}

#[test]
fn a_region_of_ties_goes_to_the_first_output_or_to_true() {
    // Both hidden neurons are off, and every output is 0, where x0 is between −0.5 and 0.5.
    let hidden = [1.0, 0.0, -0.5, -1.0, 0.0, -0.5];
    for (last, class) in [(&[1.0, 0.0, 0.0, 0.0, 1.0, 0.0][..], 0), (&[-1.0, 1.0, 0.0], 1)] {
        let layers = vec![(2, Activation::Relu), (last.len() / 3, Activation::Linear)];
        let network = Network::from_parameters(&NetworkPlan { inputs: 2, layers }, &[&hidden, last].concat()).unwrap();
        let found = path(&network, &rows(1, 300, 2), &ShortOptions { atoms: 2, ..ShortOptions::default() });
        let classes = [-0.4, 0.0, 0.4].map(|value| found.stops[found.usual].class(&[value, 0.0]));
        assert_eq!(classes, [class; 3]);
    }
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
