//! Circuits against the network's label, the verifier against wrong circuits, and the fallbacks.

use super::*;
use crate::circuit::{Atom, Node};
use crate::job::resume;
use crate::report::Report;
use crate::space::knife::Meter;

#[test]
fn circuits_give_the_label_on_seeded_points() {
    let shapes: [(usize, &[i32]); 7] =
        [(1, &[5, 5]), (3, &[5, 4, 4]), (4, &[6, 5]), (5, &[5, 3]), (6, &[6, 2]), (30, &[-3, 5, 4]), (12, &[4, 4, 3])];
    for seed in 0..63 {
        let (inputs, widths) = shapes[seed as usize % 7];
        let network = network(seed, inputs, widths, [None, Some(1), Some(2)][seed as usize % 3]);
        let in_box = if inputs <= MAX_RANK { Scope::Box } else { Scope::Cover };
        for (extent, scope) in [(Extent::Space, Scope::Space), (cube(inputs), in_box)] {
            // Where N is flat at 0, a forward pass gives rounding error.
            let (all, mut sample) = (points(inputs, &extent, 400), Sample::new(inputs));
            let is_clear = |input: &[f64]| !(1e-300..1e-8).contains(&network.output(input).abs());
            all.iter().filter(|(input, _)| is_clear(input)).for_each(|(input, _)| sample.push(input, false));
            let [paper, minimal] = [Form::Paper, Form::Minimal].map(|form| find(&network, &extent, form));
            for finding in [&paper, &minimal] {
                assert_eq!((finding.scope(), finding.verdict()), (scope, Verdict::Verified), "{seed}");
                assert_eq!(mislabelled(finding.circuit(), &network, &sample), 0, "{seed} {scope:?}");
            }
            let atoms = minimal.circuit().size().atoms;
            assert!(atoms <= paper.circuit().size().atoms.min(paper.census.unwrap().boundary.len()), "{seed}");
        }
    }
}

#[test]
fn the_verifier_rejects_any_flipped_or_nudged_atom() {
    let mut tried = 0;
    for (seed, inputs) in (0..6).zip([3, 4, 5].into_iter().cycle()) {
        let extent = if seed % 2 == 0 { Extent::Space } else { cube(inputs) };
        let network = network(seed, inputs, &[inputs as i32, 3], None);
        let (chart, regions) = cut(&network, &extent);
        let exact = finish(minimal::circuit(&regions, None, &Budget::PAGE)).unwrap();
        for (_, victim) in exact.circuit().atoms_under(exact.circuit().root()) {
            let flipped = Atom { weights: victim.weights.iter().map(|weight| -weight).collect(), bias: -victim.bias };
            let step = 1e-6 * plane::Plane::of(victim).size();
            let nudged = [-step, step].map(|step| Atom { bias: victim.bias + step, ..victim.clone() });
            for wrong in nudged.iter().chain([&flipped]) {
                let circuit = exact.circuit().with_atoms(|atom| if atom == victim { wrong } else { atom }.clone());
                let checked = finish(Checked::against(&regions, circuit, &mut Meter::new(u64::MAX))).unwrap();
                assert_eq!(Judged::on_extent(&checked, &chart).verdict(), Verdict::Differs, "{seed}");
                for (spot, label) in checked.faults() {
                    let point: Vec<f64> = spot[1..].iter().map(|value| value / spot[0]).collect();
                    assert_eq!((chart.network.label(&point), checked.circuit().label(&point)), (*label, !label));
                }
                tried += 1;
            }
        }
    }
    assert!(tried > 200, "{tried}");
}

#[test]
fn no_input_of_the_papers_circuit_is_needless() {
    let mut tried = 0;
    for seed in 0..8 {
        let (chart, regions) = cut(&network(seed, 3, &[4, 4, 3], None), &Extent::Space);
        let (_, exact) = finish(paper::from_exact(&chart, &regions, &Budget::PAGE)).unwrap();
        for (id, _) in exact.circuit().nodes().filter(|(_, node)| matches!(node, Node::Atom(_))) {
            for value in [false, true] {
                let changes = vec![(id, crate::circuit::Change::Force(value))];
                let forced = crate::circuit::Edited { base: exact.circuit().clone(), changes }.result();
                assert!(!finish(Checked::against(&regions, forced, &mut Meter::new(u64::MAX))).unwrap().is_exact());
                tried += 1;
            }
        }
    }
    assert!(tried > 200, "{tried}");
}

