use super::*;
use crate::analysis::short::tests::{agreement, parity, planted, rows};
use crate::analysis::tests::network;
use crate::base::job::finish;
use crate::circuit::{Atom, Circuit};
use crate::network::{Activation, NetworkPlan};

fn task(network: &Network, atoms: usize) -> RuleTask<'_> {
    let number = |input| RuleColumn { inputs: input..input + 1, kind: RuleColumnKind::Number(None), is_offered: true };
    RuleTask { network, columns: (0..network.inputs()).map(number).collect(), atoms, terms: 3, aim: Aim::Both, seed: 1 }
}

fn path(task: &RuleTask, rows: &[Vec<f64>]) -> RulePath {
    let rows: Vec<_> = rows.iter().map(|row| (&row[..], task.network.class(row))).collect();
    let examples = finish(RuleExamples::draw(task, &rows));
    let RuleCandidates { rules, recurrence } = finish(RuleCandidates::fit(task, &examples, &Progress::default()));
    let (rules, usual) = finish(examples.choose(rules, task.aim, 0.005));
    RulePath { rules, usual, recurrence }
}

fn usual(task: &RuleTask, rows: &[Vec<f64>]) -> ShortCircuit {
    let mut path = path(task, rows);
    path.rules.swap_remove(path.usual)
}

/// For each atom, its inputs.
fn inputs_read(rule: &ShortCircuit) -> Vec<Vec<usize>> {
    let read = |atom: &Atom| (0..atom.weights.len()).filter(|&input| atom.weights[input] != 0.0).collect();
    let mut inputs: Vec<_> = rule.cases.iter().flat_map(|case| case.circuit.atoms()).map(read).collect();
    inputs.sort();
    inputs
}

#[test]
fn a_planted_circuit_is_found_with_its_own_columns_in_any_units_and_only_those_recur() {
    for (scale, offset) in [(1.0, 0.0), (86_400.0, 1.7e9), (1e-9, 0.0)] {
        let in_units = |atom: &Atom| Atom {
            weights: atom.weights.iter().map(|weight| weight / scale).collect(),
            bias: atom.bias - atom.weights.iter().sum::<f64>() * offset / scale,
        };
        let network = planted().with_atoms(in_units).compiled(10).unwrap().network;
        let scaled = |row: Vec<f64>| row.iter().map(|value| value * scale + offset).collect();
        let [fitting, fresh] = [1, 2].map(|seed| rows(seed, 1000, 10).into_iter().map(scaled).collect::<Vec<_>>());
        let RulePath { rules, usual, recurrence } = path(&task(&network, 4), &fitting);
        assert_eq!(inputs_read(&rules[usual]), [vec![0], vec![3, 5], vec![7]], "{scale}");
        assert!(agreement(&rules[usual], &network, &fresh) > 0.99, "{scale}");
        assert_eq!((0..10).filter(|&input| recurrence[input] > REFITS / 2).collect::<Vec<_>>(), [0, 3, 5, 7]);
    }
}

#[test]
fn the_path_keeps_to_its_sizes_and_depends_on_its_seed_alone() {
    for seed in 0..3 {
        let network = network(seed, 6, &[12, 8], None);
        let task = RuleTask { terms: 2, seed, ..task(&network, 3) };
        let found = path(&task, &rows(seed, 200, 6));
        assert!(found.rules.is_sorted_by(|smaller, larger| smaller.atoms() < larger.atoms() && larger.atoms() <= 3));
        for atom in found.rules.iter().flat_map(|rule| rule.cases[0].circuit.atoms()) {
            assert!((1..=2).contains(&atom.weights.iter().filter(|weight| **weight != 0.0).count()));
            assert!(atom.weights.iter().chain([&atom.bias]).all(|number| number.to_string().len() <= 8), "{atom:?}");
        }
        assert!(found.rules.iter().all(|rule| (rule.cases.len(), rule.cases[0].class, rule.otherwise) == (1, 1, 0)));
        assert_eq!(found, path(&task, &rows(seed, 200, 6)));
    }
}

