//! The study on show, those before it, and all that leads to a new one.

use leptos::prelude::*;

use super::worker::ImageWorker;
use crate::circuit::NodeId;
use crate::page::digits::{
    DigitCircuitChoice, DigitImage, DigitsModel, DigitsScene, FIRST_IMAGES, GateStatistics, ImageSet, InspectorTab,
    PREFIX, PREVIEW_IMAGES, ProstheticRole, ProveDigitsRequest, RepairDigitsRequest, StudyDigitsRequest,
    TestDigitsRequest, TestResults, TrainDigitsRequest,
};
use crate::page::documents::Controller;
use crate::page::undo::Undo;
use crate::page::views::ViewName;
use crate::page::widgets::{Activity, Shared};
use crate::page::workers::background::Background;
use crate::page::workers::task::TaskError;

const MAX_UNDOS: usize = 30;

/// Why a model comes to be shown.
#[derive(Clone, Copy, PartialEq)]
pub enum ModelSource {
    /// It is that of the address or of a stored document, so the controller has already put the last work aside.
    Opened,
    Chosen,
}

/// The signals that the view's components share.
#[derive(Clone, Copy)]
pub struct DigitsState {
    pub study: RwSignal<Option<Shared<GateStatistics>>>,
    pub changes: RwSignal<Undo<Shared<GateStatistics>>>,
    pub choice: RwSignal<DigitCircuitChoice>,
    pub tested: RwSignal<Option<TestResults>>,
    pub tab: RwSignal<InspectorTab>,
    /// Whether the inspector's numbers are open, which they stay from gate to gate.
    pub shows_numbers: RwSignal<bool>,
    /// Fires when a lesson wants the study's first gate chosen again.
    pub rechoose: Trigger,
    pub followed: RwSignal<Option<DigitImage>>,
    /// Whether the drawing pad is to be brought into sight, once it is there.
    pub wants_pad: RwSignal<bool>,
    /// Whether the document's network is not on show yet.
    pub is_opening: StoredValue<bool>,
    /// What goes on with the last training.
    next_stint: RwSignal<Option<TrainDigitsRequest>>,
    pub controller: Controller,
    pub worker: ImageWorker,
    /// The opening or the repair of a model.
    pub activity: Activity,
    pub training: Activity,
    /// The fitting of the short circuits.
    pub shortening: Activity,
    /// The counting of more images than a preview has.
    pub counting: Activity,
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
        let [activity, training, shortening, counting, testing] = <[Activity; 5]>::default();
        let proof = Background::new(worker.client, move || {
            let is_idle = !activity.is_busy() && !shortening.is_busy();
            let study = study.get().filter(|study| is_idle && !study.is_preview())?;
            study.explanation.as_ref()?.finding.awaits_proof().then(|| ProveDigitsRequest(study.model.clone()))
        });
        Effect::new(move || {
            let counts = |study: &GateStatistics| study.explanation.as_ref().map(|found| found.overview.counts.clone());
            if let Some((proven, shown)) = proof.answer().zip(study.get_untracked())
                && (proven.circuit() != shown.circuit() || counts(&proven) != counts(&shown))
            {
                study.set(Some(proven));
            }
        });
        let state = Self {
            study,
            changes: RwSignal::new(Undo::keeping(MAX_UNDOS)),
            choice: RwSignal::new(DigitCircuitChoice::Short(None)),
            tested: RwSignal::default(),
            tab: RwSignal::default(),
            shows_numbers: RwSignal::default(),
            rechoose: Trigger::new(),
            followed: RwSignal::default(),
            wants_pad: RwSignal::default(),
            is_opening: StoredValue::default(),
            next_stint: RwSignal::default(),
            controller: expect_context(),
            worker,
            activity,
            training,
            shortening,
            counting,
            testing,
            proof,
        };
        Effect::new(move || state.count_for_exact());
        provide_context(state);
        state
    }

    /// Whether another study is on its way.
    pub fn is_busy(self) -> bool {
        self.activity.is_busy() || self.training.is_busy()
    }

    /// Turns to the short or the exact circuit.
    pub fn choose(self, choice: DigitCircuitChoice) {
        self.choice.set(choice);
        self.controller.rename_place(choice.in_link(&self.controller.route.get_untracked().place));
    }

    /// Loads a ready scene, and shows it.
    pub fn open_scene(self, scene: DigitsScene, source: ModelSource) {
        self.tab.set(InspectorTab::Gate);
        self.activity.run(async move || {
            let file = self.worker.fetch(scene.file(), "network");
            self.load_to_show(self.activity, scene.setup().images).await?;
            let damaged = |cause| self.worker.damaged(format!("{} is damaged: {cause}", scene.file()));
            let model = DigitsModel::from_file(&file.await?).map_err(damaged)?;
            self.show(self.study_of(self.activity, model).await?, source);
            Ok(())
        });
    }

    /// Builds a model's circuit, and shows it. Its figures count at least so many training `images`.
    pub fn open_model(self, model: DigitsModel, source: ModelSource, images: usize) {
        self.activity.run(async move || {
            self.worker.load(self.activity, &[images]).await?;
            self.show(self.study_of(self.activity, model.clone()).await?, source);
            Ok(())
        });
    }

    /// Reads a saved model, and shows it.
    pub fn open_file(self, file: web_sys::File) {
        self.activity.run(async move || {
            let refusal = |cause: &str| TaskError::permanent(format!("cannot open {}: {cause}", file.name()));
            if file.size() > 30e6 {
                return Err(refusal("it is over 30 MB"));
            }
            let buffer = file.array_buffer().await.map_err(|_| refusal("it could not be read"))?;
            let model = DigitsModel::from_file(&js_sys::Uint8Array::new(&buffer).to_vec());
            let model = model.map_err(|cause| refusal(&cause.to_string()))?;
            // A file may hold a construction or prosthetics, which only the exact circuit shows.
            self.choice.set(DigitCircuitChoice::Exact);
            self.show(self.study_of(self.activity, model).await?, ModelSource::Chosen);
            Ok(())
        });
    }

    /// The training that has not ended, which is a part of the document.
    pub fn unfinished_training(self) -> Option<TrainDigitsRequest> {
        self.next_stint.get().filter(|_| self.training.is_busy() || self.training.can_retry())
    }

    /// Trains a network to its end, a stint at a time, and shows it.
    pub fn train(self, first: TrainDigitsRequest) {
        let Self { training, next_stint, .. } = self;
        let setup = first.setup.clone();
        next_stint.set(Some(first.clone()));
        training.run(async move || {
            self.worker.load(training, &[setup.images]).await?;
            let model = loop {
                let stint = next_stint.get_untracked().unwrap_or_else(|| first.clone());
                let (checkpoint, model) = training.stage("Training", self.worker.ask(&stint)).await?;
                let step = checkpoint.step;
                training.share.set(Some(f64::from(step) / f64::from(setup.course.steps)));
                next_stint.set(Some(TrainDigitsRequest { from: Some(checkpoint), ..stint }));
                if step >= setup.course.steps {
                    break model;
                }
            };
            let study = self.study_of(training, model).await?;
            training.task.cancel();
            self.activity.task.cancel();
            self.show(study, ModelSource::Chosen);
            self.tab.set(InspectorTab::Gate);
            self.test();
            Ok(())
        });
    }

    /// Replaces a gate with a prosthetic in the given role. Without a target, the best repair is looked for.
    pub fn repair(self, target: Option<(NodeId, ProstheticRole)>) {
        let Some(study) = self.study.get_untracked() else { return };
        self.activity.run(async move || {
            self.worker.load(self.activity, &[study.model.setup.images, ImageSet::Validation.size()]).await?;
            let pending = self.worker.ask(&RepairDigitsRequest((*study).clone(), target));
            let model = self.activity.stage("Training prosthetics", pending).await?;
            self.show(self.study_of(self.activity, model).await?, ModelSource::Chosen);
            self.tab.set(InspectorTab::Repair);
            Ok(())
        });
    }

    /// Runs the study on the test set.
    pub fn test(self) {
        let Some(study) = self.study.get_untracked() else { return };
        self.testing.run(async move || {
            self.worker.load(self.testing, &[0, 0, ImageSet::Test.size()]).await?;
            self.testing.say("Testing");
            self.tested.set(Some(self.worker.ask(&TestDigitsRequest((*study).clone())).await?));
            Ok(())
        });
    }

    /// Goes back to the study before.
    pub fn undo(self) {
        let study = self.changes.write().earlier.pop();
        if let Some(study) = study {
            self.activity.task.cancel();
            self.put_on_show(study, ModelSource::Chosen);
        }
    }

    /// Takes the last prosthetic out. This also works on a circuit that was opened with its splices.
    pub fn undo_repair(self, model: &DigitsModel) {
        let before = model.before_last_splice();
        if self.changes.read_untracked().earlier.last().is_some_and(|study| study.model == before) {
            self.undo();
        } else {
            self.open_model(before, ModelSource::Chosen, 0);
        }
    }

    /// Gives the worker the images that the chosen circuit takes, for a network that was trained on so many.
    async fn load_to_show(self, activity: Activity, images: usize) -> Result<(), TaskError> {
        let is_exact = self.choice.get_untracked() == DigitCircuitChoice::Exact;
        let [train, validation] = if is_exact { FIRST_IMAGES } else { PREVIEW_IMAGES };
        self.worker.load(activity, &[images.min(train), validation]).await
    }

    /// Replaces a preview once the exact circuit is chosen.
    fn count_for_exact(self) {
        let preview = self.study.get().filter(|study| study.is_preview());
        match preview.filter(|_| self.choice.get() == DigitCircuitChoice::Exact) {
            None => self.counting.task.cancel(),
            Some(preview) => self.counting.run(async move || {
                self.study.set(Some(self.study_of(self.counting, preview.model.clone()).await?));
                Ok(())
            }),
        }
    }

    async fn study_of(self, activity: Activity, model: DigitsModel) -> Result<Shared<GateStatistics>, TaskError> {
        self.load_to_show(activity, model.setup.images).await?;
        let caption =
            if model.surgery.is_some() { "Running the spliced circuit" } else { "Building and verifying the circuit" };
        Ok(Shared::new(activity.stage(caption, self.worker.ask(&StudyDigitsRequest(model))).await?))
    }

    /// Shows a study, and keeps the one before for Undo.
    fn show(self, study: Shared<GateStatistics>, source: ModelSource) {
        if let Some(before) = self.study.get_untracked().filter(|before| before.model != study.model) {
            self.changes.write().record(before);
        }
        self.put_on_show(study, source);
    }

    fn put_on_show(self, study: Shared<GateStatistics>, source: ModelSource) {
        let (model, before) = (&study.model, self.study.get_untracked());
        let before = before.as_ref().map(|study| &study.model).filter(|_| !self.is_opening.get_value());
        let goes_on =
            |before: &DigitsModel| before.network == model.network && model.splices().starts_with(before.splices());
        // Anything else would lose the document's network, one of its repairs, or its training.
        if source == ModelSource::Chosen && !before.is_some_and(goes_on) {
            self.controller.put_aside(ViewName::Digits);
            self.training.task.cancel();
        }
        match DigitsScene::of(model) {
            Some(scene) => {
                self.controller.rename_place(self.choice.get_untracked().in_link(&format!("{PREFIX}{}", scene.name())))
            }
            None if source == ModelSource::Opened || before == Some(model) => {}
            None => self.controller.rename_place(ViewName::Digits.name().to_owned()),
        }
        self.is_opening.set_value(false);
        self.testing.task.cancel();
        self.tested.set(None);
        self.study.set(Some(study.clone()));
        // Only the test set can judge a repair, so that one is worth its download.
        if self.worker.has_test_images() || model.surgery.is_some() {
            self.test();
        }
    }
}
