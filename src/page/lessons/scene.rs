//! What one step shows and says.

use std::sync::Arc;

use super::commands::ViewCommand;
use crate::base::text::{grouped, number, percent};
use crate::page::lab::explain::SubjectDescription;
use crate::page::lab::frame::{Frame, PlaneStructure, ShownCircuit, TreePictures};
use crate::page::lab::{Run, Subject, ViewSettings};

const WITHIN_LIMITS: &str = "a lesson's network is within the limits";

type NamedFigure = (&'static str, fn(&AnalysedRun) -> String);

/// The figures of a run that a step's words may name, as in "It has {regions} regions".
const FIGURES: [NamedFigure; 11] = [
    ("points", |seen| grouped(seen.run.data().train.len())),
    ("layers", |seen| grouped(seen.run.network().hidden().len())),
    ("parameters", |seen| grouped(seen.run.network().parameter_count())),
    ("step", |seen| grouped(seen.frame.question.step)),
    ("accuracy", |seen| percent(seen.frame.answer.train.accuracy)),
    ("regions", |seen| grouped(seen.regions())),
    ("boundary regions", |seen| grouped(seen.boundary_regions())),
    ("atoms", |seen| grouped(seen.atoms())),
    ("selected formula", |seen| seen.formula(seen.view.selected.unwrap_or(Subject::Probe))),
    ("tree's difference", |seen| number(seen.trees().largest_difference())),
    ("tree's leaves", |seen| grouped(seen.trees().leaves)),
];

/// One step of a lesson, worked out.
pub struct LessonScene {
    /// Its words, in which each name in braces is to be filled in.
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
    /// The element whose words stand for `{quote}`.
    pub quote: Option<&'static str>,
}

impl LessonScene {
    /// A step in a view beside the Lab.
    pub fn elsewhere(commands: &'static [ViewCommand], text: &str) -> Self {
        Self { text: text.to_owned(), lab: None, cue: Cue { commands, ..Cue::default() } }
    }

    /// Fills in a name in the words. A term stays on one line with its sign.
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.text = self.text.replace(&format!("{{{name}}}"), &value.to_string()).replace("(0, ", "(0,\u{a0}");
        for sign in ["+", "−", "≥", "="] {
            self.text = self.text.replace(&format!(" {sign} "), &format!("\u{a0}{sign}\u{a0}"));
        }
        self
    }

    /// Fills in the [`FIGURES`] of a run, whose names start with `prefix` in the words.
    pub fn with_figures(mut self, prefix: &str, seen: &AnalysedRun) -> Self {
        for (name, figure) in FIGURES.map(|(name, figure)| (format!("{prefix}{name}"), figure)) {
            if self.text.contains(&format!("{{{name}}}")) {
                self = self.with(&name, figure(seen));
            }
        }
        self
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
    /// A step that shows some parts of the Lab, and speaks of this run's figures.
    pub fn saying(&self, text: &str, parts: &'static [LabPart]) -> LessonScene {
        let mut seen = self.clone();
        seen.view.surface = parts.contains(&LabPart::Surface);
        let cue = Cue { parts, ..Cue::default() };
        LessonScene { text: text.to_owned(), lab: Some(seen), cue }.with_figures("", self)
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

    pub fn regions(&self) -> usize {
        self.structure().regions.len()
    }

    pub fn boundary_regions(&self) -> usize {
        self.structure().regions.on_boundary.len()
    }

    pub fn atoms(&self) -> usize {
        self.shown().finding.circuit().size().atoms
    }

    /// As the inspector writes it.
    pub fn formula(&self, subject: Subject) -> String {
        SubjectDescription::of(&self.frame, subject, [0.0; 2]).formula
    }
}