#[test]
fn a_network_of_one_class_or_rows_that_do_not_vary_give_a_constant() {
    let constant = |class| [ShortCircuit { cases: Vec::new(), otherwise: class }];
    let always = Circuit::constant(true).compiled(3).unwrap().network;
    assert_eq!(path(&task(&always, 12), &rows(1, 8, 3)).rules, constant(1));
    let planted = planted().compiled(10).unwrap().network;
    assert_eq!(path(&task(&planted, 12), &vec![vec![0.0; 10]; 20]).rules, constant(0));
}

#[test]
fn a_rare_class_gets_its_case_unless_only_plain_agreement_is_asked_for() {
    // The third output wins where x1 is over 2.75, on three rows in a thousand.
    let outputs = [1.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 100.0, -275.0];
    let network =
        Network::from_parameters(&NetworkPlan { inputs: 2, layers: vec![(3, Activation::Linear)] }, &outputs).unwrap();
    let rule = |aim| usual(&RuleTask { aim, ..task(&network, 12) }, &rows(1, 3000, 2));
    assert_eq!([Aim::Both, Aim::Balanced, Aim::Plain].map(|aim| rule(aim).classes().len()), [3, 3, 2]);
    let rare: Vec<Vec<f64>> = rows(2, 100_000, 2).into_iter().filter(|row| network.class(row) == 2).collect();
    assert!(rare.len() > 100 && agreement(&rule(Aim::Both), &network, &rare) > 0.9);
}

#[test]
fn a_column_that_is_not_offered_is_not_read() {
    let network = planted().compiled(10).unwrap().network;
    let mut task = task(&network, 4);
    task.columns[7].is_offered = false;
    let found = path(&task, &rows(1, 500, 10));
    assert!(found.rules.iter().all(|rule| rule.atoms() > 0 && !inputs_read(rule).concat().contains(&7)));
}

#[test]
fn of_very_many_inputs_those_that_matter_are_kept() {
    let wide =
        planted().with_atoms(|atom| Atom { weights: [vec![0.0; 190], atom.weights.clone()].concat(), ..atom.clone() });
    let network = wide.compiled(200).unwrap().network;
    assert!(agreement(&usual(&task(&network, 3), &rows(3, 600, 200)), &network, &rows(4, 1000, 200)) > 0.98);
}

#[test]
fn inputs_that_matter_only_together_are_found() {
    for (seed, (inputs, read, atoms)) in
        (0..).zip([(50, &[7, 31][..], 4), (200, &[150, 199], 4), (80, &[3, 70, 79], 10)])
    {
        let network = parity(inputs, read);
        let rule = usual(&RuleTask { seed, ..task(&network, atoms) }, &rows(seed, 400, inputs));
        let mut used = inputs_read(&rule).concat();
        used.dedup();
        assert_eq!(used, read);
        assert!(agreement(&rule, &network, &rows(9, 1000, inputs)) > 0.98, "{read:?}");
    }
}

#[test]
fn a_region_of_ties_goes_to_the_first_output_or_to_true() {
    // Both hidden neurons are off, and every output is 0, where x0 is between −0.5 and 0.5.
    let hidden = [1.0, 0.0, -0.5, -1.0, 0.0, -0.5];
    for (last, class) in [(&[1.0, 0.0, 0.0, 0.0, 1.0, 0.0][..], 0), (&[-1.0, 1.0, 0.0], 1)] {
        let layers = vec![(2, Activation::Relu), (last.len() / 3, Activation::Linear)];
        let network = Network::from_parameters(&NetworkPlan { inputs: 2, layers }, &[&hidden, last].concat()).unwrap();
        let rule = usual(&task(&network, 2), &rows(1, 300, 2));
        assert_eq!([-0.4, 0.0, 0.4].map(|value| rule.class(&[value, 0.0])), [class; 3]);
    }
}
