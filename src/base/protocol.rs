//! What a page may ask of a worker. Each request is a type that names its response and the worker that serves it.

use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::progress::Progress;

/// Tells a page and a worker of different builds apart, since a browser may cache one and not the other.
pub const BUILD: &str = match option_env!("SIGMA_ZERO_BUILD") {
    Some(build) => build,
    None => "unnamed",
};

/// A piece of work for a worker. `page/workers/services.rs` must list it.
pub trait Request: Serialize + DeserializeOwned + 'static {
    /// What the work gives.
    type Response: Serialize + DeserializeOwned + 'static;
    /// The worker that serves it.
    type Worker: WorkerBinary;
    /// Its name in messages, which no other request of that worker has.
    const NAME: &str;

    /// Does the work, as a [job](super::job).
    fn serve(self, context: JobContext) -> impl Future<Output = Self::Response>;
}

/// Declares some requests of one worker. Each is a struct, and then the function that serves it.
macro_rules! requests {
    ($worker:ty; $(
        $(#[$attribute:meta])* pub struct $name:ident $(($($places:tt)*);)? $({$($fields:tt)*})?
        async fn serve($request:ident, $context:pat) -> $response:ty $work:block
    )*) => {$(
        $(#[$attribute])*
        #[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name $(($($places)*);)? $({$($fields)*})?

        impl $crate::base::protocol::Request for $name {
            type Response = $response;
            type Worker = $worker;
            const NAME: &str = stringify!($name);

            async fn serve($request, $context: $crate::base::protocol::JobContext) -> $response $work
        }
    )*};
}
pub(crate) use requests;

/// One of the workers in `src/bin`.
pub trait WorkerBinary: 'static {
    /// The binary's name, and so that of its files.
    const NAME: &str;
    /// Whether it has work that never pauses, which can be cancelled only by ending the worker.
    const ENDS_TO_CANCEL: bool = false;
}

/// The worker of the first screen, whose size counts against that screen's budget.
pub struct LabWorker;

/// The worker for the mathematics that the first screen does not need.
pub struct ViewsWorker;

/// The worker that reads and writes files.
pub struct FilesWorker;

impl WorkerBinary for LabWorker {
    const NAME: &str = "lab_worker";
}

impl WorkerBinary for ViewsWorker {
    const NAME: &str = "views_worker";
}

impl WorkerBinary for FilesWorker {
    const NAME: &str = "files_worker";
    const ENDS_TO_CANCEL: bool = true;
}

/// What a worker lends to a job.
pub struct JobContext {
    /// Reads the time in milliseconds.
    pub clock: Rc<dyn Fn() -> f64>,
    /// How far the job has come. The page hears when it changes.
    pub progress: Progress,
}

/// Serves a request here and now, with a clock that stands still.
#[cfg(test)]
pub fn served<R: Request>(request: R) -> R::Response {
    super::job::finish(request.serve(JobContext { clock: Rc::new(|| 0.0), progress: Progress::default() }))
}
