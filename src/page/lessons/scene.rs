//! What one step shows and says.

use std::sync::Arc;

use super::command::ViewCommand;
use crate::base::text::percent;
use crate::page::lab::explain::SubjectDescription;
use crate::page::lab::frame::{Frame, PlaneStructure, ShownCircuit, TreePictures};
use crate::page::lab::{Run, Subject, ViewSettings};

const WITHIN_LIMITS: &str = "a lesson's network is within the limits";

/// One step of a lesson, worked out.
pub struct LessonScene {
    /// It may hold [`Cue::QUOTE`].
    pub text: String,
    /// What goes in the Lab, unless the lesson is in another view.
    pub lab: Option<AnalysedRun>,
    pub cue: Cue,
}

/// A part of the Lab that a step can show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabPart {
    Headline,
    Network,
    Plane,
    Surface,
    /// The line under the plane that counts Σ and Σ₀.
    Regions,
    Circuit,
    Inspector,
    /// The slider that reveals each layer's lines.
    Lines,
    Counts,
    Curves,
    Trees,
}

impl LabPart {
    /// Its name in the style sheet.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// What a step does in the page. It names parts of the page by CSS selectors.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cue {
    /// What the view is to do first, in order.
    pub commands: &'static [ViewCommand],
    /// All that is on show of the Lab.
    pub parts: &'static [LabPart],
    /// What is outlined and scrolled to.
    pub outline: Option<&'static str>,
    /// What is hidden, as it would answer the step's question.
    pub veil: Option<&'static str>,
    /// The element whose words stand for [`Self::QUOTE`].
    pub quote: Option<&'static str>,
}

impl Cue {
    pub const QUOTE: &str = "{quote}";
}

impl LessonScene {
    /// A step in a view beside the Lab.
    pub fn elsewhere(commands: &'static [ViewCommand], text: impl Into<String>) -> Self {
        Self { text: text.into(), lab: None, cue: Cue { commands, ..Cue::default() } }
    }

    pub fn outlining(mut self, selector: &'static str) -> Self {
        self.cue.outline = Some(selector);
        self
    }

    pub fn veiling(mut self, selector: &'static str) -> Self {
        self.cue.veil = Some(selector);
        self
    }

    pub fn quoting(mut self, selector: &'static str) -> Self {
        self.cue.quote = Some(selector);
        self
    }
}

/// A run, a view of it, and the analysis that the Lab will show for them.
#[derive(Clone)]
pub struct AnalysedRun {
    pub run: Run,
    pub view: ViewSettings,
    pub frame: Arc<Frame>,
}

impl AnalysedRun {
    pub fn saying(&self, text: String, parts: &'static [LabPart]) -> LessonScene {
        // A term stays on one line with its sign.
        let text = ["+", "−", "≥", "="]
            .iter()
            .fold(text, |text, sign| text.replace(&format!(" {sign} "), &format!("\u{a0}{sign}\u{a0}")));
        let mut seen = self.clone();
        seen.view.surface = parts.contains(&LabPart::Surface);
        LessonScene { text, lab: Some(seen), cue: Cue { parts, ..Cue::default() } }
    }

    pub fn selecting(mut self, subject: Subject) -> Self {
        self.view.selected = Some(subject);
        self
    }

    pub fn selecting_output(self) -> Self {
        let root = self.shown().finding.circuit().root();
        self.selecting(Subject::Node(root))
    }

    pub fn structure(&self) -> &PlaneStructure {
        self.frame.structure().expect(WITHIN_LIMITS)
    }

    pub fn shown(&self) -> &ShownCircuit {
        self.frame.shown().expect(WITHIN_LIMITS)
    }

    pub fn trees(&self) -> &TreePictures {
        self.structure().trees.iter().flatten().next().expect(WITHIN_LIMITS)
    }

    /// The most that Figure 10's tree and the network differ by.
    pub fn largest_difference(&self) -> f64 {
        self.trees().difference().iter().fold(0.0, |largest, value| value.abs().max(largest))
    }

    pub fn points(&self) -> usize {
        self.run.data().train.len()
    }

    pub fn layers(&self) -> usize {
        self.run.network().hidden().len()
    }

    pub fn parameters(&self) -> usize {
        self.run.network().parameter_count()
    }

    pub fn regions(&self) -> usize {
        self.structure().regions.len()
    }

    pub fn boundary_regions(&self) -> usize {
        self.structure().regions.on_boundary.len()
    }

    pub fn atoms(&self) -> usize {
        self.shown().finding.circuit().size().atoms
    }

    pub fn accuracy(&self) -> String {
        percent(self.frame.answer.train.accuracy)
    }

    /// As the inspector writes it.
    pub fn formula(&self, subject: Subject) -> String {
        SubjectDescription::of(&self.frame, subject, [0.0; 2]).formula
    }

    pub fn selected_formula(&self) -> String {
        self.formula(self.view.selected.unwrap_or(Subject::Probe))
    }
}
