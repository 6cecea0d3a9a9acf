//! The pruned search against the full one, and against sampling.

use super::*;
use crate::analysis::tests::{cube, network};
use crate::analysis::{Analysis, Extent, Form, Rigour};
use crate::base::geometry::Scope;
use crate::base::job::{Budget, Limit, finish};
use crate::base::progress::Progress;
use crate::network::{Conditions, Cuboid, Network};
use crate::testing::random;

fn around_origin(inputs: usize, radius: f64) -> Cuboid {
    Cuboid { min: vec![0.2 - radius; inputs], max: vec![0.2 + radius; inputs] }
}

fn samples(cuboid: &Cuboid, count: usize) -> Vec<Vec<f64>> {
    let mut random = random(5);
    (0..count).map(|_| cuboid.ranges().iter().map(|&[low, high]| random.between(low, high)).collect()).collect()
}

fn witness(network: &Network, cuboid: &Cuboid) -> Result<Option<Vec<f64>>, Limit> {
    finish(find_witness(&Conditions::of_label(network), cuboid, Rigour::Careful, &Budget::PAGE, &Progress::default()))
}

fn true_set(conditions: &Conditions, cuboid: &Cuboid, rigour: Rigour) -> Result<TrueSet, Limit> {
    finish(TrueSet::of(conditions, cuboid, rigour, &Budget::PAGE, &Progress::default()))
}

fn raised(network: &Network, amount: f64) -> Network {
    let mut parameters = network.parameters();
    *parameters.last_mut().unwrap() += amount;
    Network::from_parameters(&network.plan(), &parameters).unwrap()
}

#[test]
fn the_pruned_search_finds_the_same_boundary_states_as_the_full_one() {
    let (mut states, mut kept, mut all) = (0, 0, 0);
    for seed in 0..60 {
        let inputs = [1, 2, 3, 4, 9][seed as usize % 5];
        let widths: &[i32] = [&[5, 6, 5][..], &[4, -3, 7], &[-3, 8, 4, 4]][seed as usize % 3];
        let network = network(seed, inputs, widths, (seed % 4 == 0).then_some(2));
        let Extent::Box(cuboid) = cube(inputs) else { unreachable!() };
        for rigour in [Rigour::Careful, Rigour::Proof] {
            let full = finish(Analysis::in_space(&network, &cube(inputs), rigour, &Budget::BATCH)).unwrap();
            let label = Conditions::of_label(&network);
            let mut pruned =
                finish(Analysis::pruned(&label, &cuboid, rigour, &Budget::BATCH, &Progress::default())).unwrap();
            let counts = full.overview().counts.as_ref().unwrap();
            assert!(pruned.overview().counts.is_none());
            assert!(pruned.overview().boundary().unwrap().is_same_set(&counts.boundary), "{seed} {rigour:?}");
            states += counts.boundary.len();
            kept += pruned.fast.counts().regions;
            all += counts.regions;
            pruned.budget_mut().leaves = 0;
            let finding = finish(pruned.find(Form::Minimal)).unwrap();
            assert!(finding.is_exact() && (finding.is_proven() || rigour != Rigour::Proof), "{seed}");
            assert!(samples(&cuboid, 200).iter().all(|input| finding.circuit().label(input) == network.label(input)));
        }
    }
    assert!(states > 1000 && 3 * kept < 2 * all, "{states} {kept} {all}");
}

#[test]
fn a_peak_that_barely_passes_zero_is_found_and_one_that_barely_misses_is_ruled_out() {
    for seed in 0..24 {
        let inputs = 1 + seed as usize % 4;
        let network = network(seed, inputs, &[7, 6, 5], None);
        let Extent::Box(cuboid) = cube(inputs) else { unreachable!() };
        let regions = Analysis::new(&network, &cube(inputs)).unwrap().regions().unwrap();
        let corners = regions.iter().flat_map(|region| &region.vertices);
        let peak = corners.map(|corner| network.output(corner)).fold(f64::MIN, f64::max);
        let passing = raised(&network, 1e-10 - peak);
        let found = witness(&passing, &cuboid).unwrap().unwrap();
        assert!(passing.label(&found) && cuboid.nearest_to(&found) == found, "{seed}");
        assert_eq!(witness(&raised(&network, -1e-10 - peak), &cuboid), Ok(None), "{seed}");
    }
}

#[test]
fn a_spike_that_is_thinner_than_every_tolerance_is_not_ruled_out() {
    // 1e15·relu(x − 1 + 2⁻⁴⁸) − 1 passes 0 only in the last 16 numbers below 1.
    let plan = network(0, 1, &[1], None).plan();
    let spike = Network::from_parameters(&plan, &[1.0, 1.0 / (1_u64 << 48) as f64 - 1.0, 1e15, -1.0]).unwrap();
    let budget = &Budget::PAGE;
    let cuboid = Cuboid { min: vec![-5.0], max: vec![1.0] };
    let set =
        finish(TrueSet::of(&Conditions::of_label(&spike), &cuboid, Rigour::Careful, budget, &Progress::default()));
    assert_eq!(set.unwrap().finding.circuit().size().atoms, 1);
    assert!(spike.label(&witness(&spike, &cuboid).unwrap().unwrap()));
}

