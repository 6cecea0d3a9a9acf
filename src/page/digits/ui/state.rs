//! The study on show, those before it, and all that leads to a new one.

use leptos::prelude::*;

use super::activity::Activity;
use super::worker::ImageWorker;
use crate::base::protocol::{Request, ViewsWorker};
use crate::circuit::NodeId;
use crate::page::digits::{
    DigitCircuitChoice, DigitImage, DigitsError, DigitsModel, DigitsScene, DigitsSetup, FIRST_IMAGES, GateStatistics,
    ImageChunk, ImageSet, ImageStore, InspectorTab, PREFIX, ProstheticRole, ProveDigitsRequest, RepairDigitsRequest,
    StudyDigitsRequest, TestDigitsRequest, TestResults, TrainDigitsRequest,
};
use crate::page::documents::Controller;
use crate::page::lessons::ViewCommand;
use crate::page::undo::Undo;
use crate::page::views::ViewName;
use crate::page::widgets::Shared;
use crate::page::workers::background::Background;
use crate::page::workers::task::TaskError;

const HOME: &str = "digits";
const MAX_UNDOS: usize = 30;

/// The signals that the view's components share.
#[derive(Clone, Copy)]
pub struct DigitsState {
    pub study: RwSignal<Option<Shared<GateStatistics>>>,
    changes: RwSignal<Undo<Shared<GateStatistics>>>,
    /// The scene that the study is, if it is still just that.
    pub scene: RwSignal<Option<DigitsScene>>,
    pub choice: RwSignal<DigitCircuitChoice>,
    pub tested: RwSignal<Option<TestResults>>,
    pub tab: RwSignal<InspectorTab>,
    /// Whether the inspector's numbers are open, which they stay from gate to gate.
    pub shows_numbers: RwSignal<bool>,
    /// Fires when a lesson wants the study's first gate chosen again.
    pub rechoose: Trigger,
    pub followed: RwSignal<Option<DigitImage>>,
    /// The page's own copy of the validation images, to show them.
    pub validation_images: StoredValue<ImageStore>,
    /// The place at which the study is shown, without its choice of circuit.
    address: StoredValue<String>,
    /// Whether the address holds a link whose network is not on show yet.
    pub is_opening: StoredValue<bool>,
    /// The link of the document that is being restored.
    restoring: StoredValue<Option<String>>,
    pub controller: Controller,
    pub worker: ImageWorker,
    /// The work towards the next study.
    pub activity: Activity,
    /// The fitting of the short circuits.
    pub shortening: Activity,
    /// The run of the test set, which holds nothing else up.
    pub testing: Activity,
    /// The study again, in exact arithmetic.
    pub proof: Background<GateStatistics>,
}

impl DigitsState {
    /// Makes the state, and offers it to the view as a context.
    pub fn provide() -> Self {
        let study = RwSignal::new(None::<Shared<GateStatistics>>);
        let worker = ImageWorker::new();
        let activity = Activity::default();
        let shortening = Activity::default();
        let proof = Background::new(worker.client, move || {
            let study = study.get().filter(|_| !activity.is_busy() && !shortening.is_busy())?;
            study.explanation.as_ref()?.finding.awaits_proof().then(|| ProveDigitsRequest(study.model.clone()))
        });
        Effect::new(move || {
            let counts = |own: &GateStatistics| own.explanation.as_ref().map(|found| found.overview.counts.clone());
            if let Some((proven, shown)) = proof.answer().zip(study.get_untracked())
                && (proven.circuit() != shown.circuit() || counts(&proven) != counts(&shown))
            {
                study.set(Some(proven));
            }
        });
        let choice = RwSignal::new(DigitCircuitChoice::Short(None));
        let state = Self {
            choice,
            shortening,
            study,
            proof,
            changes: RwSignal::new(Undo::keeping(MAX_UNDOS)),
            scene: RwSignal::default(),
            tested: RwSignal::default(),
            tab: RwSignal::new(InspectorTab::Gate),
            rechoose: Trigger::new(),
            shows_numbers: RwSignal::default(),
            followed: RwSignal::default(),
            validation_images: StoredValue::default(),
            address: StoredValue::default(),
            is_opening: StoredValue::default(),
            restoring: StoredValue::default(),
            controller: expect_context(),
            worker,
            activity,
            testing: Activity::default(),
        };
        provide_context(state);
        state
    }

    /// Shows the network of a document that was kept as this link, in the place of all that the view has.
    pub fn restore_link(self, choice: DigitCircuitChoice, link: String) {
        self.study.set(None);
        self.changes.write().clear();
        self.choice.set(choice);
        self.open_link(&link, HOME.to_owned());
        self.restoring.set_value(Some(link));
    }

