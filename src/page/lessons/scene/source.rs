//! Where a scene's work comes from: a link, settings to train with, written weights, or just a view.

use super::settings::{BlockSettings, NamedError, SettingError, list, one_of, real, whole, yes_or_no};
use crate::base::geometry::Bounds;
use crate::classifier::{Classifier, Schema};
use crate::data::{DataSet, DataSpec, Units};
use crate::io::link::{LinkError, unseal};
use crate::network::{HiddenWidths, Network};
use crate::page::build::{HandCircuit, HandWiring, HandWork};
use crate::page::lab::link::{self, ShortLink};
use crate::page::lab::{Painting, Replay, Run, RunSetup, Timeline, ViewSettings};
use crate::page::route::Route;
use crate::page::views::ViewName;
use crate::train::Recipe;

const OF_DATA: [&str; 6] = ["data", "points", "noise", "label noise", "data seed", "independent"];
const OF_TRAINING: [&str; 5] = ["recipe", "rate", "batch", "seed", "steps"];
const OF_NETWORK: [&str; 3] = ["widths", "weights", "name"];
/// The box of a network whose weights are written down.
const WRITTEN_BOUNDS: Bounds = Bounds { min: [-3.0; 2], max: [3.0; 2] };

#[derive(Debug)]
pub enum SceneSource {
    Trained(Replay),
    Replayed(Box<ShortLink>),
    Given(Box<(Run, ViewSettings)>),
    /// The place of a view beside the Lab.
    Elsewhere(String),
}

impl SceneSource {
    /// The settings that say where the work comes from.
    pub fn names() -> Vec<&'static str> {
        [&["link", "view"][..], &OF_DATA, &OF_NETWORK, &OF_TRAINING].concat()
    }

    pub fn read(settings: &BlockSettings) -> Result<Self, NamedError> {
        if let Some(linked) = settings.read("link", Self::linked)? {
            return settings.refuse(&Self::names()[1..], "beside a link").map(|()| linked);
        }
        let views = ViewName::ALL.iter().filter(|&&view| view != ViewName::Lessons).map(|&view| (view.name(), view));
        match settings.read("view", |name| one_of(name, views))?.unwrap_or_default() {
            ViewName::Lab if settings.get("weights").is_some() => {
                settings.refuse(&OF_TRAINING, "beside written weights")?;
                Ok(Self::Given(Box::new((written(settings)?, plain()))))
            }
            ViewName::Lab => {
                settings.refuse(&["name"], "without weights").and_then(|()| replay(settings)).map(Self::Trained)
            }
            ViewName::Build if settings.get("data").is_some() => {
                settings.refuse(&[&OF_NETWORK[..], &OF_TRAINING].concat(), "in Build")?;
                let circuit = HandCircuit { lines: Vec::new(), wiring: HandWiring::NOTHING };
                let work = HandWork { data: data(settings)?, painting: Painting::default(), circuit };
                Self::linked(&work.link()).map_err(|error| ("data".to_owned(), error))
            }
            view => {
                settings.refuse(&Self::names()[2..], "in this view").map(|()| Self::Elsewhere(view.name().to_owned()))
            }
        }
    }

    /// From a whole address, or from the part after its "#".
    fn linked(address: &str) -> Result<Self, SettingError> {
        let address = address.trim_matches(['<', '>']);
        let route = Route::parse(address.split_once('#').map_or(address, |(_, fragment)| fragment));
        let is_one_word = route.place.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
        let read = match route.view() {
            _ if !is_one_word => Err(LinkError::Foreign),
            ViewName::Lessons => Err(LinkError::Foreign),
            ViewName::Lab => match ShortLink::decode(&route.place) {
                Some(short) => short.map(|short| Self::Replayed(Box::new(short))),
                None => link::decode(&route.place).map(|given| Self::Given(Box::new(given))),
            },
            _ => {
                let sealed = route.place.find(".v1.").map(|start| unseal(&route.place[start + 1..]));
                sealed
                    .transpose()
                    .and(HandWork::from_link(&route.place).transpose())
                    .map(|_| Self::Elsewhere(route.place))
            }
        };
        read.map_err(SettingError::refused)
    }

    pub fn view_name(&self) -> ViewName {
        if let Self::Elsewhere(place) = self { Route::at(place).view() } else { ViewName::Lab }
    }

    /// Those of its run in the Lab.
    pub fn units(&self) -> Units {
        match self {
            Self::Given(given) => given.0.units(),
            _ => self.replay().map(|replay| Units::of_set(replay.setup.data.set)).unwrap_or_default(),
        }
    }

    /// How it is looked at, unless the scene says otherwise.
    pub fn view(&self) -> ViewSettings {
        match self {
            Self::Replayed(short) => short.view().clone(),
            Self::Given(given) => given.1.clone(),
            _ => plain(),
        }
    }

    /// The training that must be done before it can be shown.
    pub fn replay(&self) -> Option<&Replay> {
        match self {
            Self::Trained(replay) => Some(replay),
            Self::Replayed(short) => Some(&short.replay),
            _ => None,
        }
    }

    /// Its run in the Lab, given what came of its [replay](Self::replay).
    pub fn run(&self, replayed: Option<Timeline>) -> Option<Result<Run, LinkError>> {
        Some(match self {
            Self::Trained(replay) => Ok(Run::resumed(replay.setup.clone(), Painting::default(), replayed?)),
            Self::Replayed(short) => short.clone().finish(replayed?).map(|(run, _)| run),
            Self::Given(given) => Ok(given.0.clone()),
            Self::Elsewhere(_) => return None,
        })
    }

    /// Its run before any training.
    pub fn untrained(&self) -> Option<Run> {
        match self {
            Self::Given(given) => Some(Run::new(given.0.setup.clone(), given.0.painting().clone())),
            _ => Some(Run::untrained(self.replay()?.setup.clone())),
        }
    }

    /// Whether it holds rows of a user's table.
    pub fn has_rows(&self) -> bool {
        matches!(self, Self::Given(given) if given.0.has_rows())
            || self.undrawn().is_some_and(|work| work.painting.has_rows())
    }

    /// Its points in Build, with no line.
    pub fn undrawn(&self) -> Option<HandWork> {
        let Self::Elsewhere(place) = self else { return None };
        let circuit = HandCircuit { lines: Vec::new(), wiring: HandWiring::NOTHING };
        Some(HandWork { circuit, ..HandWork::from_link(place)?.ok()? })
    }
}

