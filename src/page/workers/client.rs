//! The page's side of a worker: ask, and await the response.

use std::cell::{Cell, OnceCell, RefCell};
use std::marker::PhantomData;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, ready};

use futures::FutureExt;
use futures::channel::oneshot;
use leptos::prelude::{LocalStorage, StoredValue};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

use super::messages::{JobId, ToPage, ToWorker, to_js};
use crate::base::protocol::{BUILD, Request, WorkerBinary};
use crate::page::browser::start_worker;

const OTHER_RELEASE: &str = "it is from another release than this page, so reload";

/// Why a worker gave no response.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the background worker stopped: {cause}")]
pub struct WorkerError {
    /// A clause about the worker, such as "its files could not be loaded".
    pub cause: String,
}

/// What happens to a worker, apart from its jobs.
pub enum WorkerEvent {
    Ready,
    /// It is gone, with all that it kept. The next request starts another.
    Failed(WorkerError),
}

/// A worker of the binary `W`. It starts with the first request, and ends when the client, its clones and their
/// pending responses have all been dropped.
pub struct WorkerClient<W>(Rc<Connection>, PhantomData<W>);

/// A client that is `Copy`, and that lasts as long as the component that made it.
pub type StoredClient<W> = StoredValue<WorkerClient<W>, LocalStorage>;

impl<W: WorkerBinary> Default for WorkerClient<W> {
    fn default() -> Self {
        let connection = Connection { binary: W::NAME, ends_to_cancel: W::ENDS_TO_CANCEL, ..Connection::default() };
        Self(Rc::new(connection), PhantomData)
    }
}

impl<W> Clone for WorkerClient<W> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<W: WorkerBinary> WorkerClient<W> {
    /// A new client, kept by the current component.
    pub fn stored() -> StoredClient<W> {
        StoredValue::new_local(Self::default())
    }

    /// Names the one function that hears of this client's workers starting and failing.
    pub fn observe(&self, observer: impl Fn(WorkerEvent) + 'static) {
        assert!(self.0.observer.set(Box::new(observer)).is_ok(), "a client has one observer");
    }

    /// Starts the worker ahead of the first request, unless it is running.
    pub fn start(&self) {
        self.0.start();
    }

    /// Sends a request, or queues it until the worker is ready. Requests that overlap take turns in the worker.
    pub fn ask<R: Request<Worker = W>>(&self, request: &R) -> PendingResponse<R::Response> {
        let (id, answer) = self.0.ask(R::NAME, to_js(request));
        PendingResponse { connection: self.0.clone(), id, answer, response_type: PhantomData }
    }
}

/// The future of a request. Dropping it cancels the job.
#[must_use = "dropping it cancels the job"]
pub struct PendingResponse<T> {
    connection: Rc<Connection>,
    id: JobId,
    answer: oneshot::Receiver<CallOutcome>,
    response_type: PhantomData<fn() -> T>,
}

impl<T> PendingResponse<T> {
    /// Gives `listener` the share of the job that is done, from 0 to 1, several times a second.
    pub fn on_progress(self, listener: impl Fn(f64) + 'static) -> Self {
        if let Some(call) = self.connection.unanswered.borrow_mut().iter_mut().find(|call| call.id == self.id) {
            call.on_progress = Some(Rc::new(listener));
        }
        self
    }
}

impl<T: DeserializeOwned> Future for PendingResponse<T> {
    type Output = Result<T, WorkerError>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Self::Output> {
        let response = ready!(self.answer.poll_unpin(context)).expect("a call that is awaited gets an outcome")?;
        Poll::Ready(serde_wasm_bindgen::from_value(response).map_err(|_| WorkerError { cause: OTHER_RELEASE.into() }))
    }
}

impl<T> Drop for PendingResponse<T> {
    fn drop(&mut self) {
        self.connection.cancel(self.id);
    }
}

// Nothing from here on is generic, so a new type of request adds little to a page's size.

type CallOutcome = Result<JsValue, WorkerError>;

/// A request that has yet to be answered.
struct Call {
    id: JobId,
    outcome: oneshot::Sender<CallOutcome>,
    on_progress: Option<Rc<dyn Fn(f64)>>,
}

