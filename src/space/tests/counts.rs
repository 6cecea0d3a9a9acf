//! Σ and Σ₀ against brute force, against the path for two inputs, and under changes of the inputs' units.

use std::collections::BTreeSet;

use super::oracle::brute_force;
use super::*;
use crate::geometry::{self, Domain};
use crate::network::NeuronId;
use crate::regions::Boundary;
use crate::testing::{Analysed, case, random_problems};

fn as_bits(states: &States) -> BTreeSet<u64> {
    let layout = states.layout();
    let bits = |state| layout.neurons().enumerate().map(|(bit, n)| u64::from(layout.is_on(state, n)) << bit).sum();
    states.iter().map(bits).collect()
}

fn as_set(states: &States) -> BTreeSet<&[u64]> {
    states.iter().collect()
}

#[test]
fn enumeration_equals_brute_force_over_all_states() {
    let shapes: [&[i32]; 7] = [&[4, 3], &[7], &[3, 3, 2], &[6, 2], &[-2, 4, 3], &[2, -3, 4], &[]];
    let mut boundary_states = 0;
    for (seed, inputs) in (0..210).zip([3, 4, 5, 3, 1].into_iter().cycle()) {
        // Weights of size 1 or 2 make planes coincide, run parallel and meet in shared faces.
        let network = network(seed, inputs, shapes[seed as usize % 7], Some([1, 2, 6][seed as usize % 3]));
        for (extent, ends) in [(Extent::Space, None), (cube(inputs), Some([-2, 3]))] {
            let (census, truth) = (cut(&network, &extent).1.census, brute_force(&network, ends));
            assert_eq!(
                (census.regions, census.boundary.len()),
                (truth.regions, truth.boundary.len()),
                "{seed} {ends:?}"
            );
            assert_eq!(as_bits(&census.boundary), truth.boundary, "{seed} {ends:?}");
            boundary_states += truth.boundary.len();
        }
    }
    assert!(boundary_states > 3000, "{boundary_states}");
}

#[test]
fn two_inputs_give_what_the_planar_path_gives() {
    let names = ["theorem-2-fails", "algorithm-2-fails-on-box", "arch-i-data-iii", "arch-iii-data-iii", "always-false"];
    let odd = ["boundary-on-fold", "dead-and-twin-neurons", "flat-zero", "tiny-weights", "no-hidden-layer", "xor"];
    let cases = names.into_iter().chain(odd).flat_map(|name| {
        let (network, domain) = case(name);
        [geometry::Scope::Box, geometry::Scope::Plane]
            .map(|scope| (format!("{name} {scope:?}"), network.clone(), Domain { scope, ..domain }))
    });
    let mut repaired = 0;
    for (name, network, domain) in cases.chain(random_problems(40)) {
        let extent =
            if domain.scope == geometry::Scope::Box { Extent::Box(domain.bounds.into()) } else { Extent::Space };
        let (planar, finding) = (Analysed::new(&network, domain), find(&network, &extent, Form::Paper));
        let (census, paper) = (finding.census.as_ref().unwrap(), planar.paper());
        assert_eq!(census.regions, planar.regions.len(), "{name}");
        assert_eq!(as_set(&census.boundary), as_set(&planar.regions.boundary_states()), "{name}");
        let Origin::Paper { raw_leaves, repairs } = finding.origin else { panic!("{name}") };
        assert_eq!((raw_leaves, repairs > 0), (paper.raw_leaves, paper.repairs > 0), "{name}");
        repaired += usize::from(repairs > 0);
        let minimal = find(&network, &extent, Form::Minimal);
        // One wall of this case is so small that both verifiers accept a circuit without it.
        let spare = usize::from(name == "arch-iii-data-iii Plane");
        let (atoms, fewest) = (minimal.circuit().size().atoms + spare, planar.minimal().circuit().size().atoms);
        // Where N touches 0 without crossing it, a wall can have False on both sides, and still be used.
        assert!(atoms == fewest || atoms > fewest && !Boundary::of(&planar.regions).is_generic(), "{name}");
        for finding in [finding, minimal] {
            assert!(planar.check(finding.circuit().clone()).is_exact(), "{name}");
        }
    }
    assert!(repaired >= 2);
}

#[test]
fn units_and_offsets_of_the_inputs_change_nothing() {
    let (scales, offsets) = ([1e-4, 1.0, 3e3, 7e6], [5e-3, -40.0, 1e5, 0.0]);
    for seed in 0..20 {
        let plain = network(seed, 4, [&[6, 4][..], &[-3, 6, 4]][seed as usize % 2], None);
        let mut layers = plain.layers().to_vec();
        for (neuron, axis) in (0..layers[0].width()).flat_map(|neuron| (0..4).map(move |axis| (neuron, axis))) {
            layers[0].weights[(neuron, axis)] /= scales[axis];
            layers[0].bias[neuron] -= layers[0].weights[(neuron, axis)] * offsets[axis];
        }
        let scaled = Network::new(layers).unwrap();
        let [min, max] = [-2.0, 3.0].map(|end| (0..4).map(|axis| end * scales[axis] + offsets[axis]).collect());
        let cuboid = Extent::Box(Cuboid::new(min, max).unwrap());
        for (before, after) in [(&Extent::Space, &Extent::Space), (&cube(4), &cuboid)] {
            let (census, finding) = (cut(&plain, before).1.census, find(&scaled, after, Form::Paper));
            let found = finding.census.as_ref().unwrap();
            assert_eq!((found.regions, as_set(&found.boundary)), (census.regions, as_set(&census.boundary)), "{seed}");
            assert_eq!(finding.rank, Some(4 - seed as usize % 2));
            assert_eq!(mislabelled(finding.circuit(), &scaled, &points(4, &cuboid, 500)), 0, "{seed}");
        }
    }
}

#[test]
fn neurons_that_are_nearly_parallel_or_nearly_dead_still_count() {
    for (seed, gap) in (0..24).zip([1e-4, 1e-7, 1e-10].into_iter().cycle()) {
        let width = [4, 6][seed as usize % 2];
        let mut layers = network(seed, 4, &[width, 4], None).layers().to_vec();
        for axis in 0..4 {
            let weights = &mut layers[0].weights;
            weights[(1, axis)] = weights[(0, axis)] + gap * weights[(1, axis)];
            weights[(2, axis)] *= gap;
        }
        let network = Network::new(layers).unwrap();
        for extent in [Extent::Space, cube(4)] {
            let finding = find(&network, &extent, Form::Paper);
            assert_eq!((finding.rank, finding.verdict()), (Some(4), Verdict::Verified), "{seed}");
            assert_eq!(mislabelled(finding.circuit(), &network, &points(4, &extent, 600)), 0, "{seed}");
        }
    }
}

#[test]
fn a_first_layer_that_ignores_its_input_has_one_region() {
    let dead = (0..2).fold(network(1, 9, &[2, 3], None), |network, n| network.with_neuron_off(NeuronId::new(0, n)));
    for (extent, form) in [(Extent::Space, Form::Paper), (cube(9), Form::Minimal), (cube(9), Form::Grid(4))] {
        let finding = find(&dead, &extent, form);
        assert_eq!((finding.rank, finding.census.as_ref().unwrap().regions), (Some(0), 1));
        assert_eq!(*finding.circuit(), Circuit::constant(dead.label(&[0.0; 9])));
    }
}
