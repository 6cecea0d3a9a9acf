//! The runs and analyses that have been worked out so far.

use std::collections::VecDeque;
use std::sync::Arc;

use super::scene::Seen;
use crate::analysis::Question;
use crate::explain::Frame;
use crate::lab::{Painting, Replay, Run, View};
use crate::protocol::{Reply, Request};

const MAX_FRAMES: usize = 12;
/// No step speaks of the grid without naming its side, so the cheapest will do.
const GRID_SIDE: usize = View::GRID_SIDES[0];

/// Work for the Lab's worker.
#[derive(Clone, Debug)]
pub enum Need {
    Run(Replay),
    Frame(Arc<Question>),
}

impl Need {
    pub fn request(&self) -> Request {
        match self {
            Self::Run(replay) => Request::Replay(replay.clone()),
            Self::Frame(question) => Request::Analyze(question.clone()),
        }
    }
}

#[derive(Default)]
pub struct Shelf {
    /// Only lessons ask for runs, so there are few.
    runs: Vec<(Replay, Run)>,
    frames: VecDeque<Arc<Frame>>,
}

impl Shelf {
    pub fn run(&self, replay: Replay) -> Result<Run, Need> {
        let kept = self.runs.iter().find(|(own, _)| *own == replay);
        kept.map(|(_, run)| run.clone()).ok_or(Need::Run(replay))
    }

    pub fn see(&self, run: Run, view: View) -> Result<Seen, Need> {
        let question = view.question(&run, GRID_SIDE, false);
        match self.frames.iter().find(|frame| frame.question == question) {
            Some(frame) => Ok(Seen { run, view, frame: frame.clone() }),
            None => Err(Need::Frame(Arc::new(question))),
        }
    }

    pub fn see_trained(&self, replay: Replay, view: View) -> Result<Seen, Need> {
        self.see(self.run(replay)?, view)
    }

    pub fn keep(&mut self, need: Need, reply: Reply) {
        match (need, reply) {
            (Need::Run(replay), Reply::Replayed(timeline)) => {
                let run = Run::resumed(replay.setup.clone(), Painting::default(), timeline);
                self.runs.push((replay, run));
            }
            (Need::Frame(question), Reply::Analyzed(answer)) => {
                self.frames.truncate(MAX_FRAMES - 1);
                self.frames.push_front(Arc::new(Frame { question: Arc::unwrap_or_clone(question), answer: *answer }));
            }
            _ => unreachable!("the worker answers in kind"),
        }
    }
}
