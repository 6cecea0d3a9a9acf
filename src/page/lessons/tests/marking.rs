use std::sync::Arc;

use super::*;
use crate::circuit::{EditedCircuit, NodeChange, Op};
use crate::data::{DataSet, DataSpec};
use crate::page::build::{HandLine, HandWiring};
use crate::page::lab::link::{self, ShortLink};
use crate::testing::fixture;
use crate::train::Recipe;

pub fn setup(set: DataSet, widths: &str, seed: u32) -> RunSetup {
    RunSetup { data: DataSpec::new(set, 1), shape: widths.parse().unwrap(), recipe: Recipe::QUICK, seed }
}

fn challenge(name: &str) -> Arc<Challenge> {
    built_in(name).unwrap().challenges().remove(0)
}

fn marked(challenge: &Arc<Challenge>, place: String) -> Mark {
    finish(MarkRequest::new(challenge.clone(), place).unwrap().answer()).unwrap()
}

fn of_run(name: &str, run: &Run) -> Mark {
    marked(&challenge(name), link::encode(run, &ViewSettings::default()))
}

fn met(mark: &Mark) -> Vec<bool> {
    mark.conditions.iter().map(|condition| condition.is_met).collect()
}

fn handed_in(run: &Run, name: &str, challenge: &str) -> String {
    let place = ShortLink::encode(run, &ViewSettings::default()).unwrap();
    format!("https://example.org/sz/{}", Route { by: name.to_owned(), ..Route::in_lesson(place, challenge) })
}

fn wall_of(challenges: Vec<Arc<Challenge>>, text: &str) -> AnswerWall {
    let (mut wall, mut hand_ins) = (AnswerWall::default(), Vec::new());
    AnswerWall::gather(&mut hand_ins, HandIn::all_in(text)).unwrap();
    wall.show(challenges, &hand_ins);
    wall.unmarked().iter().for_each(|request| wall.keep(request, finish(request.answer())));
    wall
}

#[test]
fn each_challenge_can_be_solved_but_not_by_play_alone() {
    let solutions =
        [("ring", DataSet::Ring, "3", 1), ("xor", DataSet::Xor, "3", 1), ("moons", DataSet::Moons, "3,16,16,16", 3)];
    for (name, set, widths, seed) in solutions {
        let run = trained(setup(set, widths, seed), 2000);
        let mark = of_run(name, &run);
        assert!(mark.is_solved(), "{:?}", mark.conditions);
        assert_eq!(
            marked(&challenge(name), ShortLink::encode(&run, &ViewSettings::default()).unwrap()).conditions,
            mark.conditions
        );
        let start = built_in(name).unwrap().steps[0].scene.source.untrained().unwrap();
        assert!(!of_run(name, &start).is_solved() && !of_run(name, &trained(start.setup, 2000)).is_solved());
    }
}

#[test]
fn a_link_that_was_handed_in_stays_solved() {
    let rows = wall_of(AnswerWall::built_in_challenges(), &fixture("links/challenge-ring.txt")).rows();
    assert!(rows.len() == 1 && rows[0].is_solved());
}

#[test]
fn other_data_and_other_points_do_not_pass() {
    let solution = trained(setup(DataSet::Ring, "3", 1), 2000);
    assert_eq!(met(&of_run("ring", &trained(setup(DataSet::DataI, "1", 1), 100))), [false, false, true]);
    for (name, set) in [("ring", DataSet::Steps), ("ring", DataSet::Rings), ("hand", DataSet::Moons)] {
        assert_eq!(met(&of_run(name, &trained(setup(set, "3", 1), 5))), [false]);
    }
    let with =
        |data, painting| Run::resumed(RunSetup { data, ..solution.setup.clone() }, painting, solution.timeline.clone());
    let (data, none) = (solution.setup.data, Painting::default());
    for run in [
        with(DataSpec { size: 10, ..data }, none.clone()),
        with(DataSpec { seed: 2, ..data }, none.clone()),
        with(data, none.without(&data, |[x, _]| x > 0.0)),
        with(data, none.with_point([0.0; 2], true).unwrap()),
    ] {
        assert_eq!(met(&of_run("ring", &run)), [false, true, true]);
    }
}

