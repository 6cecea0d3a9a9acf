//! What the parameter `lesson` names: a step such as `bend.2`, or a challenge such as `ring`.

use super::{CHALLENGES, HandChallenge, LESSONS};
use crate::page::route::Route;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonPosition {
    /// Both count from 0.
    Step {
        lesson: usize,
        step: usize,
    },
    Challenge(usize),
    HandChallenge,
}

impl LessonPosition {
    /// Every step in order, and then the challenges.
    pub fn all() -> impl Iterator<Item = Self> {
        let steps = |lesson: usize| (0..LESSONS[lesson].steps.len()).map(move |step| Self::Step { lesson, step });
        (0..LESSONS.len())
            .flat_map(steps)
            .chain((0..CHALLENGES.len()).map(Self::Challenge))
            .chain([Self::HandChallenge])
    }

    /// A lesson's bare name is its first step.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|position| position.name() == name || position.name().strip_suffix(".1") == Some(name))
    }

    pub fn name(self) -> String {
        match self {
            Self::Step { lesson, step } => format!("{}.{}", LESSONS[lesson].name, step + 1),
            Self::Challenge(index) => CHALLENGES[index].name.to_owned(),
            Self::HandChallenge => HandChallenge::NAME.to_owned(),
        }
    }

    /// The view in which it takes place.
    pub fn place(self) -> &'static str {
        match self {
            Self::Step { lesson, .. } => LESSONS[lesson].place,
            Self::Challenge(_) => "lab",
            Self::HandChallenge => "build",
        }
    }

    pub fn route(self) -> Route {
        Route::in_lesson(self.place(), &self.name())
    }

    pub fn link(self) -> String {
        self.route().to_string()
    }

    /// Steps run on from lesson to lesson. A challenge has no neighbours, so that no stray key ends one.
    pub fn moved(self, by: isize) -> Option<Self> {
        let steps = || Self::all().filter(|position| matches!(position, Self::Step { .. }));
        steps().nth(steps().position(|position| position == self)?.checked_add_signed(by)?)
    }
}
