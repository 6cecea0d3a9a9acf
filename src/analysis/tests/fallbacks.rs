//! The grid beyond two inputs, and what an explanation falls back on.

use super::*;
use crate::base::job::resume;
use crate::io::report::Report;

const PAPER: CircuitRequest =
    CircuitRequest { extent: Extent::Space, form: Form::Paper, grid_side: None, rigour: Rigour::Quick };

#[test]
fn a_coarse_grid_misses_states_and_says_so() {
    let network = network(3, 20, &[-3, 5, 4], None);
    let sample = points(20, &cube(20), 500);
    let on_grid = |side| {
        finish(Explanation::of(
            &network,
            &sample,
            &CircuitRequest { form: Form::Grid, grid_side: Some(side), ..PAPER },
            &Budget::PAGE,
        ))
    };
    let [coarse, fine] = [4, 40].map(|side| {
        let Explanation { overview, finding, .. } = on_grid(side).unwrap();
        let Origin::Grid { seen, missed, changed_points, .. } = finding.origin() else { panic!() };
        assert_eq!(seen.boundary.len() + missed, overview.counts.as_ref().unwrap().boundary.len());
        assert_eq!(*changed_points, mislabelled(finding.circuit(), &network, &sample));
        (*missed, *changed_points, Claim::of(&finding).badge)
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
        let network = network(2, 10, widths, None);
        let sample = points(10, &cube(10), 1500);
        let Explanation { overview, finding, fallback } =
            finish(Explanation::of(&network, &sample, &PAPER, &budget)).unwrap();
        assert_eq!(
            (finding.scope(), finding.origin(), &overview.counts),
            (Scope::Points, &Origin::Points(1500), &None)
        );
        assert!(finding.circuit().size().atoms > 1 && mislabelled(finding.circuit(), &network, &sample) == 0);
        let claim = Claim::of(&finding);
        let report = Report::new(&overview, std::slice::from_ref(&finding), fallback.as_ref());
        let note = Explanation { overview, finding, fallback }.note();
        assert_eq!(claim.badge, "verified on these 1,500 points only");
        assert!(note.contains(&limit.to_string()) && !claim.sentence.contains("exactly"), "{claim:?}");
        let report = serde_json::to_value(report).unwrap();
        assert_eq!((&report["circuits"]["points"]["scope"], &report["points"]), (&"points".into(), &1500.into()));
        assert_eq!(finish(Explanation::of(&network, &(), &PAPER, &budget)), Err(limit));
    }
}

#[test]
fn a_box_with_too_many_regions_gets_its_circuit_from_the_pruned_search() {
    let network = network(2, 3, &[10, 10, 10], None);
    let all = counts(&in_space(&network, &cube(3)));
    let budget = Budget { regions: all.regions - 1, ..Budget::PAGE };
    let request = CircuitRequest::new(cube(3), Form::Minimal);
    let Explanation { overview, finding, .. } = finish(Explanation::of(&network, &(), &request, &budget)).unwrap();
    assert!(finding.is_exact() && mislabelled(finding.circuit(), &network, &points(3, &cube(3), 1000)) == 0);
    let report = serde_json::to_value(Report::new(&overview, &[finding], None)).unwrap();
    assert!(report["regions"].is_null() && report["boundary_states"] == all.boundary.len());
}

#[test]
fn too_many_leaves_give_the_minimal_circuit() {
    let network = network(2, 4, &[4, 4], None);
    let budget = Budget { leaves: 2, ..Budget::PAGE };
    let Explanation { overview, finding, fallback } = finish(Explanation::of(&network, &(), &PAPER, &budget)).unwrap();
    assert_eq!((finding.origin(), &fallback), (&Origin::Minimal, &Some(Limit::Leaves(2))));
    assert_eq!(Claim::of(&finding).badge, "verified on the whole space");
    assert_eq!(mislabelled(finding.circuit(), &network, &points(4, &Extent::Space, 1000)), 0);
    assert_eq!(overview.rank, Some(4));
}

#[test]
fn requests_that_do_not_fit_are_refused() {
    let network = network(2, 4, &[4], None);
    let boxed = CircuitRequest::new(cube(3), Form::Paper);
    assert_eq!(finish(Explanation::of(&network, &(), &boxed, &Budget::PAGE)), Err(Limit::Mismatch));
    let sample = points(3, &cube(3), 5);
    assert_eq!(finish(Explanation::of(&network, &sample, &PAPER, &Budget::PAGE)), Err(Limit::Mismatch));
}

#[test]
fn a_long_job_pauses_often() {
    let network = network(4, 4, &[8, 8], None);
    let request = PAPER;
    let mut job = std::pin::pin!(Explanation::of(&network, &(), &request, &Budget::PAGE));
    assert!((0..20).all(|_| resume(job.as_mut()).is_none()));
}
