use std::sync::Arc;

use super::challenge::Challenge;
use super::course::{Lesson, setup};
use super::scene::Seen;
use super::*;
use crate::circuit::{Change, Edited};
use crate::data::{DataSet, DataSpec};
use crate::job::finish;
use crate::lab::{Painting, Replay, Run, Setup, View, Workspace};
use crate::protocol::Service;
use crate::share;
use crate::testing::fixture;

/// Does the worker's part.
pub fn worked_out<T>(shelf: &mut Shelf, attempt: impl Fn(&Shelf) -> Result<T, Need>) -> T {
    loop {
        match attempt(shelf) {
            Ok(result) => return result,
            Err(need) => shelf.keep(need.clone(), finish(need.request().serve(|| 0.0))),
        }
    }
}

/// What each step puts in the Lab, after checking that the Lab takes it and that the text fits the bar.
pub fn seen<const STEPS: usize>(lesson: &Lesson) -> [Seen; STEPS] {
    assert_eq!(lesson.steps.len(), STEPS);
    let mut shelf = Shelf::default();
    std::array::from_fn(|step| {
        let Scene { text, lab, .. } = worked_out(&mut shelf, lesson.steps[step]);
        let seen = lab.unwrap();
        assert!(text.chars().count() < 330, "{text}");
        assert!(seen.view.selected.is_none_or(|subject| seen.frame.has(subject)));
        Workspace::of(&seen.run, &seen.view).open().unwrap();
        seen
    })
}

#[test]
fn every_spot_has_a_name_of_its_own_and_steps_run_on() {
    assert!(Spot::all().all(|spot| Spot::named(&spot.name()) == Some(spot)));
    assert_eq!(["bend.0", "bend.9", "ring.1", "", "nothing"].map(Spot::named), [None; 5]);
    assert_eq!(Spot::named("bend.2).").unwrap().link(), "#lab&lesson=bend.2");
    let moved = |name, by| Spot::named(name).unwrap().moved(by).map(Spot::name);
    assert_eq!([moved("line.4", 1).unwrap(), moved("bend", -1).unwrap()], ["bend.1", "line.4"]);
    assert_eq!([moved("line", -1), moved("shatter.5", 1), moved("ring", 1)], [None, None, None]);
}

#[test]
fn the_guide_links_to_every_lesson_and_challenge() {
    let guide = include_str!("../../docs/teaching.md");
    for spot in Spot::all().filter(|spot| !matches!(spot, Spot::Step { step: 1.., .. })) {
        assert!(guide.contains(&format!("`{}`", spot.link())), "{}", spot.link());
    }
}

fn trained(setup: Setup) -> Run {
    worked_out(&mut Shelf::default(), |shelf| shelf.run(Replay { setup: setup.clone(), steps: 2000, stride: 2000 }))
}

fn judged(challenge: &Challenge, run: &Run) -> Verdict {
    worked_out(&mut Shelf::default(), |shelf| challenge.judge(shelf, run))
}

fn met(challenge: &Challenge, run: &Run) -> Vec<bool> {
    judged(challenge, run).conditions.iter().map(|condition| condition.is_met).collect()
}

fn from_link(link: &str) -> (&'static Challenge, Run) {
    let (weights, name) = link.trim().split_once("&lesson=").unwrap();
    let Some(Spot::Challenge(index)) = Spot::named(name) else { panic!("{name} is no challenge") };
    (&CHALLENGES[index], share::decode(weights).unwrap().0)
}

#[test]
fn each_challenge_can_be_solved_and_handed_in_but_not_by_play_alone() {
    let solutions =
        [setup(DataSet::Ring, &[3], 1), setup(DataSet::Xor, &[3], 1), setup(DataSet::Moons, &[3, 16, 16, 16], 3)];
    for (challenge, solution) in CHALLENGES.iter().zip(solutions) {
        let verdict = judged(challenge, &trained(solution));
        assert!(verdict.is_solved(), "{:?}", verdict.conditions);
        let (named, run) = from_link(&verdict.hand_in);
        assert_eq!(judged(named, &run).conditions, verdict.conditions);
        assert!(!judged(challenge, &challenge.start()).is_solved());
        assert!(!judged(challenge, &trained(challenge.setup())).is_solved());
    }
}

#[test]
fn a_link_that_was_handed_in_stays_solved() {
    let (challenge, run) = from_link(&fixture("links/challenge-ring.txt"));
    assert!(judged(challenge, &run).is_solved());
}

#[test]
fn other_data_and_other_points_do_not_pass() {
    let (ring, solution) = (&CHALLENGES[0], trained(setup(DataSet::Ring, &[3], 1)));
    assert_eq!(met(ring, &trained(setup(DataSet::DataI, &[1], 1))), [false, false, true]);
    let with =
        |data, painting| Run::resumed(Setup { data, ..solution.setup.clone() }, painting, solution.timeline.clone());
    let (data, none) = (solution.setup.data, Painting::default());
    for run in [
        with(DataSpec { size: 10, ..data }, none.clone()),
        with(DataSpec { seed: 2, ..data }, none.clone()),
        with(data, none.without(&data, |[x, _]| x > 0.0)),
        with(data, none.with_point([0.0; 2], true).unwrap()),
    ] {
        assert_eq!(met(ring, &run)[..2], [false, true]);
    }
}

#[test]
fn an_edited_circuit_counts_for_nothing() {
    let (ring, mut run) = (&CHALLENGES[0], trained(CHALLENGES[0].setup()));
    let honest = judged(ring, &run);
    assert_eq!(met(ring, &run), [true, true, false]);
    let seen = worked_out(&mut Shelf::default(), |shelf| shelf.see(run.clone(), View::default()));
    let base = seen.shown().checked.circuit().clone();
    let changes = base.atoms_under(base.root()).skip(4).map(|(atom, _)| (atom, Change::Delete)).collect();
    run.timeline.current_mut().edited = Some(Arc::new(Edited { base, changes }));
    assert_eq!(judged(ring, &run), honest);
}
