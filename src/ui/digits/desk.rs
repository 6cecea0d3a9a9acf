//! The study on show, those before it, and all that leads to a new one.

use std::time::Duration;

use leptos::prelude::*;

use super::lane::Lane;
use super::line::{self, Trouble, outcome};
use crate::circuit::NodeId;
use crate::digits::{Errand, Image, Library, Model, Outcome, PREFIX, Piece, Role, Scene, Setup, Study, Subset, Tested};
use crate::ui::widgets::{Shared, fragment, rename_address};

const HOME: &str = "digits";
const MAX_UNDOS: usize = 30;
/// The training images that are loaded just to fill the arrays. More come when training or the user asks.
const FIRST_IMAGES: usize = 5000;

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Gate,
    Diagnose,
    Repair,
    Follow,
}

#[derive(Clone, Copy)]
pub struct Desk {
    pub study: RwSignal<Option<Shared<Study>>>,
    earlier: RwSignal<Vec<Shared<Study>>>,
    /// The scene that the study is, if it is still just that.
    pub scene: RwSignal<Option<Scene>>,
    pub tested: RwSignal<Option<Tested>>,
    pub tab: RwSignal<Tab>,
    pub followed: RwSignal<Option<Image>>,
    /// The page's own copy of the validation images, to show them.
    pub library: StoredValue<Library>,
    /// The fragment that was last acted on.
    address: StoredValue<String>,
    pub lane: Lane,
    pub test_lane: Lane,
}

impl Desk {
    pub fn provide() -> Self {
        let (study, earlier, scene, tested, followed, library, address) = Default::default();
        let (tab, lane, test_lane) = (RwSignal::new(Tab::Gate), Lane::new(), Lane::new());
        let desk = Self { study, earlier, scene, tested, tab, followed, library, address, lane, test_lane };
        provide_context(desk);
        desk
    }

    pub fn follow_address(self, fragment: String) {
        if fragment == *self.address.read_value() {
            return;
        }
        match fragment.strip_prefix(PREFIX) {
            Some(rest) => match Scene::named(rest) {
                Some(scene) => self.open_scene(scene),
                None => match Model::from_link(rest) {
                    Ok(model) => self.open(model, fragment.clone()),
                    Err(error) => self.refuse(error),
                },
            },
            None if self.study.read_untracked().is_none() && self.lane.doing.read_untracked().is_none() => {
                self.open_scene(Scene::Memorised);
            }
            None => {}
        }
        self.address.set_value(fragment);
    }

    pub fn refuse(self, cause: impl ToString) {
        self.lane.cancel();
        self.lane.trouble.set(Some(Trouble::lasting(cause)));
    }

    pub fn open_scene(self, scene: Scene) {
        self.lane.run(move || async move {
            line::warm_up();
            let file = line::fetch(scene.file());
            self.load_for(scene.setup().images.min(FIRST_IMAGES)).await?;
            let damaged = |cause| line::spoil(format!("{} is damaged: {cause}", scene.file()));
            let model = Model::from_file(&file.await?).map_err(damaged)?;
            self.explain(model, format!("{PREFIX}{}", scene.name())).await?;
            self.tab.set(Tab::Gate);
            Ok(())
        });
    }

    fn open(self, model: Model, address: String) {
        self.lane.run(move || self.explain(model.clone(), address.clone()));
    }

    pub fn open_model(self, model: Model) {
        self.open(model, HOME.to_owned());
    }

    pub fn open_file(self, file: web_sys::File) {
        self.lane.run(move || {
            let file = file.clone();
            async move {
                let refusal = |cause: &str| Trouble::lasting(format!("cannot open {}: {cause}", file.name()));
                if file.size() > 30e6 {
                    return Err(refusal("it is over 30 MB"));
                }
                let buffer = file.array_buffer().await.map_err(|_| refusal("it could not be read"))?;
                let model = Model::from_file(&js_sys::Uint8Array::new(&buffer).to_vec());
                self.explain(model.map_err(|cause| refusal(&cause))?, HOME.to_owned()).await
            }
        });
    }

    /// Counts the arrays on all the training images.
    pub fn count_all(self, model: Model) {
        self.lane.run(move || {
            let model = model.clone();
            async move {
                self.load_for(model.setup.images).await?;
                self.explain(model, self.address.get_value()).await
            }
        });
    }

    pub fn train(self, setup: Setup) {
        self.learn("Training", Tab::Gate, setup.images, move || Errand::Train(setup.clone()));
    }