#[test]
fn an_edited_circuit_counts_for_nothing() {
    let mut run = trained(setup(DataSet::Ring, "8,8", 1), 2000);
    let honest = of_run("ring", &run);
    assert_eq!(met(&honest), [true, true, false]);
    let base = frame_of(&run, &ViewSettings::default()).circuit().unwrap().clone();
    let changes = base.atoms_under(base.root()).skip(4).map(|(atom, _)| (atom, NodeChange::Delete)).collect();
    run.timeline.current_mut().edited = Some(Arc::new(EditedCircuit { base, changes }));
    assert_eq!(of_run("ring", &run).conditions, honest.conditions);
}

#[test]
fn a_trained_network_can_be_beaten_by_hand_on_the_given_points() {
    let (hand, step) = (challenge("hand"), &built_in("hand").unwrap().steps[0]);
    let rival =
        frame_of(&trained(setup(DataSet::Moons, "4", 2), 2000), &ViewSettings::default()).shown().unwrap().atoms();
    assert!(
        step.prose.contains(&format!("uses {rival}."))
            && hand.task().ends_with(&format!("at most {} lines.", rival - 1))
    );
    let mut work = step.scene.source.undrawn().unwrap();
    assert_eq!(met(&marked(&hand, work.link())), [true, false, true]);
    let zigzag = [[-5.0, -3.0], [-1.35, 1.4], [1.35, -1.4], [5.0, 3.0]];
    work.circuit.lines = zigzag.windows(2).map(|ends| HandLine([ends[0], ends[1]])).collect();
    let valley = HandWiring::Gate(Op::And, vec![HandWiring::Line(1), HandWiring::Line(2)]);
    work.circuit.wiring = HandWiring::Gate(Op::Or, vec![HandWiring::Line(0), valley]);
    work.circuit = finish(work.circuit.fitted(&work.points()));
    assert_eq!(met(&marked(&hand, work.link())), [true; 3]);
    assert_eq!(met(&marked(&challenge("moons"), work.link())), [false]);
    work.data.seed = 2;
    assert!(!met(&marked(&hand, work.link()))[0]);
}

#[test]
fn a_challenge_may_have_one_input_or_several_classes_and_ask_for_less_than_all() {
    for (data, set) in [("steps", DataSet::Steps), ("blobs", DataSet::Blobs)] {
        let lesson = |accuracy: f64| {
            Lesson::read(&format!(
                "# T\n## C\n```scene\ndata: {data}\n```\n```challenge\naccuracy: {accuracy}%\nmost lines: 40\n```"
            ))
        };
        let place = link::encode(&trained(setup(set, "4", 1), 30), &ViewSettings::default());
        let mark_at = |accuracy| marked(&lesson(accuracy).unwrap().challenges()[0], place.clone());
        let reached = 100.0 * mark_at(100.0).accuracy.unwrap();
        assert_eq!([reached, reached + 0.01].map(|accuracy| met(&mark_at(accuracy))), [[true; 3], [true, false, true]]);
    }
}

#[test]
fn links_are_found_however_they_were_sent() {
    let link = handed_in(&trained(setup(DataSet::Ring, "3", 1), 9), "Zoë O'Neil, \"Z\" & co.", "ring");
    let wrapped: String = form_urlencoded::byte_serialize(link.as_bytes()).collect();
    let wanted = HandIn::all_in(&link);
    assert!(link.len() < 260 && wanted.len() == 1 && wanted[0].name == "Zoë O'Neil, \"Z\" & co.", "{link}");
    for text in [
        format!(
            "[10:02] someone: here is mine ({link}). It is v1.2, see https://example.org/#top and #lab&lesson=ring"
        ),
        format!("Time,Link,Mark\r\n1,{link},3\r\n"),
        format!("\"1\";\"{link}\";x"),
        format!("<a href=\"{}\">mine</a>", link.replace('&', "&amp;")),
        format!("{{\"text\":\"<{}|mine>\"}}", link.replace('/', "\\/").replace('&', "\\u0026")),
        format!("https://safe.example.org/?url={wrapped}&data=05"),
        format!("{link}谢谢 {link}.Thanks"),
        format!("**{link}**! '{link}'?"),
        link.split('#').nth(1).unwrap().to_owned(),
    ] {
        let mut found = HandIn::all_in(&text);
        found.dedup();
        assert_eq!(found, wanted, "{text}");
    }
}

