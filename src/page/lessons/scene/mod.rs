//! What one step shows: some work, how it is looked at, and what is pointed out. docs/formats.md lists its settings.

pub(super) mod settings;
mod source;

use std::sync::Arc;

use super::commands::ViewCommand;
use super::cue::{Cue, CuedSubject, LabPart, places_in};
use crate::analysis::Form;
use crate::base::geometry::Scope;
use crate::io::link::LinkError;
use crate::network::NeuronId;
use crate::page::lab::frame::TreeStates;
use crate::page::lab::link::{self, ShortLink};
use crate::page::lab::refine::ShortChoice;
use crate::page::lab::{Run, Timeline, ViewSettings};
use crate::page::views::ViewName;
use settings::{BlockSettings, NamedError, SettingError, list, one_of, real, whole, yes_or_no};
pub use source::SceneSource;

const OF_LAB_VIEW: [&str; 10] =
    ["at", "layers", "shade", "scope", "circuit", "tree", "class", "wide", "select", "show"];
const OF_ANY_VIEW: [&str; 3] = ["do", "point at", "cover"];

#[derive(Clone, Debug)]
pub struct LessonScene {
    /// All the rest follows from these.
    settings: BlockSettings,
    pub source: Arc<SceneSource>,
    pub view: ViewSettings,
    /// The step of training to show, if not the last.
    at: Option<u32>,
    pub cue: Cue,
}

impl PartialEq for LessonScene {
    fn eq(&self, other: &Self) -> bool {
        [true, false].into_iter().all(|of_source| self.part(of_source) == other.part(of_source))
    }
}

impl LessonScene {
    pub(super) fn names() -> Vec<&'static str> {
        [&SceneSource::names()[..], &OF_LAB_VIEW, &OF_ANY_VIEW].concat()
    }

    /// A scene that names no work of its own has that of the one `before`.
    pub(super) fn read(mut settings: BlockSettings, before: Option<&Self>) -> Result<Self, NamedError> {
        let source = match before.filter(|_| settings.among(&SceneSource::names(), true).0.is_empty()) {
            Some(before) => {
                settings.0.splice(..0, before.part(true).0);
                before.source.clone()
            }
            None => Arc::new(SceneSource::read(&settings)?),
        };
        if source.view_name() != ViewName::Lab {
            settings.refuse(&OF_LAB_VIEW, "outside the Lab")?;
        }
        let mut view = view(&settings, source.view())?;
        let mut cue = cue(&settings, &source, &view)?;
        // The surface stands in the plane's panel.
        if cue.parts.contains(&LabPart::Surface) && !cue.parts.contains(&LabPart::Plane) {
            cue.parts.push(LabPart::Plane);
        }
        view.surface = cue.parts.contains(&LabPart::Surface);
        view.trees = cue.parts.contains(&LabPart::Trees).then(|| view.trees.unwrap_or(TreeStates::All));
        Ok(Self { at: settings.read("at", whole)?, settings, source, view, cue })
    }

    /// The work that a place in the page holds.
    pub fn of_place(place: &str) -> Result<Self, SettingError> {
        let mut settings = BlockSettings::default();
        settings.set(if ViewName::ALL.iter().any(|view| view.name() == place) { "view" } else { "link" }, place);
        Self::read(settings, None).map_err(|(_, error)| error)
    }

    /// The settings of its work, or else all the others.
    fn part(&self, of_source: bool) -> BlockSettings {
        self.settings.among(&SceneSource::names(), of_source)
    }

    /// The settings to write after the scene `before`.
    pub(super) fn written(&self, before: Option<&Self>) -> BlockSettings {
        let mut own = self.part(true);
        if before.is_some_and(|before| before.part(true) == own) {
            own.0.clear();
        } else if before.is_some() && own.0.is_empty() {
            own.set("view", ViewName::Lab.name());
        }
        BlockSettings([own.0, self.part(false).0].concat())
    }

    /// The same with other parts of the Lab on show.
    pub fn showing(&self, parts: &[LabPart]) -> Self {
        let mut settings = self.part(false);
        settings.set("show", parts.iter().map(|part| part.name()).collect::<Vec<_>>().join(", "));
        Self::read(settings, Some(self)).unwrap_or_else(|_| self.clone())
    }

    /// The same data with nothing learned or drawn, so that a challenge's link does not hold its answer.
    pub fn unsolved(&self) -> Option<Self> {
        let view = self.challenge_view();
        let in_lab = |run: Run| ShortLink::encode(&run, &view).unwrap_or_else(|_| link::encode(&run, &view));
        Self::of_place(&self.source.untrained().map(in_lab).or_else(|| Some(self.source.undrawn()?.link()))?).ok()
    }

    /// How an attempt at a challenge on its data is looked at.
    pub fn challenge_view(&self) -> ViewSettings {
        let is_picture = matches!(&*self.source, SceneSource::Given(given) if given.0.painting().picture().is_some());
        if is_picture { ViewSettings::of_picture() } else { ViewSettings::default() }
    }

    /// Its run in the Lab at its own step, given what came of its source's replay.
    pub fn run(&self, replayed: Option<Timeline>) -> Option<Result<Run, LinkError>> {
        Some(self.source.run(replayed)?.map(|mut run| {
            self.at.iter().for_each(|&step| run.timeline.go_to_step(step.into()));
            run
        }))
    }
}