    /// Without an order, the best repair is looked for.
    pub fn repair(self, order: Option<(NodeId, Role)>) {
        let Some(study) = self.study.get_untracked() else { return };
        let images = study.model.setup.images;
        self.learn("Training prosthetics", Tab::Repair, images, move || {
            Errand::Repair(Box::new((*study).clone()), order)
        });
    }

    fn learn(self, doing: &'static str, then: Tab, images: usize, errand: impl Fn() -> Errand + 'static) {
        self.lane.run(move || {
            let errand = errand();
            async move {
                self.load_for(images).await?;
                self.lane.say(doing);
                let watch = Watch::start(self.lane, doing);
                let model = outcome!(Model, errand);
                drop(watch);
                self.explain(model, HOME.to_owned()).await?;
                self.tab.set(then);
                self.test();
                Ok(())
            }
        });
    }

    pub fn test(self) {
        let Some(study) = self.study.get_untracked() else { return };
        self.test_lane.run(move || {
            let errand = Errand::Test(Box::new((*study).clone()));
            async move {
                self.load(self.test_lane, Subset::Test.pieces(Subset::Test.len())).await?;
                self.test_lane.say("Testing");
                self.tested.set(Some(outcome!(Tested, errand)));
                Ok(())
            }
        });
    }

    pub fn can_undo(self) -> bool {
        !self.earlier.read().is_empty()
    }

    pub fn undo(self) {
        let study = self.earlier.write().pop();
        if let Some(study) = study {
            self.lane.cancel();
            self.show(study, HOME.to_owned());
        }
    }

    /// This also works on a circuit that was opened with its splices.
    pub fn undo_repair(self, model: &Model) {
        let before = model.before_last_splice();
        if self.earlier.read_untracked().last().is_some_and(|study| study.model == before) {
            self.undo();
        } else {
            self.open_model(before);
        }
    }

    async fn explain(self, model: Model, address: String) -> Result<(), Trouble> {
        self.load_for(model.setup.images.min(FIRST_IMAGES)).await?;
        self.lane.say(if model.surgery.is_some() {
            "Running the spliced circuit"
        } else {
            "Building and verifying the circuit"
        });
        let study = Shared::new(outcome!(Study, Errand::Study(Box::new(model))));
        let mut earlier = self.earlier.write();
        earlier.extend(self.study.get_untracked().filter(|before| before.model != study.model));
        if earlier.len() > MAX_UNDOS {
            earlier.remove(0);
        }
        self.show(study, address);
        Ok(())
    }

    fn show(self, study: Shared<Study>, address: String) {
        self.test_lane.cancel();
        self.tested.set(None);
        let is_same = self.study.read_untracked().as_ref().is_some_and(|before| before.model == study.model);
        if !is_same || address != HOME {
            self.scene.set(address.strip_prefix(PREFIX).and_then(Scene::named));
        }
        self.study.set(Some(study));
        if Subset::Test.pieces(1).all(line::is_kept) {
            self.test();
        }
        // Work can end while another view is on show, and the address is then that view's.
        if fragment().split('.').next() == Some(HOME) && rename_address(&address).is_ok() {
            self.address.set_value(address);
        }
    }

    async fn load_for(self, images: usize) -> Result<(), Trouble> {
        self.load(self.lane, Subset::Train.pieces(images).chain(Subset::Validation.pieces(1))).await
    }

    async fn load(self, lane: Lane, pieces: impl Iterator<Item = Piece>) -> Result<(), Trouble> {
        let missing = pieces.filter(|&piece| !line::is_kept(piece));
        let requests: Vec<_> = missing.map(|piece| (piece, line::fetch(piece.file()))).collect();
        let count = requests.len();
        for (done, (piece, request)) in requests.into_iter().enumerate() {
            lane.say("Loading images");
            lane.share.set((count > 2).then_some(done as f64 / count as f64));
            let bytes = request.await?;
            if piece.set() == Subset::Validation {
                self.library.write_value().keep(piece, &bytes).map_err(line::spoil)?;
            }
            line::keep(piece, bytes).await?;
        }
        Ok(())
    }
}

/// Asks the worker how far it has come, until it is dropped.
struct Watch(Option<IntervalHandle>);

impl Watch {
    fn start(lane: Lane, doing: &'static str) -> Self {
        lane.share.set(Some(0.0));
        let look = move || {
            js_sys::futures::spawn_local(async move {
                if let Ok(Outcome::Progress(share)) = line::ask(Errand::Progress).await
                    && lane.doing.get_untracked() == Some(doing)
                {
                    lane.share.set(Some(share));
                }
            });
        };
        Self(set_interval_with_handle(look, Duration::from_millis(120)).ok())
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.iter().for_each(IntervalHandle::clear);
    }
}
