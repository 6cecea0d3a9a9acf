//! A worker's side of the messages: it runs jobs in short slices, and hears the page between them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::pin::Pin;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, MessageEvent};

use super::messages::{JobId, ToPage, ToWorker, to_js};
use crate::base::job::resume;
use crate::base::progress::Progress;
use crate::base::protocol::{BUILD, JobContext, Request, WorkerBinary};

const SLICE_MILLISECONDS: f64 = 20.0;
/// The least time between two reports of a job's progress.
const REPORT_MILLISECONDS: f64 = 100.0;

type ResponseFuture = Pin<Box<dyn Future<Output = JsValue>>>;
/// A request's name, and what serves it.
type RequestHandler = (&'static str, fn(JsValue, JobContext) -> ResponseFuture);

/// The requests that the worker `W` serves.
pub struct WorkerService<W>(Vec<RequestHandler>, PhantomData<W>);

impl<W: WorkerBinary> WorkerService<W> {
    /// A service with no requests yet.
    pub fn of(_: W) -> Self {
        // The page takes a bare string as the cause of a crash.
        std::panic::set_hook(Box::new(|panic| drop(scope().post_message(&panic.to_string().into()))));
        Self(Vec::new(), PhantomData)
    }

    /// Adds a type of request.
    pub fn with<R: Request<Worker = W>>(mut self) -> Self {
        assert!(self.0.iter().all(|(name, _)| *name != R::NAME), "two requests are named {}", R::NAME);
        self.0.push((R::NAME, |request, context| {
            let request: R = serde_wasm_bindgen::from_value(request).expect("the page is of the same build");
            Box::pin(async move { to_js(&request.serve(context).await) })
        }));
        self
    }

    /// Starts answering the page.
    pub fn serve(self) {
        let performance = scope().performance().expect("workers have a clock");
        let runner = Rc::new(JobRunner {
            handlers: self.0,
            clock: Rc::new(move || performance.now()),
            wake: MessageChannel::new().expect("workers have channels"),
            jobs: RefCell::default(),
        });
        let woken = runner.clone();
        let on_wake = Closure::<dyn Fn()>::new(move || woken.work());
        runner.wake.port1().set_onmessage(Some(on_wake.into_js_value().unchecked_ref()));
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            runner.hear(serde_wasm_bindgen::from_value(event.data()).expect("the page is of the same build"));
        });
        scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        send(&ToPage::Ready { build: BUILD.to_owned() });
    }
}

/// The name that the shell gave this worker.
pub fn worker_name() -> String {
    scope().name()
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn send(message: &ToPage) {
    scope().post_message(&to_js(message)).expect("responses can be cloned");
}

struct JobRunner {
    handlers: Vec<RequestHandler>,
    clock: Rc<dyn Fn() -> f64>,
    /// A message to itself lets other messages in without a timer's least delay.
    wake: MessageChannel,
    jobs: RefCell<VecDeque<RunningJob>>,
}

struct RunningJob {
    id: JobId,
    future: ResponseFuture,
    progress: Progress,
    reported_share: f64,
    reported_at: f64,
}

impl JobRunner {
    fn hear(&self, message: ToWorker) {
        match message {
            ToWorker::Cancel(id) => self.jobs.borrow_mut().retain(|job| job.id != id),
            ToWorker::Start(id, name, request) => {
                let handler = self.handlers.iter().find(|(known, _)| *known == name);
                let (_, serve) = handler.unwrap_or_else(|| panic!("this worker's service does not list {name}"));
                let progress = Progress::default();
                let future = serve(request, JobContext { clock: self.clock.clone(), progress: progress.clone() });
                let job = RunningJob { id, future, progress, reported_share: 0.0, reported_at: (self.clock)() };
                self.jobs.borrow_mut().push_back(job);
                if self.jobs.borrow().len() == 1 {
                    self.work();
                }
            }
        }
    }

    fn work(&self) {
        let deadline = (self.clock)() + SLICE_MILLISECONDS;
        let mut jobs = self.jobs.borrow_mut();
        while let Some(mut job) = jobs.pop_front() {
            match resume(job.future.as_mut()) {
                Some(response) => send(&ToPage::Done(job.id, response)),
                None => jobs.push_back(job),
            }
            let now = (self.clock)();
            if !jobs.is_empty() && now >= deadline {
                jobs.iter_mut().for_each(|job| job.report_progress(now));
                return self.wake.port2().post_message(&JsValue::NULL).expect("null can be cloned");
            }
        }
    }
}

impl RunningJob {
    fn report_progress(&mut self, now: f64) {
        let share = self.progress.get();
        if share != self.reported_share && now >= self.reported_at + REPORT_MILLISECONDS {
            self.reported_share = share;
            self.reported_at = now;
            send(&ToPage::Progress(self.id, share));
        }
    }
}
