//! What a task of this view is doing, or what went wrong.

use leptos::prelude::*;

use crate::page::widgets::error_line;
use crate::page::workers::task::{Task, TaskError};

/// What a task is doing, with a way to stop it, or what went wrong.
#[component]
pub fn Status(
    /// The task to report on.
    task: Task,
    /// What to say while it is busy.
    #[prop(into)]
    doing: Signal<String>,
) -> impl IntoView {
    view! {
        <span class="status" hidden=move || !task.is_busy.get()>
            <span role="status">{move || task.is_busy.get().then(|| doing.get())}</span>
            <button on:click=move |_| task.cancel()>"Cancel"</button>
        </span>
        {task_error(task)}
    }
}

/// Why a task came to nothing, while there is a reason.
pub fn task_error(task: Task) -> impl IntoView {
    let message = |TaskError { cause, is_transient }| if is_transient { format!("{cause}. Try again") } else { cause };
    error_line(Signal::derive(move || task.error.get().map(message)))
}