/// Without the marks that a lesson has yet to explain.
fn plain() -> ViewSettings {
    ViewSettings { hide_boundary_regions: true, hide_missed: true, ..ViewSettings::default() }
}

fn data(settings: &BlockSettings) -> Result<DataSpec, NamedError> {
    let sets = DataSet::PLAIN.into_iter().chain([DataSet::Steps]).chain(DataSet::OF_CLASSES);
    let named = sets.filter_map(|set| Some((serde_json::to_value(set).ok()?.as_str()?.to_owned(), set)));
    let mut data = DataSpec::new(settings.read("data", |name| one_of(name, named))?.unwrap_or(DataSet::DataIi), 1);
    // Each is checked as it is set, so that an error has its line.
    for name in &OF_DATA[1..] {
        settings.read(name, |text| {
            match *name {
                "points" => data.size = whole(text)?,
                "noise" => data.noise = real(text)?,
                "label noise" => data.label_noise = real(text)?,
                "data seed" => data.seed = whole(text)?,
                _ => data.independent = yes_or_no(text)?,
            }
            data.check().map_err(SettingError::refused)
        })?;
    }
    Ok(data)
}

fn widths(settings: &BlockSettings) -> Result<HiddenWidths, NamedError> {
    let given = settings.read("widths", |text| text.replace(' ', "").parse().map_err(SettingError::refused))?;
    Ok(given.unwrap_or_else(|| HiddenWidths::paper(3)))
}

fn replay(settings: &BlockSettings) -> Result<Replay, NamedError> {
    let recipes = [("quick", Recipe::QUICK), ("paper", Recipe::PAPER)];
    let mut recipe = settings.read("recipe", |name| one_of(name, recipes))?.unwrap_or(Recipe::QUICK);
    let checked = |recipe: Recipe| recipe.check().map(|()| recipe).map_err(SettingError::refused);
    recipe = settings.read("rate", |text| checked(Recipe { rate: real(text)?, ..recipe }))?.unwrap_or(recipe);
    recipe = settings.read("batch", |text| checked(Recipe { batch: Some(whole(text)?), ..recipe }))?.unwrap_or(recipe);
    let seed = settings.read("seed", whole)?.unwrap_or(1);
    let setup = RunSetup { data: data(settings)?, shape: widths(settings)?, recipe, seed };
    let replay = Replay::new(setup, settings.read("steps", whole)?.unwrap_or_default());
    let too_long =
        || ("steps".to_owned(), SettingError::refused("this would take over a minute to train: ask for fewer steps"));
    Some(replay).filter(Replay::is_bounded).ok_or_else(too_long)
}

/// Each neuron has its weights and then its bias. With no data, it has two inputs and a box of its own.
fn written(settings: &BlockSettings) -> Result<Run, NamedError> {
    let has_data = settings.get("data").is_some();
    settings
        .refuse(if has_data { &["name"] } else { &OF_DATA }, if has_data { "beside data" } else { "without data" })?;
    let Replay { setup, .. } = replay(settings)?;
    let read = |text: &str| {
        let parameters = list(&text.replace(';', ","), real)?;
        let plan = setup.plan(&Units::of_set(setup.data.set));
        let network = Network::from_parameters(&plan, &parameters).map_err(SettingError::refused)?;
        if has_data {
            return Ok(Run::resumed(setup, Painting::default(), Timeline::at(0, network)));
        }
        let classifier = Classifier::new(Schema::of_numbers(&["x", "y"], &["False", "True"]), network);
        Run::on_model(settings.get("name").unwrap_or("A network"), &classifier, WRITTEN_BOUNDS)
            .map_err(SettingError::refused)
    };
    read(settings.get("weights").unwrap_or_default()).map_err(|error| ("weights".to_owned(), error))
}
