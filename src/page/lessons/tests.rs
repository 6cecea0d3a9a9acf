use std::sync::Arc;

use super::challenge::Challenge;
use super::course::{Lesson, setup};
use super::scene::AnalysedRun;
use super::*;
use crate::base::job::finish;
use crate::base::protocol::served;
use crate::circuit::{EditedCircuit, NodeChange, Op};
use crate::data::{DataSet, DataSpec};
use crate::page::build::{HandExample, HandLine, HandWiring, HandWork};
use crate::page::lab::request::FullFrameRequest;
use crate::page::lab::{Painting, Replay, Run, RunSetup, ViewSettings, Workspace, link};
use crate::page::route::Route;
use crate::testing::fixture;

/// Does the worker's part.
pub fn worked_out<T>(cache: &mut AnalysisCache, attempt: impl Fn(&AnalysisCache) -> Result<T, MissingWork>) -> T {
    loop {
        match attempt(cache) {
            Ok(result) => return result,
            Err(MissingWork::Run(replay)) => cache.keep_run(replay.clone(), served(replay)),
            Err(MissingWork::Guarantee(request)) => cache.keep_guarantees(request.clone(), served(request).unwrap()),
            Err(MissingWork::Frame(request)) => cache.keep_frame(request.clone(), served(FullFrameRequest(request))),
        }
    }
}

/// What each step puts in the Lab, after checking that the Lab takes it and that the text fits the bar.
pub fn seen<const STEPS: usize>(lesson: &Lesson) -> [AnalysedRun; STEPS] {
    assert_eq!(lesson.steps.len(), STEPS);
    let mut cache = AnalysisCache::default();
    std::array::from_fn(|step| {
        let LessonScene { text, lab, .. } = worked_out(&mut cache, lesson.steps[step]);
        let seen = lab.unwrap();
        assert!(text.chars().count() < 330 && !text.contains(['{', '}']), "{text}");
        assert!(seen.view.selected.is_none_or(|subject| seen.frame.has(subject)));
        Workspace::of(&seen.run, &seen.view).open().unwrap();
        seen
    })
}

#[test]
fn every_position_has_a_name_of_its_own_and_steps_run_on() {
    assert!(LessonPosition::all().all(|position| LessonPosition::named(&position.name()) == Some(position)));
    assert_eq!(["bend.0", "bend.9", "ring.1", "", "nothing"].map(LessonPosition::named), [None; 5]);
    assert_eq!(
        LessonPosition::named(&Route::parse("lab&lesson=bend.2).").lesson.unwrap()).unwrap().link(),
        "#lab&lesson=bend.2"
    );
    let moved = |name, by| LessonPosition::named(name).unwrap().moved(by).map(LessonPosition::name);
    assert_eq!([moved("line.4", 1).unwrap(), moved("bend", -1).unwrap()], ["bend.1", "line.4"]);
    assert_eq!([moved("line", -1), moved("promise.4", 1), moved("ring", 1)], [None, None, None]);
}

#[test]
fn the_guide_links_to_every_lesson_and_challenge() {
    let guide = include_str!("../../../docs/teaching.md");
    for position in LessonPosition::all().filter(|position| !matches!(position, LessonPosition::Step { step: 1.., .. }))
    {
        assert!(guide.contains(&format!("`{}`", position.link())), "{}", position.link());
    }
}

fn trained(setup: RunSetup) -> Run {
    worked_out(&mut AnalysisCache::default(), |cache| {
        cache.run(Replay { setup: setup.clone(), steps: 2000, stride: 2000 })
    })
}

fn judged(challenge: &Challenge, run: &Run) -> ChallengeResult {
    worked_out(&mut AnalysisCache::default(), |cache| challenge.judge(cache, run))
}

fn met(challenge: &Challenge, run: &Run) -> Vec<bool> {
    judged(challenge, run).conditions.iter().map(|condition| condition.is_met).collect()
}

fn from_link(link: &str) -> (&'static Challenge, Run) {
    let (weights, name) = link.trim().split_once("&lesson=").unwrap();
    let Some(LessonPosition::Challenge(index)) = LessonPosition::named(name) else { panic!("{name} is no challenge") };
    (&CHALLENGES[index], link::decode(weights).unwrap().0)
}

#[test]
fn each_challenge_can_be_solved_and_handed_in_but_not_by_play_alone() {
    let solutions =
        [setup(DataSet::Ring, &[3], 1), setup(DataSet::Xor, &[3], 1), setup(DataSet::Moons, &[3, 16, 16, 16], 3)];
    for (challenge, solution) in CHALLENGES.iter().zip(solutions) {
        let verdict = judged(challenge, &trained(solution));
        assert!(verdict.is_solved(), "{:?}", verdict.conditions);
        let (named, run) = from_link(&verdict.hand_in.to_string()[1..]);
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
    let ring = &CHALLENGES[0];
    let solution = trained(setup(DataSet::Ring, &[3], 1));
    assert_eq!(met(ring, &trained(setup(DataSet::DataI, &[1], 1))), [false, false, true]);
    let with =
        |data, painting| Run::resumed(RunSetup { data, ..solution.setup.clone() }, painting, solution.timeline.clone());
    let data = solution.setup.data;
    let none = Painting::default();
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
    let ring = &CHALLENGES[0];
    let mut run = trained(CHALLENGES[0].setup());
    let honest = judged(ring, &run);
    assert_eq!(met(ring, &run), [true, true, false]);
    let seen = worked_out(&mut AnalysisCache::default(), |cache| cache.see(run.clone(), ViewSettings::default()));
    let base = seen.shown().finding.circuit().clone();
    let changes = base.atoms_under(base.root()).skip(4).map(|(atom, _)| (atom, NodeChange::Delete)).collect();
    run.timeline.current_mut().edited = Some(Arc::new(EditedCircuit { base, changes }));
    assert_eq!(judged(ring, &run), honest);
}

#[test]
fn a_trained_network_can_be_beaten_by_hand_on_the_given_points() {
    let judged = |work: &HandWork| worked_out(&mut AnalysisCache::default(), |cache| HandChallenge::judge(cache, work));
    let met = |work: &HandWork| judged(work).conditions.iter().map(|condition| condition.is_met).collect::<Vec<_>>();
    let mut work = HandExample::Challenge.work();
    assert_eq!(met(&work), [true, false, true]);
    let zigzag = [[-5.0, -3.0], [-1.35, 1.4], [1.35, -1.4], [5.0, 3.0]];
    work.circuit.lines = zigzag.windows(2).map(|ends| HandLine([ends[0], ends[1]])).collect();
    let valley = HandWiring::Gate(Op::And, vec![HandWiring::Line(1), HandWiring::Line(2)]);
    work.circuit.wiring = HandWiring::Gate(Op::Or, vec![HandWiring::Line(0), valley]);
    work.circuit = finish(work.circuit.fitted(&work.points()));
    assert_eq!(met(&work), [true; 3]);
    let hand_in = judged(&work).hand_in;
    assert_eq!(hand_in.challenge(), Some("hand"));
    assert_eq!(HandWork::from_link(&hand_in.place), Some(Ok(work.clone())));
    work.data.seed = 2;
    assert!(!met(&work)[0]);
}