#[test]
fn a_coarse_grid_misses_states_and_says_so() {
    let (network, extent) = (network(3, 20, &[-3, 5, 4], None), Extent::Space);
    let sample = points(20, &cube(20), 500);
    let on_grid = |side| {
        finish(explain(&network, &sample, &Request { extent: extent.clone(), form: Form::Grid(side) }, &Budget::PAGE))
    };
    let [coarse, fine] = [4, 40].map(|side| {
        let finding = on_grid(side).unwrap();
        let Origin::Grid { seen, missed, changed_points, .. } = &finding.origin else { panic!() };
        assert_eq!(seen.boundary.len() + missed, finding.census.as_ref().unwrap().boundary.len());
        assert_eq!(*changed_points, mislabelled(finding.circuit(), &network, &sample));
        (*missed, *changed_points, finding.claim().badge)
    });
    assert!(coarse.0 > fine.0 && coarse.1 > fine.1, "{coarse:?} {fine:?}");
    assert_eq!(coarse.2, "differs somewhere on the whole space");
    assert!(matches!(on_grid(4096), Err(Limit::Grid(_))));
}

#[test]
fn past_a_limit_the_circuit_holds_on_the_points_only_and_says_why() {
    let tight = Budget { regions: 10, ..Budget::PAGE };
    for (widths, budget, limit) in [
        (&[16, 8][..], Budget::PAGE, Limit::Rank),
        (&[8, 8], Budget::PAGE, Limit::Rank),
        (&[-4, 6, 6], tight, Limit::Regions(10)),
    ] {
        let (network, sample) = (network(2, 10, widths, None), points(10, &cube(10), 1500));
        let finding = finish(explain(&network, &sample, &Request::default(), &budget)).unwrap();
        assert_eq!((finding.scope(), &finding.origin, &finding.census), (Scope::Points(1500), &Origin::Points, &None));
        assert!(finding.circuit().size().atoms > 1 && mislabelled(finding.circuit(), &network, &sample) == 0);
        let claim = finding.claim();
        assert_eq!(claim.badge, "verified on these 1,500 points only");
        assert!(claim.note.contains(&limit.to_string()) && !claim.sentence.contains("exactly"), "{claim:?}");
        let report = serde_json::to_value(Report::from(&finding)).unwrap();
        assert_eq!((&report["circuits"]["points"]["scope"], &report["points"]), (&"points".into(), &1500.into()));
        assert_eq!(finish(explain(&network, &(), &Request::default(), &budget)), Err(limit));
        let constant = finish(Judged::on_points(Circuit::constant(true), &network, &sample));
        assert_eq!(constant.verdict(), Verdict::Differs);
    }
}

#[test]
fn too_many_leaves_give_the_minimal_circuit() {
    let (network, budget) = (network(2, 4, &[4, 4], None), Budget { leaves: 2, ..Budget::PAGE });
    let finding = finish(explain(&network, &(), &Request::default(), &budget)).unwrap();
    assert_eq!((&finding.origin, &finding.fallback), (&Origin::Minimal, &Some(Limit::Leaves(2))));
    assert_eq!(finding.claim().badge, "verified on the whole space");
    assert_eq!(mislabelled(finding.circuit(), &network, &points(4, &Extent::Space, 1000)), 0);
    assert_eq!(serde_json::from_str::<Finding>(&serde_json::to_string(&finding).unwrap()).unwrap(), finding);
}

#[test]
fn requests_that_do_not_fit_are_refused() {
    let (network, boxed) = (network(2, 4, &[4], None), Request { extent: cube(3), form: Form::Paper });
    assert_eq!(finish(explain(&network, &(), &boxed, &Budget::PAGE)), Err(Limit::Mismatch));
    let sample = points(3, &cube(3), 5);
    assert_eq!(finish(explain(&network, &sample, &Request::default(), &Budget::PAGE)), Err(Limit::Mismatch));
}

#[test]
fn a_long_job_pauses_often() {
    let (network, request) = (network(4, 4, &[8, 8], None), Request::default());
    let mut job = std::pin::pin!(explain(&network, &(), &request, &Budget::PAGE));
    assert!((0..20).all(|_| resume(job.as_mut()).is_none()));
}
