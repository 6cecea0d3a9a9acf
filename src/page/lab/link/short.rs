//! The short link: a seed and a number of steps to replay, and a fingerprint of the weights that must result.
//!
//! Its JSON is of nested lists, since the names of fields would double its length. See docs/formats.md.

use crate::analysis::Form;
use crate::base::geometry::{Point, Scope};
use crate::data::{DataSet, DataSpec};
use crate::io::link::{LinkError, crc32, invalid, seal, unseal};
use crate::network::{HiddenWidths, Network};
use crate::page::lab::frame::TreeStates;
use crate::page::lab::refine::ShortChoice;
use crate::page::lab::{NoReplay, Painting, Replay, Run, RunSetup, Speed, Subject, Timeline, ViewSettings};
use crate::train::{Optimizer, Recipe, WeightInit};

const PREFIX: &str = "r.";
/// The switch that lies above every size of short circuit.
const SURFACE: u32 = 1 << 21;
/// The chosen class is counted in these, above that.
const CLASS: u32 = 2 * SURFACE;

type DataList = (DataSet, u32, f64, f64, u32);
type RecipeList = (Optimizer, f64, Option<u32>, WeightInit);
type ViewList =
    (Scope, Form, Option<usize>, usize, Option<TreeStates>, Option<Point>, Option<usize>, u32, Option<Subject>, Speed);
/// On a second line, if any is set.
type ExtrasList = ([f64; 2], bool);
type ShortLinkList = (DataList, HiddenWidths, RecipeList, u32, u32, u32, ViewList);

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ShortLink {
    pub replay: Replay,
    /// The opening has none.
    fingerprint: Option<u32>,
    /// A worker needs only the run.
    #[serde(skip)]
    view: ViewSettings,
}

impl ShortLink {
    pub fn opening() -> Self {
        Self { replay: Replay::opening(), fingerprint: None, view: ViewSettings::default() }
    }

    /// The view that it opens with.
    pub fn view(&self) -> &ViewSettings {
        &self.view
    }

    pub fn is_opening(&self) -> bool {
        self.fingerprint.is_none()
    }

    /// The fragment, or why a replay would not be exact. It leaves out panning, zooming and folded gates.
    pub fn encode(run: &Run, view: &ViewSettings) -> Result<String, NoReplay> {
        let Replay { setup: RunSetup { data, shape, recipe, seed }, steps, .. } = Replay::of(run)?;
        let switches = [view.hide_boundary_regions, view.hide_missed, view.show_test, view.wide_circuit];
        let short = match view.short {
            ShortChoice::Never => 0,
            ShortChoice::IfLarge => 1,
            ShortChoice::Atoms(atoms) => 2 + u32::from(atoms),
        };
        let switches = switches.iter().rev().fold(short, |bits, &on| 2 * bits + u32::from(on));
        let switches = switches + SURFACE * u32::from(view.surface) + CLASS * view.class as u32;
        let probe = view.probe.map(|probe| probe.map(|coordinate| (coordinate * 1000.0).round() / 1000.0));
        let ViewSettings { scope, form, grid, simplify, trees, layers, selected, speed, .. } = *view;
        let list: ShortLinkList = (
            (data.set, data.size, data.noise, data.label_noise, data.seed),
            shape,
            (recipe.optimizer, recipe.rate, recipe.batch, recipe.start),
            seed,
            steps,
            fingerprint(run.network()),
            (scope, form, grid, simplify, trees, probe, layers, switches, selected, speed),
        );
        let mut text = serde_json::to_string(&list).expect("the list is plain data");
        let extras: ExtrasList = (recipe.decay, data.independent);
        if extras != ExtrasList::default() {
            text = format!("{text}\n{}", serde_json::to_string(&extras).expect("the list is plain data"));
        }
        Ok(format!("{PREFIX}{}", seal(text.as_bytes())))
    }

    /// `None` if the fragment is another kind of link.
    pub fn decode(fragment: &str) -> Option<Result<Self, LinkError>> {
        fragment.strip_prefix(PREFIX).map(Self::read)
    }

