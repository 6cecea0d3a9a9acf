//! A worker that runs one errand at a time. It ends with the component that made it.

use leptos::prelude::*;

use crate::files::{Errand, Outcome};
use crate::protocol::ToWorker;
use crate::ui::remote::{News, Remote};
use crate::ui::widgets::error_line;

#[derive(Default)]
struct Line {
    remote: Option<Remote<Errand>>,
    /// Until the worker is ready.
    waiting: Option<Errand>,
    then: Option<Box<dyn FnOnce(Outcome)>>,
}

#[derive(Clone, Copy)]
pub struct Task {
    pub is_busy: RwSignal<bool>,
    /// Why the last errand came to nothing.
    pub problem: RwSignal<Option<String>>,
    line: StoredValue<Line, LocalStorage>,
}

impl Task {
    pub fn new() -> Self {
        Self {
            is_busy: RwSignal::new(false),
            problem: RwSignal::new(None),
            line: StoredValue::new_local(Line::default()),
        }
    }

    /// Ends the worker, which also stops work that never pauses, such as reading a table.
    pub fn cancel(self) {
        self.line.set_value(Line::default());
        self.is_busy.set(false);
        self.problem.set(None);
    }

    /// Takes the place of an errand that is still running.
    pub fn run(self, errand: Errand, then: impl FnOnce(Outcome) + 'static) {
        self.is_busy.set(true);
        self.problem.set(None);
        let mut line = self.line.write_value();
        let was_busy = line.then.replace(Box::new(then)).is_some();
        if let Some(remote) = line.remote.as_ref().filter(|_| !was_busy) {
            return remote.send(&ToWorker::Start(0, errand));
        }
        (line.waiting, line.remote) = (Some(errand), Remote::start(move |news| self.hear(news)).ok());
        if line.remote.is_none() {
            drop(line);
            self.hear(News::Failed("the browser refused to start it".to_owned()));
        }
    }

    /// The value, or else `None`, with the error on show.
    pub fn accept<T>(self, result: Result<T, String>) -> Option<T> {
        result.map_err(|cause| self.problem.set(Some(cause))).ok()
    }

    fn hear(self, news: News<Outcome>) {
        match news {
            News::Ready => {
                let line = &mut *self.line.write_value();
                if let (Some(remote), Some(errand)) = (&line.remote, line.waiting.take()) {
                    remote.send(&ToWorker::Start(0, errand));
                }
            }
            News::Done(_, outcome) => {
                self.is_busy.set(false);
                let then = self.line.write_value().then.take();
                then.into_iter().zip([outcome]).for_each(|(then, outcome)| then(outcome));
            }
            News::Failed(cause) => {
                self.cancel();
                self.problem.set(Some(format!("the background worker stopped: {cause}. Try again")));
            }
        }
    }
}

/// What a task is doing, with a way to stop it, or what went wrong.
#[component]
pub fn Status(task: Task, #[prop(into)] doing: Signal<String>) -> impl IntoView {
    view! {
        <span class="status" hidden=move || !task.is_busy.get()>
            <span role="status">{move || task.is_busy.get().then(|| doing.get())}</span>
            <button on:click=move |_| task.cancel()>"Cancel"</button>
        </span>
        {error_line(task.problem)}
    }
}