    /// A network that is not a scene is then shown at `address`.
    pub fn open_link(self, link: &str, address: String) {
        let rest = link.strip_prefix(PREFIX).unwrap_or_default();
        match DigitsScene::named(rest) {
            Some(scene) => self.open_scene(scene),
            None => match DigitsModel::from_link(rest) {
                Ok(model) => self.open_at(model, address),
                Err(error) => self.refuse(error),
            },
        }
    }

    /// Turns to the short or the exact circuit.
    pub fn choose(self, choice: DigitCircuitChoice) {
        self.choice.set(choice);
        self.controller.rename_place(choice.in_link(&self.controller.route.get_untracked().place));
    }

    /// Stops the work in hand, and says why.
    pub fn refuse(self, cause: impl ToString) {
        self.activity.task.cancel();
        self.activity.task.error.set(Some(TaskError::permanent(cause)));
    }

    /// Loads a ready scene, and shows it.
    pub fn open_scene(self, scene: DigitsScene) {
        self.activity.run(move || async move {
            self.worker.start();
            let file = self.worker.fetch(scene.file());
            self.load_to_show(self.activity, &scene.setup()).await?;
            let damaged = |cause| self.worker.damaged(format!("{} is damaged: {cause}", scene.file()));
            let model = DigitsModel::from_file(&file.await?).map_err(damaged)?;
            self.explain(model, format!("{PREFIX}{}", scene.name())).await?;
            self.tab.set(InspectorTab::Gate);
            Ok(())
        });
    }

    fn open_at(self, model: DigitsModel, address: String) {
        self.activity.run(move || self.explain(model.clone(), address.clone()));
    }

    /// Builds a model's circuit, and shows it.
    pub fn open_model(self, model: DigitsModel) {
        self.open_at(model, HOME.to_owned());
    }

    /// Reads a saved model, and shows it.
    pub fn open_file(self, file: web_sys::File) {
        self.activity.run(move || {
            let file = file.clone();
            async move {
                let refusal = |cause: &str| TaskError::permanent(format!("cannot open {}: {cause}", file.name()));
                if file.size() > 30e6 {
                    return Err(refusal("it is over 30 MB"));
                }
                let buffer = file.array_buffer().await.map_err(|_| refusal("it could not be read"))?;
                let model = DigitsModel::from_file(&js_sys::Uint8Array::new(&buffer).to_vec());
                self.explain(model.map_err(|cause| refusal(&cause.to_string()))?, HOME.to_owned()).await?;
                // A file may hold a construction or prosthetics, which only the exact circuit shows.
                self.choice.set(DigitCircuitChoice::Exact);
                Ok(())
            }
        });
    }

    /// Counts the arrays on all the training images.
    pub fn count_all(self, model: DigitsModel) {
        self.activity.run(move || {
            let model = model.clone();
            async move {
                self.load_for(self.activity, model.setup.images).await?;
                self.explain(model, self.address.get_value()).await
            }
        });
    }

    /// Trains a new network, and shows it.
    pub fn train(self, setup: DigitsSetup) {
        self.learn("Training", InspectorTab::Gate, setup.images, TrainDigitsRequest(setup));
    }

    /// Replaces a gate with a prosthetic in the given role. Without a target, the best repair is looked for.
    pub fn repair(self, target: Option<(NodeId, ProstheticRole)>) {
        let Some(study) = self.study.get_untracked() else { return };
        let request = RepairDigitsRequest { study: (*study).clone(), target };
        self.learn("Training prosthetics", InspectorTab::Repair, study.model.setup.images, request);
    }

