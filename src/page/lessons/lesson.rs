//! A lesson: a title, and steps that each say something beside a scene.

use std::sync::Arc;

use super::challenge::{Challenge, ChallengeError, ChallengeGoals};
use super::scene::LessonScene;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    pub title: String,
    /// This and a step's words are Markdown.
    pub summary: String,
    pub steps: Vec<LessonStep>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LessonStep {
    pub heading: String,
    pub prose: String,
    pub question: String,
    /// It is hidden until it is asked for.
    pub answer: String,
    pub scene: LessonScene,
    /// They make the step a challenge on its scene's data.
    pub goals: Option<ChallengeGoals>,
}

impl Lesson {
    pub fn shown_title(&self) -> &str {
        if self.title.trim().is_empty() { "A lesson" } else { self.title.trim() }
    }

    /// Whether it is one challenge and nothing else.
    pub fn is_lone_challenge(&self) -> bool {
        matches!(&self.steps[..], [step] if step.goals.is_some())
    }

    pub fn challenges(&self) -> Vec<Arc<Challenge>> {
        self.steps.iter().filter_map(|step| step.challenge()?.ok()).map(Arc::new).collect()
    }

    /// The first step whose challenge cannot be set, and why.
    pub fn check(&self) -> Result<(), (usize, ChallengeError)> {
        let mut names = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            let Some(challenge) = step.challenge().transpose().map_err(|error| (index, error))? else { continue };
            if challenge.title.is_empty() || names.contains(&challenge.name()) {
                return Err((index, ChallengeError::Heading));
            }
            names.push(challenge.name());
        }
        Ok(())
    }
}

impl LessonStep {
    /// With no words yet.
    pub fn showing(scene: LessonScene) -> Self {
        let [heading, prose, question, answer] = Default::default();
        Self { heading, prose, question, answer, scene, goals: None }
    }

    pub fn challenge(&self) -> Option<Result<Challenge, ChallengeError>> {
        Some(Challenge::new(&self.heading, self.goals?, &self.scene))
    }
}
