mod claims;
mod files;
mod marking;

use super::*;
use crate::base::job::finish;
use crate::page::lab::frame::Frame;
use crate::page::lab::{Painting, Replay, Run, RunSetup, ViewSettings};
use crate::page::route::Route;

fn trained(setup: RunSetup, steps: u32) -> Run {
    Run::resumed(setup.clone(), Painting::default(), finish(Replay { setup, steps, stride: steps.max(1) }.run()))
}

fn frame_of(run: &Run, view: &ViewSettings) -> Frame {
    finish(Frame::of(view.question(run, 8, false).without_grid()))
}

fn at(address: &str) -> Result<LessonPosition, PositionError> {
    LessonPosition::at(&Route::parse(address)).unwrap()
}

#[test]
fn every_position_has_a_name_of_its_own_and_steps_run_on() {
    for position in LessonPosition::starts().flat_map(LessonPosition::all_steps) {
        assert_eq!(LessonPosition::at(&position.route()), Some(Ok(position.clone())));
        // Only a teacher's own challenges are named by their headings.
        assert_eq!(position.challenge().is_some(), position.lesson.is_lone_challenge());
    }
    for name in ["bend.0", "bend.9", "ring.1", "", "nothing"] {
        assert_eq!(at(&format!("lab&lesson={name}")), Err(PositionError::Unknown), "{name}");
    }
    assert_eq!(at("lab&lesson=bend.2).").unwrap().route().to_string(), "#lab&lesson=bend.2");
    let moved = |name: &str, by| at(&format!("lab&lesson={name}")).unwrap().moved(by).map(|position| position.name());
    assert_eq!([moved("line.4", 1).unwrap(), moved("bend", -1).unwrap()], ["bend.1", "line.4"]);
    assert_eq!([moved("ramp", -1), moved("promise.4", 1), moved("ring", 1)], [None, None, None]);
}

#[test]
fn the_links_that_releases_gave_out_still_lead_to_their_steps() {
    let in_lab = [
        ("line", 4),
        ("bend", 4),
        ("logic", 5),
        ("boundary", 4),
        ("depth", 4),
        ("noise", 4),
        ("same", 4),
        ("promise", 4),
    ];
    let elsewhere = [("digits", ("repair", 4)), ("shattering", ("shatter", 5)), ("build", ("compile", 4))];
    for (view, (name, steps)) in in_lab.map(|lesson| ("lab", lesson)).into_iter().chain(elsewhere) {
        let last = format!("#{view}&lesson={name}.{steps}");
        assert_eq!(at(&last).unwrap().scene_route().to_string(), last);
    }
    assert_eq!(at("build&lesson=hand").unwrap().scene_route().to_string(), "#build&lesson=hand");
}

#[test]
fn the_guide_links_to_every_lesson_and_challenge() {
    let guide = include_str!("../../../../docs/teaching.md");
    for link in LessonPosition::starts().map(|position| position.route()) {
        assert!(guide.contains(&format!("`{link}`")), "{link}");
    }
    assert_eq!(
        Route::parse(crate::page::route::TOUR).lesson,
        LessonPosition::course().next().map(|first| first.name())
    );
}