    fn read(sealed: &str) -> Result<Self, LinkError> {
        let payload = unseal(sealed).map_err(LinkError::after_prefix)?;
        let text = String::from_utf8_lossy(&payload);
        let (text, extras) = text.split_once('\n').unwrap_or((&text, "[[0,0],false]"));
        let (decay, independent): ExtrasList = serde_json::from_slice(extras.as_bytes()).map_err(invalid)?;
        let (data, shape, (optimizer, rate, batch, start), seed, steps, fingerprint, view): ShortLinkList =
            serde_json::from_slice(text.as_bytes()).map_err(invalid)?;
        let data =
            DataSpec { set: data.0, size: data.1, noise: data.2, label_noise: data.3, seed: data.4, independent };
        let replay =
            Replay::new(RunSetup { data, shape, recipe: Recipe { optimizer, rate, batch, start, decay }, seed }, steps);
        let (scope, form, grid, simplify, trees, probe, layers, switches, selected, speed) = view;
        let mut view = ViewSettings { scope, form, grid, simplify, trees, probe, layers, ..ViewSettings::default() };
        (view.selected, view.speed) = (selected, speed);
        [view.hide_boundary_regions, view.hide_missed, view.show_test, view.wide_circuit] =
            [1, 2, 4, 8].map(|bit| switches & bit != 0);
        view.surface = switches & SURFACE != 0;
        view.class = (switches / CLASS) as usize;
        view.short = match switches % SURFACE / 16 {
            0 => ShortChoice::Never,
            1 => ShortChoice::IfLarge,
            code => ShortChoice::Atoms(u16::try_from(code - 2).unwrap_or(u16::MAX)),
        };
        replay.setup.check().map_err(invalid)?;
        match (replay.is_bounded(), view.is_sound()) {
            (false, _) => Err(invalid("it asks for more training than a link may")),
            (_, false) => Err(invalid("its view is out of range")),
            _ => Ok(Self { replay, fingerprint: Some(fingerprint), view }),
        }
    }

    /// The run, if the replay came out as the link says that it must.
    pub fn finish(self, timeline: Timeline) -> Result<(Run, ViewSettings), LinkError> {
        let run = Run::resumed(self.replay.setup, Painting::default(), timeline);
        if self.fingerprint.is_some_and(|expected| expected != fingerprint(run.network())) {
            return Err(invalid(
                "its replay gave other weights than its fingerprint. Ask for the link with the weights",
            ));
        }
        Ok((run, self.view))
    }
}

