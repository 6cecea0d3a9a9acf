//! The runs and analyses that have been worked out so far.

use std::collections::VecDeque;
use std::sync::Arc;

use super::scene::AnalysedRun;
use crate::capacity::CircuitMeasures;
use crate::page::capacity::GuaranteeRequest;
use crate::page::lab::frame::{Frame, FrameRequest, FrameResponse};
use crate::page::lab::{Painting, Replay, Run, Timeline, ViewSettings};

const MAX_FRAMES: usize = 12;
/// No step speaks of the grid without naming its side, so the cheapest will do.
const GRID_SIDE: usize = ViewSettings::GRID_SIDES[0];

/// Work for a worker.
#[derive(Clone, Debug)]
pub enum MissingWork {
    Run(Replay),
    Frame(Arc<FrameRequest>),
    Guarantee(GuaranteeRequest),
}

/// What the lessons have had the worker do. Each look-up gives its result, or else the work that is missing.
#[derive(Default)]
pub struct AnalysisCache {
    /// Only lessons ask for runs, so there are few.
    runs: Vec<(Replay, Run)>,
    frames: VecDeque<Arc<Frame>>,
    guarantees: Vec<(GuaranteeRequest, CircuitMeasures)>,
}

impl AnalysisCache {
    /// The run that a replay ends on.
    pub fn run(&self, replay: Replay) -> Result<Run, MissingWork> {
        let kept = self.runs.iter().find(|(asked, _)| *asked == replay);
        kept.map(|(_, run)| run.clone()).ok_or(MissingWork::Run(replay))
    }

    /// A run with its analysis.
    pub fn see(&self, run: Run, view: ViewSettings) -> Result<AnalysedRun, MissingWork> {
        let question = view.question(&run, GRID_SIDE, false).without_grid();
        match self.frames.iter().find(|frame| frame.question == question) {
            Some(frame) => Ok(AnalysedRun { run, view, frame: frame.clone() }),
            None => Err(MissingWork::Frame(Arc::new(question))),
        }
    }

    /// The run that a replay ends on, with its analysis.
    pub fn see_trained(&self, replay: Replay, view: ViewSettings) -> Result<AnalysedRun, MissingWork> {
        self.see(self.run(replay)?, view)
    }

    /// For a run on independent points.
    pub fn guarantees(&self, run: &Run) -> Result<&CircuitMeasures, MissingWork> {
        let request = GuaranteeRequest::of(run).expect("a lesson asks only where the points allow it");
        let kept = self.guarantees.iter().find(|(asked, _)| *asked == request);
        kept.map(|(_, found)| found).ok_or(MissingWork::Guarantee(request))
    }

    /// Keeps the response to [`MissingWork::Guarantee`].
    pub fn keep_guarantees(&mut self, request: GuaranteeRequest, found: CircuitMeasures) {
        self.guarantees.push((request, found));
    }

    /// Keeps the response to [`MissingWork::Run`].
    pub fn keep_run(&mut self, replay: Replay, timeline: Timeline) {
        let run = Run::resumed(replay.setup.clone(), Painting::default(), timeline);
        self.runs.push((replay, run));
    }

    /// Keeps the response to [`MissingWork::Frame`], and forgets the oldest frame if there are too many.
    pub fn keep_frame(&mut self, question: Arc<FrameRequest>, answer: FrameResponse) {
        self.frames.truncate(MAX_FRAMES - 1);
        self.frames.push_front(Arc::new(Frame { question: Arc::unwrap_or_clone(question), answer }));
    }
}