fn view(settings: &BlockSettings, mut view: ViewSettings) -> Result<ViewSettings, NamedError> {
    view.layers = settings.read("layers", whole)?.or(view.layers);
    view.hide_boundary_regions = settings.read("shade", yes_or_no)?.map_or(view.hide_boundary_regions, |shade| !shade);
    let scopes = [("box", Scope::Box), ("plane", Scope::Plane)];
    view.scope = settings.read("scope", |name| one_of(name, scopes))?.unwrap_or(view.scope);
    let trees = [("all", TreeStates::All), ("boundary", TreeStates::Boundary)];
    view.trees = settings.read("tree", |name| one_of(name, trees))?.or(view.trees);
    let classes = (0..crate::data::MAX_LAB_CLASSES).map(|class| ((class + 1).to_string(), class));
    view.class = settings.read("class", |number| one_of(number, classes))?.unwrap_or(view.class);
    if let Some(is_wide) = settings.read("wide", yes_or_no)? {
        (view.wide_circuit, view.folding.all) = (is_wide, is_wide.then_some(true));
    }
    settings.read("circuit", |text| choose_circuit(text, &mut view))?;
    Ok(view)
}

fn choose_circuit(text: &str, view: &mut ViewSettings) -> Result<(), SettingError> {
    let unknown = || {
        SettingError::Value(
            text.to_owned(),
            "exact, paper, short, short and its atoms, or grid and a side from 8 to 1024",
        )
    };
    (view.form, view.short, view.grid) = match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["exact"] => (Form::Minimal, ShortChoice::Never, None),
        ["paper"] => (Form::Paper, ShortChoice::Never, None),
        ["short"] => (Form::Minimal, ShortChoice::Atoms(u16::MAX), None),
        ["short", atoms] => (Form::Minimal, ShortChoice::Atoms(whole(atoms)?), None),
        ["grid", side] => (Form::Grid, ShortChoice::Never, Some(whole(side)?)),
        _ => return Err(unknown()),
    };
    view.is_sound().then_some(()).ok_or_else(unknown)
}

fn cue(settings: &BlockSettings, source: &SceneSource, view: &ViewSettings) -> Result<Cue, NamedError> {
    let (name, units) = (source.view_name(), source.units());
    let place = |word: &str| one_of(word, places_in(name).iter().copied());
    let part = |word: &str| one_of(word, LabPart::all_for(&units).map(|part| (part.name(), part)));
    let usual = || match (view.trees.filter(|_| !units.has_several_classes()), view.surface && !units.has_one_input) {
        (Some(_), _) => vec![LabPart::Trees],
        (_, true) => vec![LabPart::Headline, LabPart::Plane, LabPart::Surface, LabPart::Circuit],
        _ => LabPart::USUAL.into_iter().chain(view.selected.map(|_| LabPart::Inspector)).collect(),
    };
    Ok(Cue {
        commands: settings
            .read("do", |text| list(text, |word| one_of(word, ViewCommand::of(name))))?
            .unwrap_or_default(),
        parts: settings.read("show", |text| list(text, part))?.filter(|parts| !parts.is_empty()).unwrap_or_else(usual),
        selection: settings.read("select", subject)?,
        outline: settings.read("point at", place)?,
        covered: settings.read("cover", |text| list(text, place))?.unwrap_or_default(),
    })
}

fn subject(text: &str) -> Result<CuedSubject, SettingError> {
    let unknown = || {
        SettingError::Value(
            text.to_owned(),
            "output, neuron with a layer and a place from 1, or region with an x and a y",
        )
    };
    let from_one = |number: &str| whole::<u8>(number)?.checked_sub(1).map(usize::from).ok_or_else(unknown);
    match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["output"] => Ok(CuedSubject::Output),
        ["neuron", layer, index] => Ok(CuedSubject::Neuron(NeuronId::new(from_one(layer)?, from_one(index)?))),
        ["region", x, y] => Ok(CuedSubject::RegionAt([real(x)?, real(y)?])),
        _ => Err(unknown()),
    }
}
