//! The ways in: dropping, picking, pasting, and the sample tables.

use leptos::html;
use leptos::prelude::*;

use super::questions::model_answers;
use super::state::{FilesState, RefusedFiles};
use super::status::Status;
use crate::base::names::listed;
use crate::base::text::sentence;
use crate::page::browser::files_of;
use crate::page::files::SampleTable;
use crate::page::files::asking::ACAS_PLACE;

/// The section that opens files, and says why one was refused.
#[component]
pub fn Door() -> impl IntoView {
    let state = expect_context::<FilesState>();
    let picker = NodeRef::<html::Input>::new();
    let is_pasting = RwSignal::new(false);
    let pick = move |_| picker.get().iter().for_each(|picker| picker.click());
    let on_picked = move |_| {
        let Some(picker) = picker.get() else { return };
        state.open_files(files_of(picker.files()));
        // So that the same file can be picked again after it is mended.
        picker.set_value("");
    };
    let sample = move |sample: SampleTable| {
        view! { <button class="plain" on:click=move |_| state.open_sample(sample)>{sample.name().replace('-', " ")}</button> }
    };
    let refusal = move |RefusedFiles { name, refusal, .. }| {
        let add = (!refusal.missing.is_empty()).then(|| {
            view! {
                <button class="primary" on:click=pick>
                    "Add "
                    {listed(&refusal.missing)}
                </button>
            }
        });
        let look = refusal.table.is_some().then(
            || view! { <button on:click=move |_| state.open_refused_table()>"Choose other columns or rows"</button> },
        );
        let answers = refusal.question.map(model_answers);
        view! {
            <div class="refusal" role="alert">
                <p>
                    <strong>{name} " was not opened. "</strong>
                    {sentence(refusal.cause)}
                </p>
                <div class="row">{add} {look} {answers} <button on:click=move |_| state.refused.set(None)>"Dismiss"</button></div>
            </div>
        }
    };
    view! {
        <section
            class="door"
            class:small=move || state.has_file() || state.has_rule()
            aria-label="Open"
        >
            <h2 class="claim">"See the circuit in your own table or model."</h2>
            <div class="drop">
                <p class="prose">"Drop a table, a model or both anywhere on this page. Nothing leaves your machine."</p>
                <div class="row">
                    <button class="primary" on:click=pick>
                        "Choose files"
                    </button>
                    <button
                        aria-expanded=move || is_pasting.get().to_string()
                        on:click=move |_| is_pasting.update(|is| *is = !*is)
                    >
                        "Paste a table"
                    </button>
                    <span class="samples" role="group" aria-label="Samples">
                        "or try "
                        {SampleTable::ALL.map(sample)}
                        <button class="plain" on:click=move |_| state.open_asking(ACAS_PLACE)>"ACAS Xu"</button>
                    </span>
                    <Status task=state.reader doing="Reading…" />
                </div>
                <input type="file" multiple hidden node_ref=picker on:change=on_picked />
                <PasteBox is_pasting />
                <dl class="kinds">
                    <div>
                        <dt>"Tables"</dt>
                        <dd>"CSV, TSV, ARFF or spaced text, with a label, and features of numbers or text"</dd>
                    </div>
                    <div>
                        <dt>"Models"</dt>
                        <dd>"Fully connected ReLU networks in ONNX, safetensors, NNet or JSON, best with their table or a VNN-LIB question"</dd>
                    </div>
                    <div>
                        <dt>"Saved work"</dt>
                        <dd>"A workspace, a rule or a Digits model. Any file may have up to 100 MB"</dd>
                    </div>
                </dl>
            </div>
            {move || state.refused.get().map(refusal)}
        </section>
    }
}

#[component]
fn PasteBox(is_pasting: RwSignal<bool>) -> impl IntoView {
    let state = expect_context::<FilesState>();
    let text = RwSignal::new(String::new());
    view! {
        <div class="paste" hidden=move || !is_pasting.get()>
            <textarea
                aria-label="Pasted table"
                rows="6"
                wrap="off"
                spellcheck="false"
                placeholder="age,income,bought\n34,52000,yes\n61,18000,no"
                on:input=move |event| text.set(event_target_value(&event))
            />
            <button
                disabled=move || text.read().trim().is_empty()
                on:click=move |_| state.open_bytes("pasted.txt", text.get().into())
            >
                "Read it"
            </button>
        </div>
    }
}
