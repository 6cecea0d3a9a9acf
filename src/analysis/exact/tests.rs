//! The exact engine against wrong circuits, its enclosures against whole numbers, and the comparison of two networks.

use super::*;
use crate::analysis::polytopes::{AffineMap, centre};
use crate::analysis::tests::{cube, network};
use crate::analysis::{Analysis, Rigour, Verdict};
use crate::base::geometry::{Bounds, PlaneDomain};
use crate::base::job::finish;
use crate::network::{Cuboid, NetworkFile};
use crate::testing::{Analysed, random};

fn parsed(layers: &str) -> Network {
    NetworkFile::parse(format!(r#"{{"layers": {layers}}}"#).as_bytes()).unwrap().network
}

fn exact(network: &Network, extent: &Extent) -> ExactAnalysis {
    finish(ExactAnalysis::of(network, extent, &[], None, &Budget::PAGE)).unwrap()
}

#[test]
fn an_atom_that_is_off_by_one_unit_in_its_last_place_is_rejected() {
    let mut tried = 0;
    for (seed, inputs) in (0..8).zip([2, 3, 1, 2].into_iter().cycle()) {
        let extent = if seed < 4 { Extent::Space } else { cube(inputs) };
        let mut analysis = exact(&network(seed, inputs, &[4, 3], None), &extent);
        let circuit = finish(analysis.minimal(&Budget::PAGE)).unwrap().check.circuit().clone();
        for victim in circuit.atoms() {
            for (place, step) in (0..victim.whole().len()).flat_map(|place| [(place, -1), (place, 1)]) {
                let mut whole = victim.whole().to_vec();
                assert!(bit_length(&whole) > 100, "far more digits than 64-bit numbers have");
                whole[place] += step;
                let nudged = ExactPlane::new(whole);
                let wrong = circuit.with_atoms(|atom| if atom == victim { &nudged } else { atom }.clone());
                let check = finish(SpaceCheck::against(&analysis.regions, wrong, &mut WorkBudget::new(u64::MAX)));
                let (point, label) = check.unwrap().faults().first().cloned().expect("a counterexample");
                assert_eq!(analysis.network.evaluate(&point).1, label, "{seed}");
                tried += 1;
            }
        }
    }
    assert!(tried > 200, "{tried}");
}

#[test]
fn enclosures_never_give_another_sign_than_whole_numbers() {
    let mut zeros = 0;
    for seed in 0..12 {
        let extent = if seed % 2 == 0 { Extent::Space } else { cube(3) };
        let analysis = exact(&network(seed, 3, &[4, 4, 3], [None, None, Some(2)][seed as usize % 3]), &extent);
        let regions = &analysis.regions;
        let points = || regions.vertices.iter().map(|vertex| &vertex.point);
        // Every enclosure is asked before the check itself narrows any.
        let values: Vec<Vec<f64>> =
            regions.walls.iter().map(|wall| wall.plane.values(points(), 0.0).collect()).collect();
        for (wall, values) in regions.walls.iter().zip(values) {
            for (point, value) in points().zip(values) {
                let sign = whole::sign(&whole::dot(wall.plane.whole().iter().zip(point.whole())));
                assert_eq!(value.partial_cmp(&0.0), sign.partial_cmp(&0.0), "{seed}");
                zeros += usize::from(sign == 0.0);
            }
        }
        for piece in &regions.pieces {
            assert_eq!(analysis.network.evaluate(&centre(regions.corners(piece))).1, piece.label, "{seed}");
        }
    }
    assert!(zeros > 1000, "{zeros}");
}

/// True in a strip that is 2·10⁻¹⁴ wide.
const THIN_STRIP: &str =
    r#"[{"weights": [[1, 0], [-1, 0]], "bias": [0, 0]}, {"weights": [[-1, -1]], "bias": [1e-14]}]"#;

#[test]
fn a_cell_that_the_fast_engine_misses_is_doubted_and_then_repaired() {
    let network = parsed(THIN_STRIP);
    let fast = Analysed::new(&network, PlaneDomain::boxed(Bounds::UNIT));
    assert_eq!((fast.minimal().circuit().size().atoms, fast.0.regions.doubt), (0, crate::analysis::Doubt::Thin));

    let mut analysis = Analysis::new(&network, &Extent::Box(Bounds::UNIT.into())).unwrap();
    for form in [Form::Minimal, Form::Paper] {
        let finding = analysis.circuit(form).unwrap();
        assert!(finding.is_proven() && finding.circuit().size().atoms == 2);
        assert_eq!([0.9e-14, -1.1e-14].map(|x| finding.circuit().label(&[x, 0.5])), [true, false]);
    }
}

#[test]
fn past_its_budget_a_doubt_is_reported_and_a_proof_is_refused() {
    let mut layers = network(3, 2, &[8, 8], None).layers().to_vec();
    layers.iter_mut().for_each(|layer| layer.bias.fill(0.0));
    let through_origin = Network::new(layers).unwrap();
    let tight = Budget { checks: 3000, ..Budget::PAGE };
    let start = |rigour| finish(Analysis::start(&through_origin, &cube(2), rigour, &tight));
    assert_eq!(finish(start(Rigour::Careful).unwrap().find(Form::Minimal)).unwrap().verdict(), Verdict::Unchecked);
    assert!(start(Rigour::Proof).is_err());
}

#[test]
fn a_line_along_which_the_output_only_touches_0_is_no_atom() {
    // N = max(−|x|, y − 1): it is 0 along x = 0, and True with area only above y = 1.
    let network = parsed(
        r#"[{"weights": [[1, 0], [-1, 0], [0, 1], [0, -1]], "bias": [0, 0, -1, 1]},
            {"weights": [[1, 1, 1, -1], [1, 1, 0, 0]], "bias": [0, 0]}, {"weights": [[1, -1]], "bias": [0]}]"#,
    );
    let finding = finish(exact(&network, &Extent::Space).build(Form::Minimal, &Budget::PAGE)).unwrap();
    assert_eq!(finding.exact_atoms(), [ExactAtom { weights: vec!["0".into(), "1".into()], bias: "-1".into() }]);
}

fn difference(networks: [&Network; 2], extent: &Extent) -> Difference {
    finish(Difference::of(networks, extent, &Budget::PAGE)).unwrap()
}

#[test]
fn the_volume_between_two_balls_of_the_one_norm_is_exact() {
    for inputs in 1..=5 {
        let axis = |row: usize| (0..inputs).map(|i| f64::from(i == row / 2) * [1.0, -1.0][row % 2]).collect::<Vec<_>>();
        let ball = |radius: f64| {
            let first = serde_json::json!({"weights": (0..2 * inputs).map(axis).collect::<Vec<_>>(), "bias": vec![0; 2 * inputs]});
            parsed(&serde_json::json!([first, {"weights": [vec![-1; 2 * inputs]], "bias": [radius]}]).to_string())
        };
        let volume = |radius: f64| (1..=inputs).map(|factor| 2.0 * radius / factor as f64).product::<f64>();
        let found = difference([&ball(2.0), &ball(1.0)], &cube(inputs));
        let expected = (volume(2.0) - volume(1.0)) / libm::pow(5.0, inputs as f64);
        assert!((found.share.unwrap() / expected - 1.0).abs() < 1e-13, "{inputs}: {found:?}");
        assert_eq!(found.witness.unwrap().labels, [true, false]);
    }
}

#[test]
fn the_area_on_which_two_networks_differ_is_what_points_show() {
    let bounds = Bounds { min: [-2.0; 2], max: [3.0; 2] };
    for seed in 0..10 {
        let [first, second] = [seed, seed + 50].map(|seed| network(seed, 2, &[6, 5], None));
        let found = difference([&first, &second], &cube(2));
        let points = bounds.picture_points(150);
        let sampled = points.iter().filter(|&point| first.label(point) != second.label(point)).count() as f64;
        assert!((found.share.unwrap() - sampled / points.len() as f64).abs() < 0.005, "{seed}");
        assert!((found.share.unwrap() - found.polygons.share_of(&PlaneDomain::boxed(bounds))).abs() < 1e-12, "{seed}");
        let witness = found.witness.unwrap();
        assert_eq!([&first, &second].map(|network| network.label(&witness.point)), witness.labels);
    }
}

#[test]
fn networks_that_differ_in_one_last_digit_differ_and_rescaled_ones_do_not() {
    let mut random = random(1);
    let has_both_labels = |network: &Network| {
        let labels: Vec<bool> = Bounds::UNIT.picture_points(8).iter().map(|point| network.label(point)).collect();
        labels.contains(&true) && labels.contains(&false)
    };
    let networks = (0..).map(|seed| (seed, network(seed, 2, &[5, 4], None)));
    for (seed, original) in networks.filter(|(_, network)| has_both_labels(network)).take(10) {
        let mut layers = original.layers().to_vec();
        let neuron = random.below(5);
        layers[0].weights.row_mut(neuron).mapv_inplace(|weight| weight * 8.0);
        layers[0].bias[neuron] *= 8.0;
        layers[1].weights.column_mut(neuron).mapv_inplace(|weight| weight / 8.0);
        let rescaled = Network::new(layers.clone()).unwrap();
        layers[2].bias[0] = layers[2].bias[0].next_up();
        let nudged = Network::new(layers).unwrap();
        for extent in [Extent::Space, Extent::Box(Cuboid { min: vec![-9.0; 2], max: vec![9.0; 2] })] {
            assert_eq!(difference([&original, &rescaled], &extent).witness, None, "{seed}");
            let found = difference([&original, &nudged], &extent);
            assert_eq!(found.witness.unwrap().labels, [false, true], "{seed}");
            assert!(found.share.is_none_or(|share| share < 1e-13), "{seed}");
        }
    }
}