/// No borrow is held while other code is called, so an observer or a listener may use the client.
#[derive(Default)]
struct Connection {
    binary: &'static str,
    ends_to_cancel: bool,
    worker: RefCell<Option<RunningWorker>>,
    unanswered: RefCell<Vec<Call>>,
    next_id: Cell<JobId>,
    observer: OnceCell<Box<dyn Fn(WorkerEvent)>>,
}

impl Connection {
    fn start(self: &Rc<Self>) {
        if self.worker.borrow().is_none() {
            match RunningWorker::start(self) {
                Ok(worker) => *self.worker.borrow_mut() = Some(worker),
                Err(_) => self.fail("the browser refused to start it"),
            }
        }
    }

    fn ask(self: &Rc<Self>, name: &str, request: JsValue) -> (JobId, oneshot::Receiver<CallOutcome>) {
        let id = self.next_id.replace(self.next_id.get() + 1);
        let (outcome, answer) = oneshot::channel();
        self.unanswered.borrow_mut().push(Call { id, outcome, on_progress: None });
        self.start();
        self.send(&ToWorker::Start(id, name.to_owned(), request));
        (id, answer)
    }

    fn cancel(&self, id: JobId) {
        if self.take_call(id).is_none() {
            return;
        }
        if self.ends_to_cancel && self.unanswered.borrow().is_empty() {
            self.worker.take();
        } else {
            self.send(&ToWorker::Cancel(id));
        }
    }

    fn send(&self, message: &ToWorker) {
        if let Some(worker) = &mut *self.worker.borrow_mut() {
            worker.post(to_js(message));
        }
    }

    fn take_call(&self, id: JobId) -> Option<Call> {
        self.unanswered.borrow_mut().extract_if(.., |call| call.id == id).next()
    }

    fn hear(&self, message: JsValue) {
        if let Some(cause) = message.as_string() {
            return self.fail(&cause);
        }
        match serde_wasm_bindgen::from_value(message) {
            Ok(ToPage::Ready { build }) if build == BUILD => {
                self.worker.borrow_mut().iter_mut().for_each(RunningWorker::flush);
                self.announce(WorkerEvent::Ready);
            }
            Ok(ToPage::Progress(id, share)) => {
                let listener = self
                    .unanswered
                    .borrow()
                    .iter()
                    .find(|call| call.id == id)
                    .and_then(|call| call.on_progress.clone());
                listener.iter().for_each(|listener| listener(share));
            }
            Ok(ToPage::Done(id, response)) => _ = self.take_call(id).map(|call| call.outcome.send(Ok(response))),
            _ => self.fail(OTHER_RELEASE),
        }
    }

    fn fail(&self, cause: &str) {
        self.worker.take();
        let error = WorkerError { cause: cause.to_owned() };
        for call in self.unanswered.take() {
            let _ = call.outcome.send(Err(error.clone()));
        }
        self.announce(WorkerEvent::Failed(error));
    }

    fn announce(&self, event: WorkerEvent) {
        if let Some(observer) = self.observer.get() {
            observer(event);
        }
    }
}

/// A Web Worker, which ends when this is dropped.
struct RunningWorker {
    worker: Worker,
    /// The messages that wait for it to be ready. None once it is.
    queue: Option<Vec<JsValue>>,
}

impl RunningWorker {
    fn start(connection: &Rc<Connection>) -> Result<Self, JsValue> {
        let binary = connection.binary;
        let connection = Rc::downgrade(connection);
        let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| match connection.upgrade() {
            Some(connection) if event.type_() == "error" => connection.fail("its script failed"),
            Some(connection) => connection.hear(event.data()),
            None => {}
        })
        .into_js_value();
        Ok(Self { worker: start_worker(binary, &listener)?, queue: Some(Vec::new()) })
    }

    fn post(&mut self, message: JsValue) {
        match &mut self.queue {
            Some(queue) => queue.push(message),
            None => self.worker.post_message(&message).expect("requests can be cloned"),
        }
    }

    fn flush(&mut self) {
        for message in self.queue.take().unwrap_or_default() {
            self.post(message);
        }
    }
}

impl Drop for RunningWorker {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