/// The CRC-32 of the parameters as little-endian f64.
fn fingerprint(network: &Network) -> u32 {
    crc32(&network.parameters().into_iter().flat_map(f64::to_le_bytes).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::job::finish;
    use crate::network::NeuronId;
    use crate::page::lab::{History, link};
    use crate::testing::fixture;
    use crate::train::Trainer;

    fn train(history: &mut History, steps: u32) {
        let run = history.run().clone();
        let RunSetup { recipe, seed, .. } = run.setup;
        let mut trainer = Trainer::new(&run.timeline.current().checkpoint, &run.data().train, recipe, seed);
        (0..steps).for_each(|_| trainer.step().unwrap());
        history.extend(trainer.checkpoint(), run.painting().is_empty().then_some(recipe));
    }

    fn trained() -> History {
        let mut history =
            History::new(Run::untrained(RunSetup { shape: HiddenWidths::paper(3), ..RunSetup::opening() }));
        history.set_recipe(Recipe { batch: Some(50), ..Recipe::QUICK });
        [7, 30, 66].into_iter().for_each(|steps| train(&mut history, steps));
        history
    }

    fn view() -> ViewSettings {
        ViewSettings {
            scope: Scope::Plane,
            form: Form::Grid,
            grid: Some(1024),
            simplify: 12,
            trees: Some(TreeStates::Boundary),
            probe: Some([-10.125, -11.375]),
            layers: Some(2),
            hide_missed: true,
            wide_circuit: true,
            selected: Some(Subject::Neuron(NeuronId::new(1, 2))),
            ..ViewSettings::default()
        }
    }

    /// Replays in as many parts as there can be.
    fn open(link: &str) -> Result<(Run, ViewSettings), LinkError> {
        let short = ShortLink::decode(link).unwrap()?;
        let mut so_far = None::<Timeline>;
        while so_far.as_ref().is_none_or(|timeline| timeline.last_step() < short.replay.steps) {
            so_far = Some(finish(short.replay.clone().go_on(so_far, &|| true)));
        }
        short.finish(so_far.unwrap())
    }

    /// The kept link stays for good.
    #[test]
    fn a_short_link_replays_the_same_weights_and_momentum() {
        let history = trained();
        let link = ShortLink::encode(history.run(), &view()).unwrap();
        for link in [link.as_str(), fixture("links/v1-short.txt").trim()] {
            let (run, opened) = open(link).unwrap();
            assert_eq!(run.timeline.current().checkpoint, history.run().timeline.current().checkpoint);
            assert_eq!((&run.setup, &opened), (&history.run().setup, &view()));
            assert!(Replay::of(&run).is_ok());
        }
    }

    #[test]
    fn it_is_offered_only_where_replay_is_exact() {
        let spoilers: [fn(&mut History); 4] = [
            |history| history.edit_network("", history.run().network().with_neuron_off(NeuronId::new(0, 1))),
            |history| history.set_recipe(Recipe { rate: 0.1, ..history.run().setup.recipe }),
            |history| history.paint(Painting::default().with_point([0.0, 0.0], true).unwrap(), false),
            |history| *history = History::new(link::decode(&link::encode(history.run(), &view())).unwrap().0),
        ];
        for (index, spoil) in spoilers.into_iter().enumerate() {
            let mut history = trained();
            spoil(&mut history);
            assert!(Replay::of(history.run()).is_err(), "{index}");
            train(&mut history, 5);
            // Undoing a setting or a point does not undo the steps taken with it.
            history.undo(&mut ViewSettings::default());
            assert_eq!(Replay::of(history.run()).is_ok(), index == 0, "{index}");
        }
    }

    #[test]
    fn a_wrong_fingerprint_and_an_endless_run_are_refused() {
        let link = ShortLink::encode(trained().run(), &view()).unwrap();
        let text = String::from_utf8(unseal(&link[PREFIX.len()..]).unwrap()).unwrap();
        for (to, cause) in
            [(",154,104,", "other weights"), (",155,103,", "other weights"), (",154,4000000000,", "more training")]
        {
            let changed = format!("{PREFIX}{}", seal(text.replace(",154,103,", to).as_bytes()));
            assert!(open(&changed).unwrap_err().to_string().contains(cause), "{to}");
        }
        assert!((2..link.len()).all(|end| ShortLink::decode(&link[..end]) == Some(Err(LinkError::Damaged))));
    }

    #[test]
    fn the_longest_settings_leave_room_for_an_address() {
        let data = DataSpec {
            set: DataSet::DataINoisy,
            size: 19_876,
            noise: 0.123,
            label_noise: 0.456,
            seed: 4_012_345_678,
            independent: true,
        };
        let recipe = Recipe {
            optimizer: Optimizer::Descent,
            rate: 0.00789,
            batch: Some(1234),
            start: WeightInit::Scaled,
            decay: [0.001, 0.0],
        };
        let setup = RunSetup {
            data,
            shape: "64,53,42,31,20,19,28,37,46,55,63,17".parse().unwrap(),
            recipe,
            seed: 3_987_654_321,
        };
        let link = ShortLink::encode(&Run::untrained(setup), &view()).unwrap();
        assert!(link.len() < 280, "{}", link.len());
        let opened = open(&link).unwrap().0.setup;
        assert_eq!((opened.data, opened.recipe), (data, recipe));
    }
}