    /// Has a model trained on so many `images`, and shows it with the inspector at `tab`.
    fn learn<R>(self, caption: &'static str, tab: InspectorTab, images: usize, request: R)
    where
        R: Request<Worker = ViewsWorker, Response = Result<DigitsModel, DigitsError>>,
    {
        let request = Shared::new(request);
        self.activity.run(move || {
            let request = request.clone();
            async move {
                self.load_for(self.activity, images).await?;
                self.activity.say(caption);
                let show_share = move |share| self.activity.share.set(Some(share));
                show_share(0.0);
                let model = self.worker.ask(&*request).on_progress(show_share).await?.map_err(TaskError::permanent)?;
                self.explain(model, HOME.to_owned()).await?;
                self.tab.set(tab);
                self.test();
                Ok(())
            }
        });
    }

    /// Runs the study on the test set.
    pub fn test(self) {
        let Some(study) = self.study.get_untracked() else { return };
        self.testing.run(move || {
            let request = TestDigitsRequest((*study).clone());
            async move {
                self.load(self.testing, ImageSet::Test.pieces(ImageSet::Test.len())).await?;
                self.testing.say("Testing");
                self.tested.set(Some(self.worker.ask(&request).await?));
                Ok(())
            }
        });
    }

    /// Carries out a lesson's command. It returns false for one that is another view's, or too early.
    pub fn obey(self, command: ViewCommand) -> bool {
        let study = self.study.get();
        let target = study.as_deref().and_then(repair_target);
        let is_repaired = study.as_ref().is_some_and(|study| study.model.surgery.is_some());
        match command {
            ViewCommand::ShowMemorisedOrRepairedGate | ViewCommand::RepairMemorisedGate if is_repaired => {}
            ViewCommand::ShowMemorisedGate | ViewCommand::ShowMemorisedOrRepairedGate => {
                if target.is_none() {
                    self.open_scene(DigitsScene::Memorised);
                }
            }
            ViewCommand::RepairMemorisedGate if target.is_some() => self.repair(target),
            ViewCommand::ShowTab(tab) if study.is_some() => self.tab.set(tab),
            _ => return false,
        }
        self.choose(DigitCircuitChoice::Exact);
        self.rechoose.notify();
        true
    }

    /// Whether there is an earlier study.
    pub fn can_undo(self) -> bool {
        self.changes.read().can_undo()
    }

    /// Goes back to the study before.
    pub fn undo(self) {
        let study = self.changes.write().earlier.pop();
        if let Some(study) = study {
            self.activity.task.cancel();
            self.show(study, HOME.to_owned());
        }
    }

    /// Takes the last prosthetic out. This also works on a circuit that was opened with its splices.
    pub fn undo_repair(self, model: &DigitsModel) {
        let before = model.before_last_splice();
        if self.changes.read_untracked().earlier.last().is_some_and(|study| study.model == before) {
            self.undo();
        } else {
            self.open_model(before);
        }
    }

    async fn explain(self, model: DigitsModel, address: String) -> Result<(), TaskError> {
        self.load_to_show(self.activity, &model.setup).await?;
        self.activity.say(if model.surgery.is_some() {
            "Running the spliced circuit"
        } else {
            "Building and verifying the circuit"
        });
        let study = Shared::new(self.worker.ask(&StudyDigitsRequest(model)).await?.map_err(TaskError::permanent)?);
        if let Some(before) = self.study.get_untracked().filter(|before| before.model != study.model) {
            self.changes.write().record(before);
        }
        self.show(study, address);
        Ok(())
    }

    fn show(self, study: Shared<GateStatistics>, address: String) {
        if self.replaces_document(&study.model, &address) {
            self.controller.put_aside(ViewName::Digits);
        }
        self.is_opening.set_value(false);
        self.testing.task.cancel();
        self.tested.set(None);
        let is_same = self.study.read_untracked().as_ref().is_some_and(|before| before.model == study.model);
        if !is_same || address != HOME {
            self.scene.set(address.strip_prefix(PREFIX).and_then(DigitsScene::named));
        }
        self.study.set(Some(study));
        if ImageSet::Test.pieces(1).all(|chunk| self.worker.has(chunk)) {
            self.test();
        }
        self.controller.rename_place(self.choice.get_untracked().in_link(&address));
        self.address.set_value(address);
    }

    /// Whether showing a model would lose the document's network, or one of its repairs.
    fn replaces_document(self, model: &DigitsModel, address: &str) -> bool {
        let is_restored =
            self.restoring.write_value().take().is_some_and(|link| link == address || link == model.link());
        let goes_on =
            |before: &DigitsModel| before.network == model.network && model.splices().starts_with(before.splices());
        !is_restored && !self.study.get_untracked().is_some_and(|before| goes_on(&before.model))
    }

    /// Gives the worker the images that it takes to show a network.
    pub async fn load_to_show(self, activity: Activity, setup: &DigitsSetup) -> Result<(), TaskError> {
        self.load_for(activity, setup.images.min(FIRST_IMAGES)).await
    }

    async fn load_for(self, activity: Activity, images: usize) -> Result<(), TaskError> {
        self.load(activity, ImageSet::Train.pieces(images).chain(ImageSet::Validation.pieces(1))).await
    }

    async fn load(self, activity: Activity, chunks: impl Iterator<Item = ImageChunk>) -> Result<(), TaskError> {
        let missing = chunks.filter(|&chunk| !self.worker.has(chunk));
        let requests: Vec<_> = missing.map(|chunk| (chunk, self.worker.fetch(chunk.file()))).collect();
        let count = requests.len();
        for (done, (chunk, request)) in requests.into_iter().enumerate() {
            activity.say("Loading images");
            activity.share.set((count > 2).then_some(done as f64 / count as f64));
            let bytes = request.await?;
            if chunk.set() == ImageSet::Validation {
                self.validation_images.write_value().keep(chunk, &bytes).map_err(|cause| self.worker.damaged(cause))?;
            }
            self.worker.keep(chunk, bytes).await?;
        }
        Ok(())
    }
}

/// The gate that has memorised and the role for its prosthetic, unless the circuit has been repaired already.
pub fn repair_target(study: &GateStatistics) -> Option<(NodeId, ProstheticRole)> {
    let culprit = study.culprit().filter(|_| study.model.surgery.is_none())?;
    Some((culprit.node, study.role(culprit.node)))
}
