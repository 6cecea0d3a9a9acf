//! What the Lab asks of its worker.
//!
//! That worker keeps nothing that the page needs, so nothing is lost if it has to start a new one.

use std::cell::Cell;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::frame::{FrameRequest, FrameResponse};
use super::{Replay, Timeline};
use crate::base::job::{Budget, finish};
use crate::base::protocol::{JobContext, LabWorker, Request, ViewsWorker, requests};
use crate::data::{ClassPicture, Data, PictureError};
use crate::train::{Checkpoint, Recipe, Trainer, TrainingHalt, train_to};

const REPORT_MILLISECONDS: f64 = 250.0;

thread_local!(static OPENING: Cell<Option<Timeline>> = const { Cell::new(None) });

/// Trains the opening network before it is asked for, in a worker that starts ahead of the page.
pub fn prepare_opening() {
    OPENING.set(Some(finish(Replay::opening().run())));
}

requests! {
    LabWorker;

    /// The next part of a replay, so that the page can show the steps so far.
    pub struct ReplayPartRequest {
        pub replay: Replay,
        pub so_far: Option<Timeline>,
    }
    async fn serve(self, context) -> Timeline {
        if let Some(prepared) = OPENING.take().filter(|_| self.replay == Replay::opening()) {
            return prepared;
        }
        let deadline = (context.clock)() + REPORT_MILLISECONDS;
        self.replay.go_on(self.so_far, &|| (context.clock)() >= deadline).await
    }

    /// A stretch of training. It ends after `steps`, or with the first step that passes `milliseconds`.
    pub struct TrainRequest {
        pub from: Arc<Checkpoint>,
        pub data: Arc<Data>,
        pub recipe: Recipe,
        pub seed: u32,
        pub steps: u32,
        pub milliseconds: f64,
    }
    async fn serve(self, context) -> TrainResponse {
        let deadline = (context.clock)() + self.milliseconds;
        let mut trainer = Trainer::new(&self.from, &self.data.train, self.recipe, self.seed);
        let last = self.from.step.saturating_add(self.steps);
        let halt = train_to(&mut trainer, last, |_| (context.clock)() >= deadline).await.err();
        TrainResponse { checkpoint: (trainer.steps_taken() > self.from.step).then(|| trainer.checkpoint()), halt }
    }
}

/// Where a stretch of training ended.
#[derive(Serialize, Deserialize)]
pub struct TrainResponse {
    /// None if not even one step could be taken.
    pub checkpoint: Option<Checkpoint>,
    pub halt: Option<TrainingHalt>,
}

impl Request for Replay {
    type Response = Timeline;
    type Worker = LabWorker;
    const NAME: &str = "Replay";

    async fn serve(self, _: JobContext) -> Timeline {
        self.run().await
    }
}

impl Request for FrameRequest {
    type Response = FrameResponse;
    type Worker = LabWorker;
    const NAME: &str = "Analyze";

    async fn serve(self, _: JobContext) -> FrameResponse {
        FrameResponse::with::<false>(&self, &Budget::PAGE).await
    }
}

requests! {
    ViewsWorker;

    /// The same for a request that [has extras](FrameRequest::has_extras).
    pub struct FullFrameRequest(pub Arc<FrameRequest>);
    async fn serve(self, _) -> FrameResponse {
        FrameResponse::to(&self.0, &Budget::PAGE).await
    }

    /// Turns an image's colours into classes.
    pub struct PictureRequest {
        pub name: String,
        /// Red, green, blue and alpha, row by row.
        #[serde(with = "serde_bytes")]
        pub pixels: Vec<u8>,
        pub width: usize,
        /// Whether two colours are only ink and paper.
        pub is_text: bool,
    }
    async fn serve(self, _) -> Result<ClassPicture, PictureError> {
        let picture = ClassPicture::of_image(self.name, self.pixels.as_chunks().0, self.width)?;
        Ok(if self.is_text { picture.uncoloured() } else { picture })
    }
}
