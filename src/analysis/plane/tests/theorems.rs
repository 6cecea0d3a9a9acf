//! The paper's statements, checked with its net operand P written straight from its definition.

use std::collections::BTreeMap;

use crate::base::geometry::{PlaneDomain, Point, Scope, Vertex};
use crate::base::job::finish;
use crate::network::Network;
use crate::testing::{Analysed, BOX, WeightKind, case, random, random_network, random_points, random_problems};

/// P at `layer`. Negative weights swap the roles of μ and τ below them. A state has one word a layer.
fn operand(network: &Network, layer: usize, mu: &[u64], tau: &[u64], x: Point) -> Vec<f64> {
    let sums = &network.layers()[layer];
    let Some(below) = layer.checked_sub(1) else {
        return (0..sums.width()).map(|neuron| sums.sum(neuron, &x)).collect();
    };
    let high = operand(network, below, mu, tau, x);
    let low = operand(network, below, tau, mu, x);
    let term = |(input, &weight): (usize, &f64)| {
        let (bits, values) = if weight > 0.0 { (mu[below], &high) } else { (tau[below], &low) };
        weight * (bits >> input & 1) as f64 * values[input]
    };
    (0..sums.width())
        .map(|neuron| sums.bias[neuron] + sums.row(neuron).iter().enumerate().map(term).sum::<f64>())
        .collect()
}

fn net_operand(network: &Network, mu: &[u64], tau: &[u64], x: Point) -> f64 {
    operand(network, network.hidden().len(), mu, tau, x)[0]
}

/// Equations 1 and 3: max over μ and min over τ, layer by layer from the last, among the states that still fit.
fn max_min(network: &Network, depth: usize, mus: &[&[u64]], taus: &[&[u64]], x: Point) -> f64 {
    let Some(layer) = depth.checked_sub(1) else { return net_operand(network, mus[0], taus[0], x) };
    let inner = |mus: &Vec<&[u64]>| {
        grouped(taus, layer).iter().map(|taus| max_min(network, layer, mus, taus, x)).fold(f64::INFINITY, f64::min)
    };
    grouped(mus, layer).iter().map(inner).fold(f64::NEG_INFINITY, f64::max)
}

fn grouped<'a>(states: &[&'a [u64]], layer: usize) -> Vec<Vec<&'a [u64]>> {
    let mut groups = BTreeMap::<u64, Vec<&[u64]>>::new();
    states.iter().for_each(|state| groups.entry(state[layer]).or_default().push(state));
    groups.into_values().collect()
}

#[test]
fn lemma_1_the_own_state_is_a_saddle_point() {
    for (name, network, domain) in random_problems(40) {
        let layout = crate::network::StateLayout::new(network.hidden_widths());
        let mut random = random(7);
        for x in random_points(&PlaneDomain::boxed(domain.bounds), 30) {
            let (state, output) = network.state(&layout, &x);
            let other: Vec<u64> = state.iter().map(|_| random.below(256) as u64).collect();
            assert!((net_operand(&network, &state, &state, x) - output).abs() < 1e-9, "{name}");
            assert!(net_operand(&network, &other, &state, x) <= output + 1e-9, "{name}");
            assert!(net_operand(&network, &state, &other, x) >= output - 1e-9, "{name}");
        }
    }
}

#[test]
fn theorem_1_by_brute_force_over_all_binary_vectors() {
    for seed in 0..30 {
        let network = random_network(
            seed,
            if seed % 2 == 0 { WeightKind::Real } else { WeightKind::SmallIntegers },
            3,
            2 + seed as usize % 2,
        );
        let every = network.hidden_widths().iter().fold(vec![vec![]], |states: Vec<Vec<u64>>, width| {
            states.iter().flat_map(|state| (0..1 << width).map(move |bits| [&state[..], &[bits]].concat())).collect()
        });
        let every: Vec<&[u64]> = every.iter().map(Vec::as_slice).collect();
        for x in random_points(&PlaneDomain::boxed(BOX), 3) {
            assert!(
                (max_min(&network, every[0].len(), &every, &every, x) - network.output(&x)).abs() < 1e-9,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn the_numeric_tree_equals_the_network() {
    let trained = case("arch-i-data-iii");
    for (name, network, domain) in random_problems(50).chain([("trained".to_owned(), trained.0, trained.1)]) {
        let analysed = Analysed::new(&network, domain);
        let points = random_points(&domain, 100);
        let tree = finish(analysed.tree(&analysed.regions.states, usize::MAX)).unwrap();
        for (point, value) in points.iter().zip(finish(tree.values(&points, |line, &point| line.at(Vertex::at(point)))))
        {
            assert!((value - network.output(point)).abs() < 1e-9 * (1.0 + value.abs()), "{name}");
        }
    }
}

#[test]
fn theorem_2_fails_on_the_counterexample_and_the_repair_mends_it() {
    let (network, domain) = case("theorem-2-fails");
    let witness = [0.2, 0.0];
    let analysed = Analysed::new(&network, PlaneDomain { scope: Scope::Plane, ..domain });
    let boundary = analysed.regions.boundary_states();
    let states: Vec<&[u64]> = boundary.iter().collect();
    assert_eq!(states.len(), 28);
    assert!((network.output(&witness) - 0.490_188_924).abs() < 1e-9);
    assert!((max_min(&network, 3, &states, &states, witness) + 0.191_267_776).abs() < 1e-9);

    let tree = finish(analysed.tree(&boundary, usize::MAX)).unwrap();
    assert!(finish(tree.values(&[witness], |line, &point| line.at(Vertex::at(point))))[0] < 0.0);
    assert!(!super::PlaneBuilder::new(&analysed.regions.domain).finish_tree(&tree).label(&witness));
    let repaired = analysed.paper();
    assert!(crate::testing::leaves_and_repairs(&repaired.finding).1 > 0 && repaired.circuit().label(&witness));
}
