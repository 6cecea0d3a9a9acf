//! Runs a job on other threads, so that its caller stays free to stop it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use crate::base::job::finish_while;
use crate::base::parallel::STACK_BYTES;
use crate::library::{Error, error};

const PATIENCE: Duration = Duration::from_millis(50);

/// A job's result, or `None` once `goes_on` gives false. That is asked twenty times a second, on the caller's thread.
///
/// # Errors
///
/// If no thread can be started, or the job panics.
pub fn run_while<T: Send + 'static>(
    job: impl AsyncFnOnce() -> T + Send + 'static,
    mut goes_on: impl FnMut() -> bool,
) -> Result<Option<T>, Error> {
    // The threads of a global pool would be gone in a process that was forked from this one.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().map_err(error)?;
    let is_wanted = Arc::new(AtomicBool::new(true));
    let still_wanted = is_wanted.clone();
    let (sender, results) = mpsc::channel();
    pool.spawn(move || {
        let result = catch_unwind(AssertUnwindSafe(|| finish_while(job(), || still_wanted.load(Ordering::Relaxed))));
        // Nobody listens to a job that was stopped.
        let _ = sender.send(result);
    });
    loop {
        match results.recv_timeout(PATIENCE) {
            Ok(Ok(result)) => return Ok(result),
            Err(mpsc::RecvTimeoutError::Timeout) if goes_on() => {}
            Err(mpsc::RecvTimeoutError::Timeout) => {
                is_wanted.store(false, Ordering::Relaxed);
                return Ok(None);
            }
            _ => return Err(error("Sigma Zero met a fault of its own: please report it, with the model")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::job::pause;

    #[test]
    fn a_job_that_is_stopped_is_dropped_and_a_panic_is_an_error() {
        let (held, dropped) = mpsc::channel::<()>();
        let endless = async move || {
            while held.send(()).is_ok() {
                std::thread::sleep(PATIENCE / 10);
                pause().await;
            }
        };
        assert_eq!(run_while(endless, || false).unwrap(), None);
        assert!(dropped.iter().take(1000).count() < 1000);
        assert!(run_while(async || Vec::<u8>::new().remove(0), || true).unwrap_err().to_string().contains("fault"));
    }
}
