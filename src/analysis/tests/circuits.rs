//! Circuits and regions against the network itself.

use super::*;

const SHAPES: [(usize, &[i32]); 9] = [
    (1, &[5, 5]),
    (3, &[5, 4, 4]),
    (4, &[6, 5]),
    (5, &[5, 3]),
    (6, &[6, 2]),
    (30, &[-3, 5, 4]),
    (12, &[4, 4, 3]),
    (2, &[6, 5, 4]),
    (2, &[-3, 7]),
];

/// Each shape with real weights and with small whole ones, in a box and on the whole space.
fn problems(seeds: u32) -> impl Iterator<Item = (u32, Network, Extent)> {
    (0..seeds).flat_map(|seed| {
        let (inputs, widths) = SHAPES[seed as usize / 3 % SHAPES.len()];
        let network = network(seed, inputs, widths, [None, Some(1), Some(2)][seed as usize % 3]);
        [Extent::Space, cube(inputs)].map(|extent| (seed, network.clone(), extent))
    })
}

#[test]
fn circuits_give_the_label_on_seeded_points() {
    for (seed, network, extent) in problems(81) {
        // Where N is flat at 0, a forward pass gives rounding error.
        let is_clear = |input: &[f64]| !(1e-300..1e-8).contains(&network.output(input).abs());
        let mut sample = Sample::new(network.inputs());
        for (input, _) in points(network.inputs(), &extent, 400).iter().filter(|(input, _)| is_clear(input)) {
            sample.push(input, false);
        }
        for (analysis, scope) in every_engine(&network, &extent, &Budget::PAGE) {
            let mut analysis = analysis.unwrap();
            let [paper, minimal] = [Form::Paper, Form::Minimal].map(|form| analysis.circuit(form).unwrap());
            for finding in [&paper, &minimal] {
                assert_eq!((finding.scope(), finding.verdict()), (scope, Verdict::Verified), "{seed}");
                assert!(finding.is_proven() || analysis.rigour != Rigour::Proof, "{seed}");
                assert_eq!(mislabelled(finding.circuit(), &network, &sample), 0, "{seed} {scope:?}");
            }
            let atoms = minimal.circuit().size().atoms;
            assert!(atoms <= paper.circuit().size().atoms.min(counts(&analysis).boundary.len()), "{seed}");
        }
    }
}

#[test]
fn each_listed_region_holds_the_networks_own_map() {
    for (seed, network, extent) in problems(27) {
        for (analysis, scope) in every_engine(&network, &extent, &Budget::PAGE) {
            let analysis = analysis.unwrap();
            let regions = analysis.regions().unwrap();
            let on_boundary = regions.iter().filter(|region| region.is_on_boundary).count();
            assert_eq!((regions.len(), on_boundary), (counts(&analysis).regions, counts(&analysis).boundary.len()));
            let agrees = |region: &Region, input: &[f64]| {
                (region.map.value(input) - network.output(input)).abs() < 1e-8 * (1.0 + network.output(input).abs())
            };
            for region in &regions {
                assert_eq!(region.vertices.len() > network.inputs(), scope == Scope::Box, "{seed}");
                assert!(region.vertices.iter().all(|vertex| agrees(region, vertex)), "{seed} {scope:?}");
            }
            let folded = network.folded().unwrap();
            for (input, _) in points(network.inputs(), &cube(network.inputs()), 30).iter() {
                let mut state: Vec<Vec<bool>> = Vec::new();
                folded.trace(input, |_, sums| state.push(sums.iter().map(|&sum| sum >= -1e-12).collect()));
                state.pop();
                assert!(agrees(regions.iter().find(|region| region.state == state).unwrap(), input), "{seed}");
            }
        }
    }
}

#[test]
fn a_grid_of_two_points_a_side_is_found_to_differ() {
    for (analysis, _) in every_engine(&network(5, 2, &[8, 6], None), &cube(2), &Budget::PAGE) {
        let finding = finish(analysis.unwrap().find_with(Form::Grid, Some(2), &())).unwrap();
        assert_eq!(finding.verdict(), Verdict::Differs);
        assert!(matches!(finding.origin(), Origin::Grid { missed: 1.., .. }));
        assert!(!Claim::of(&finding).badge.contains("verified"));
    }
}

#[test]
fn budgets_and_misfits_are_named() {
    let network = network(5, 2, &[8, 6], None);
    for (analysis, _) in every_engine(&network, &cube(2), &Budget { regions: 3, ..Budget::PAGE }) {
        assert_eq!(analysis.err(), Some(Limit::Regions(3)));
    }
    for (analysis, _) in every_engine(&network, &cube(3), &Budget::PAGE) {
        assert_eq!(analysis.err(), Some(Limit::Mismatch));
    }
    for (analysis, _) in every_engine(&network, &cube(2), &Budget { leaves: 2, ..Budget::PAGE }) {
        let mut analysis = analysis.unwrap();
        assert_eq!(finish(analysis.find(Form::Paper)), Err(Limit::Leaves(2)));
        assert!(analysis.circuit(Form::Minimal).unwrap().is_exact());
    }
}

/// The exact engine's verifier shares nothing with the clauses' own check.
#[test]
fn a_minimal_circuit_without_the_tree_is_proven_as_it_is_and_has_no_more_atoms() {
    let budget = Budget { leaves: 0, ..Budget::BATCH };
    let wide = (0..12)
        .map(|seed| (seed, network(seed, 3, &[9, 6], None), [Extent::Space, cube(3)][seed as usize % 2].clone()));
    let mut proven = 0;
    for (seed, network, extent) in problems(81).chain(wide) {
        let mut quick = finish(Analysis::in_space(&network, &extent, Rigour::Quick, &budget)).unwrap();
        let proposal = finish(quick.fast.propose(Form::Minimal, None, &(), &budget)).unwrap();
        let circuit = proposal.finding().circuit();
        let sample = points(network.inputs(), &extent, 400);
        let is_clear = |input: &[f64]| !(1e-300..1e-8).contains(&network.output(input).abs());
        assert!(sample.iter().all(|(at, _)| !is_clear(at) || circuit.label(at) == network.label(at)), "{seed}");
        assert!(circuit.size().atoms <= counts(&quick).boundary.len());
        if quick.doubt == Doubt::None {
            let sources = finish(quick.fast.sources(&proposal)).unwrap();
            let exact =
                finish(ExactAnalysis::of(&network, &extent, quick.fast.pivots(), None, &Budget::BATCH)).unwrap();
            let finding = finish(exact.prove(proposal.finding(), &sources, &Budget::BATCH)).unwrap();
            assert!(finding.is_some_and(|own| own.is_proven() && own.circuit().size() == circuit.size()), "{seed}");
            proven += 1;
        }
    }
    assert!(proven > 35, "{proven}");
}

#[test]
fn counting_without_keeping_gives_the_same_states() {
    let wide = [Extent::Space, cube(4)].map(|extent| (0, network(3, 4, &[18], None), extent));
    for (seed, network, extent) in problems(27).chain(wide) {
        let (overview, _) = count_regions(&network, &extent, &Budget::BATCH).unwrap();
        let [counted, kept] = [overview.counts.unwrap(), in_space(&network, &extent).fast.counts()];
        assert!(counted.regions == kept.regions && counted.boundary.is_same_set(&kept.boundary), "{seed}");
    }
}