#[test]
fn the_set_of_an_or_of_ands_has_the_sampled_share_with_an_input_held() {
    for seed in 0..6 {
        let base = Conditions::of_label(&network(seed, 4, &[6, 5], None));
        let mut random = random(seed);
        let mut row = || (0..6).map(|_| random.normal()).collect::<Vec<f64>>();
        let clauses = vec![vec![row(), row(), row()], vec![base.clauses[0][0].clone()], vec![row(), row()]];
        let conditions = Conditions { clauses, ..base };
        let holds = |input: &[f64]| {
            let sum_holds = |row: &Vec<f64>| {
                Conditions { clauses: vec![vec![row.clone()]], ..conditions.clone() }.margin().unwrap().label(input)
            };
            conditions.clauses.iter().any(|clause| clause.iter().all(sum_holds))
        };
        let cuboid = Cuboid { min: vec![-1.0, 0.3, -2.0, -1.0], max: vec![1.0, 0.3, 1.0, 2.0] };
        let set = true_set(&conditions, &cuboid, Rigour::Proof).unwrap();
        let points = samples(&cuboid, 3000);
        assert!(
            set.finding.is_proven() && points.iter().all(|input| set.finding.circuit().label(input) == holds(input))
        );
        let sampled = points.iter().filter(|input| holds(input)).count() as f64 / 3000.0;
        assert!((set.share.unwrap() - sampled).abs() < 0.03, "{seed}");
        assert!(set.middle.is_none_or(|middle| holds(&middle)));
    }
}

#[test]
fn a_network_of_any_rank_has_an_exact_circuit_in_a_small_enough_box() {
    let mut atoms = 0;
    for seed in 0..8 {
        let network = network(seed, 20, &[24, 12], None);
        let label = Conditions::of_label(&network);
        assert_eq!(true_set(&label, &around_origin(20, 2.0), Rigour::Careful).err(), Some(Limit::Switching));
        let near = Neighbourhood { centre: vec![0.2; 20], scales: vec![4.0; 20], bounds: around_origin(20, 2.0) };
        let (radius, finding) = finish(near.circuit(&label, &Budget::PAGE)).unwrap();
        assert!(finding.is_exact() && !finding.is_proven() && finding.scope() == Scope::Cover);
        let points = samples(&near.within(radius), 2000);
        assert!(points.iter().all(|input| finding.circuit().label(input) == network.label(input)), "{seed}");
        atoms += finding.circuit().size().atoms;
    }
    assert!(atoms > 16, "{atoms}");
}

#[test]
fn the_nearest_witness_lies_just_outside_the_certain_box() {
    for (seed, inputs) in (0..8).zip([2, 3, 4, 12].into_iter().cycle()) {
        let network = raised(&network(seed, inputs, &[10, 8], None), -1.0);
        let bounds = around_origin(inputs, 3.0);
        let near = Neighbourhood { centre: vec![0.2; inputs], scales: vec![6.0; inputs], bounds };
        let NearestInput { certain, witness, is_tight } =
            finish(near.nearest(&Conditions::of_label(&network), &Budget::PAGE));
        assert!(certain > 0.0 && (is_tight || inputs > 6), "{seed}");
        assert!(samples(&near.within(certain), 2000).iter().all(|input| !network.label(input)));
        assert!(witness.is_none_or(|witness| network.label(&witness) && near.distance(&witness) > certain));
    }
}

#[test]
fn past_its_budget_a_search_says_how_much_it_settled() {
    let network = network(1, 4, &[20, 20, 20], None);
    let cuboid = around_origin(4, 1.0);
    let peak = samples(&cuboid, 5000).iter().map(|input| network.output(input)).fold(f64::MIN, f64::max);
    let label = Conditions::of_label(&raised(&network, -2.0 * peak - 20.0));
    let settled = Progress::default();
    let within =
        |checks| finish(find_witness(&label, &cuboid, Rigour::Careful, &Budget { checks, ..Budget::PAGE }, &settled));
    let mut shares = Vec::new();
    let mut checks = 100_000;
    while within(checks) == Err(Limit::Search) {
        shares.push(settled.get());
        checks *= 2;
    }
    assert_eq!((within(checks), settled.get()), (Ok(None), 1.0));
    assert!(shares.is_sorted() && shares.iter().any(|share| (0.01..0.99).contains(share)), "{shares:?}");
}
