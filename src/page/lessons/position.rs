//! What the parameter `lesson` names: a step such as `bend.2`, a challenge such as `ring`, or one of a teacher's own.

use std::sync::Arc;

use super::built_in::BUILT_IN;
use super::scene::SceneSource;
use super::{Challenge, Lesson, LessonError, LessonStep};
use crate::io::link::{LinkError, invalid, seal, unseal};
use crate::page::route::{COPY_PLACE, OWN_CHALLENGE, OWN_LESSON, Route};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PositionError {
    #[error("this link names a lesson that does not exist")]
    Unknown,
    #[error("this is an answer to a teacher's own challenge, which the teacher's wall checks")]
    Answer,
    #[error(transparent)]
    Link(#[from] LinkError),
}

#[derive(Clone, Debug, PartialEq)]
enum LessonOrigin {
    /// Its index among the page's own.
    BuiltIn(usize),
    /// Its file, sealed for a link.
    Own(Arc<str>),
}

/// One step of a lesson.
#[derive(Clone, Debug)]
pub struct LessonPosition {
    origin: LessonOrigin,
    pub lesson: Arc<Lesson>,
    /// It counts from 0.
    pub index: usize,
}

impl PartialEq for LessonPosition {
    fn eq(&self, other: &Self) -> bool {
        (&self.origin, self.index) == (&other.origin, other.index)
    }
}

impl Lesson {
    /// Its file, as a link holds it.
    pub fn sealed(&self) -> String {
        seal(self.file().as_bytes())
    }

    pub fn unsealed(sealed: &str) -> Result<Self, LinkError> {
        let file = unseal(sealed).map_err(LinkError::after_prefix)?;
        Self::read_draft(&String::from_utf8_lossy(&file)).map_err(invalid)
    }
}

impl LessonPosition {
    /// The start of each of the page's own lessons, and then each of its challenges.
    pub fn starts() -> impl Iterator<Item = Self> {
        let start = |(index, (_, lesson)): (usize, &(_, Arc<Lesson>))| Self {
            origin: LessonOrigin::BuiltIn(index),
            lesson: lesson.clone(),
            index: 0,
        };
        BUILT_IN.iter().enumerate().map(start)
    }

    /// The start of a teacher's lesson, as the class will get it.
    pub fn start_of(lesson: &Lesson) -> Result<Self, LessonError> {
        let lesson = Lesson::read(&lesson.file())?;
        Ok(Self { origin: LessonOrigin::Own(lesson.sealed().into()), lesson: Arc::new(lesson), index: 0 })
    }

    /// That of an address which names a lesson. A lesson's bare name is its first step.
    pub fn at(route: &Route) -> Option<Result<Self, PositionError>> {
        let name = route.lesson.as_deref()?;
        let among = |starts: Vec<Self>| {
            let mut steps = starts.into_iter().flat_map(Self::all_steps);
            let is_named = |position: &Self| {
                [position.name(), position.numbered_name()]
                    .iter()
                    .any(|own| own == name || own.strip_suffix(".1") == Some(name))
            };
            steps.find(is_named).ok_or(PositionError::Unknown)
        };
        Some(match route.text.as_str() {
            _ if !route.names_own_lesson() => among(Self::starts().collect()),
            "" if name.starts_with(OWN_CHALLENGE) && route.is_link() => Err(PositionError::Answer),
            sealed => Lesson::unsealed(sealed).map_err(PositionError::from).and_then(|lesson| {
                lesson.check().map_err(|(_, error)| invalid(error))?;
                among(vec![Self { origin: LessonOrigin::Own(sealed.into()), lesson: Arc::new(lesson), index: 0 }])
            }),
        })
    }

    /// Every step of its lesson.
    pub fn all_steps(self) -> impl Iterator<Item = Self> {
        (0..self.lesson.steps.len()).map(move |index| Self { index, ..self.clone() })
    }

    /// Every step of the page's own lessons.
    pub fn course() -> impl Iterator<Item = Self> {
        Self::starts().filter(|start| !start.lesson.is_lone_challenge()).flat_map(Self::all_steps)
    }

    pub fn step(&self) -> &LessonStep {
        &self.lesson.steps[self.index]
    }

    pub fn challenge(&self) -> Option<Challenge> {
        self.step().challenge()?.ok()
    }

    /// The number of one of the page's own lessons, from 1.
    pub fn lesson_number(&self) -> Option<usize> {
        if let LessonOrigin::BuiltIn(index) = self.origin { Some(index + 1) } else { None }
    }

    fn numbered_name(&self) -> String {
        match self.origin {
            LessonOrigin::BuiltIn(index) if self.lesson.is_lone_challenge() => BUILT_IN[index].0.to_owned(),
            LessonOrigin::BuiltIn(index) => format!("{}.{}", BUILT_IN[index].0, self.index + 1),
            LessonOrigin::Own(_) => format!("{OWN_LESSON}.{}", self.index + 1),
        }
    }

    pub fn name(&self) -> String {
        let own_challenge = self.lesson_number().is_none().then(|| self.challenge()).flatten();
        own_challenge.map_or_else(|| self.numbered_name(), |challenge| challenge.name_with_data())
    }

    /// The address to hand out. A scene that is a link to another view is in the lesson, so it is not here again.
    pub fn route(&self) -> Route {
        let text = if let LessonOrigin::Own(sealed) = &self.origin { sealed.to_string() } else { String::new() };
        Route { text, ..Route::in_lesson(self.step().scene.source.view_name().name(), &self.name()) }
    }

    /// The address at which its scene is on show.
    pub fn scene_route(&self) -> Route {
        match &*self.step().scene.source {
            SceneSource::Elsewhere(place) if self.step().goals.is_none() => {
                Route { place: place.clone(), ..self.route() }
            }
            _ => self.route(),
        }
    }

    /// The address that opens a copy of its lesson, to be changed.
    pub fn copy_route(&self) -> Route {
        Route::at(match &self.origin {
            LessonOrigin::BuiltIn(index) => format!("{COPY_PLACE}{}", BUILT_IN[*index].0),
            LessonOrigin::Own(sealed) => format!("{COPY_PLACE}{sealed}"),
        })
    }

    /// The page's own steps run on from lesson to lesson. Its challenges stand alone.
    pub fn moved(&self, by: isize) -> Option<Self> {
        let steps: Vec<Self> =
            if self.lesson_number().is_some() { Self::course().collect() } else { self.clone().all_steps().collect() };
        steps.get(steps.iter().position(|position| position == self)?.checked_add_signed(by)?).cloned()
    }
}
