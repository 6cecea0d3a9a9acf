//! Runs a long analysis under a time limit, and shows on a terminal what it is doing.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::CommandError;
use crate::base::parallel::STACK_BYTES;

#[derive(clap::Args)]
pub struct EffortOptions {
    /// Stop after so many seconds. A report then holds what was reached
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Threads to work on, which never change the result [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Debug, thiserror::Error)]
#[error("give a number of seconds above 0")]
struct NotSeconds;

fn parse_seconds(text: &str) -> Result<Duration, NotSeconds> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds < 1e9);
    seconds.map(Duration::from_secs_f64).ok_or(NotSeconds)
}

/// How a watched job tells of its progress.
pub struct Reporter<T> {
    sender: mpsc::Sender<T>,
    bar: ProgressBar,
}

impl<T> Reporter<T> {
    pub fn doing(&self, what: String) {
        self.bar.set_message(what);
    }

    /// The best answer so far.
    pub fn reached(&self, answer: T) {
        // Nobody listens once the time is up.
        let _ = self.sender.send(answer);
    }
}

impl EffortOptions {
    /// The last answer that a job reached, and whether its time ran out. A late job ends with the program.
    pub fn watch<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Reporter<T>) + Send + 'static,
    ) -> Result<(Option<T>, bool), CommandError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, NonZeroUsize::get));
        pool.stack_size(STACK_BYTES).build_global().map_err(|error| format!("lower --threads: {error}"))?;
        // It draws itself only if standard error is a terminal.
        let bar =
            ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{spinner} {msg}, {elapsed} so far")?);
        bar.enable_steady_tick(Duration::from_millis(200));
        let (sender, answers) = mpsc::channel();
        let reporter = Reporter { sender, bar: bar.clone() };
        rayon::spawn(move || job(&reporter));
        let mut last = None;
        let is_late = loop {
            match answers.recv_timeout(self.time_limit.unwrap_or(Duration::MAX).saturating_sub(bar.elapsed())) {
                Ok(answer) => last = Some(answer),
                Err(end) => break end == RecvTimeoutError::Timeout,
            }
        };
        bar.finish_and_clear();
        Ok((last, is_late))
    }
}