#[test]
fn the_wall_ranks_by_the_measure_and_marks_copies_and_damage() {
    let ring = |widths, steps| trained(setup(DataSet::Ring, widths, 1), steps);
    let best = ring("3", 2000);
    let weights =
        Route { by: "=1+1".into(), ..Route::in_lesson(link::encode(&best, &ViewSettings::default()), "ring") };
    let links = [
        handed_in(&ring("8,8", 2000), "Wide", "ring"),
        handed_in(&ring("1", 10), "Early", "ring"),
        handed_in(&best, "Cut", "ring")[..80].to_owned(),
        handed_in(&best, "Best", "ring"),
        handed_in(&best, "Best", "ring"),
        weights.to_string(),
        handed_in(&ring("3", 1999), "Elsewhere", "task.1"),
    ];
    let wall = wall_of(AnswerWall::built_in_challenges(), &links.join("\n"));
    let rows = wall.rows();
    let found: Vec<_> =
        rows.iter().map(|row| (row.hand_in.name.as_str(), row.is_solved(), row.same_as.join("|"))).collect();
    let wanted = [
        ("Best", true, "=1+1"),
        ("=1+1", true, "Best"),
        ("Wide", false, ""),
        ("Early", false, ""),
        ("", false, ""),
        ("Elsewhere", false, ""),
    ];
    assert_eq!(found, wanted.map(|(name, is_solved, same)| (name, is_solved, same.to_owned())));
    let reasons: Vec<String> = rows.iter().filter_map(WallRow::reason).collect();
    for (reason, part) in
        reasons.iter().zip(["needs at most 6 atoms", "needs every point right", "cut short", "not in this lesson"])
    {
        assert!(reason.contains(part), "{reason}");
    }
    assert!(
        wall.csv().lines().nth(2).unwrap().starts_with("\"'=1+1\",\"Fence in the ring\",true,4,3,"),
        "{}",
        wall.csv()
    );
}

#[test]
fn limits_come_from_the_teachers_copy_and_never_from_the_link() {
    let teachers = Lesson::read(super::files::example()).unwrap();
    let mut altered = teachers.clone();
    altered.steps[2].goals = Some(ChallengeGoals { accuracy: 1.0, ..ChallengeGoals::default() });
    let position = LessonPosition::start_of(&altered).unwrap().all_steps().last().unwrap();
    let place = link::encode(&position.step().scene.source.untrained().unwrap(), &ViewSettings::default());
    let text = Route { place, ..position.route() }.to_string();
    assert_eq!(
        [&altered, &teachers].map(|lesson| wall_of(lesson.challenges(), &text).rows()[0].is_solved()),
        [true, false]
    );

    // A stricter copy of one of the page's challenges takes its answers too.
    let mut stricter = Lesson::clone(built_in("ring").unwrap());
    stricter.steps[0].goals.as_mut().unwrap().bounds[0] = Some(3);
    let rows = wall_of(stricter.challenges(), &fixture("links/challenge-ring.txt")).rows();
    assert!(rows[0].reason().unwrap().contains("at most 3 atoms"));
}

#[test]
fn lines_that_differ_by_less_than_rounding_are_counted_as_the_proof_does() {
    let (run, view) = link::decode(fixture("links/nearly-opposite-neurons.txt").trim()).unwrap();
    let frame = frame_of(&run, &view);
    let proof = finish(crate::page::lab::refine::ProofRequest::of(&frame).unwrap().answer()).unwrap();
    let proven = proof.findings[0].circuit().size().atoms;
    assert!(frame.structure().unwrap().lines() < Some(proven));
    assert_eq!(of_run("ring", &run).atoms, Some(proven));
}
