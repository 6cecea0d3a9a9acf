//! Long computations as resumable jobs with budgets.
//!
//! A job is an `async fn` that awaits [`pause`] now and then. Whoever polls it decides when to go on, and cancels it
//! by dropping it. No executor or thread is involved.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use serde::{Deserialize, Serialize};

use super::text::grouped;

/// How much work an analysis may do before it gives up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    pub regions: usize,
    /// Leaves of Algorithm 2's tree. With 0, the minimal circuit is built without that tree.
    pub leaves: usize,
    /// Nodes looked at while verifying one circuit. Beyond two inputs, the steps of each stage.
    pub checks: u64,
}

impl Budget {
    pub const PAGE: Self = Self { regions: 100_000, leaves: 20_000, checks: 400_000_000 };
    pub const BATCH: Self = Self { regions: 2_000_000, leaves: 1_000_000, checks: 20_000_000_000 };
}

/// Why an analysis stopped without an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Limit {
    #[error("the network has more than {} linear regions, which is the limit: use fewer or narrower layers", grouped(*.0))]
    Regions(usize),
    #[error("Algorithm 2's tree has more than {} leaves, which is the limit: use a smaller network", grouped(*.0))]
    Leaves(usize),
    #[error("the circuit is too large to verify within the budget: use a smaller network")]
    Checks,
    #[error("the boundary has degenerate pieces and more than {0} lines, which is the limit for such a boundary")]
    DegenerateLines(usize),
    #[error("the network's values overflow 64-bit numbers: scale its weights down")]
    Overflow,
    #[error("no circuit passed verification, as the regions are too ill-conditioned for 64-bit numbers")]
    Unverifiable,
    #[error("only networks with two inputs can be analysed, and this one has {0}")]
    Inputs(usize),
    #[error("only networks with one output can be analysed, and this one has {0}")]
    Outputs(usize),
    #[error("the first ReLU layer has rank above 6, which is the limit: put a narrower layer before it")]
    Rank,
    #[error("two networks can be compared on up to 6 inputs, and these have {0}")]
    ManyInputs(usize),
    #[error("rounding decides some signs of this network, and the exact check is past its budget")]
    Doubtful,
    #[error("the regions have too many corners for the budget: use a smaller network")]
    Intricate,
    #[error("the paper's circuit needs more than the small budget that it gets unasked")]
    Unasked,
    #[error("the search is past its budget: use a smaller box")]
    Search,
    #[error("the boundary crosses more than {} regions, which is the limit: use a smaller box", grouped(*.0))]
    Boundary(usize),
    #[error("the neurons that switch in this box have rank above 6, which is the limit: use a smaller box")]
    Switching,
    #[error("the conditions hold, if at all, only where 64-bit numbers cannot show it")]
    Borderline,
    #[error("the grid has more than {} points, which is the limit", grouped(*.0))]
    Grid(usize),
    #[error("the time limit passed")]
    Time,
    #[error("the box or the points do not fit the network's inputs")]
    Mismatch,
}

/// Hands control back to whoever is polling the job.
pub async fn pause() {
    let mut paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}

/// Runs a job up to its next pause, and gives its result if it ended instead.
pub fn resume<T>(job: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match job.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Runs a job to its end.
pub fn finish<T>(job: impl Future<Output = T>) -> T {
    let mut job = std::pin::pin!(job);
    loop {
        if let Some(result) = resume(job.as_mut()) {
            return result;
        }
    }
}

/// Runs a job to its end, unless `goes_on` is false at a pause.
pub fn finish_while<T>(job: impl Future<Output = T>, mut goes_on: impl FnMut() -> bool) -> Option<T> {
    let mut job = std::pin::pin!(job);
    loop {
        match resume(job.as_mut()) {
            None if goes_on() => {}
            result => return result,
        }
    }
}
