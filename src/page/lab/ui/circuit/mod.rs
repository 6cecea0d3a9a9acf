//! The circuit's panel.

mod board;
pub mod picture;

use leptos::prelude::*;

use super::context::LabContext;
use super::plane::legend::ClassMark;
use super::state::LabState;
use crate::analysis::Form;
use crate::data::Units;
use crate::draw::layout::Folding;
use crate::page::lab::Run;
use crate::page::lab::frame::ShownCircuit;
use crate::page::lab::refine::ShortChoice;
use crate::page::widgets::{Choice, Icon, Key, Term, ZoomButtons};

#[component]
pub fn CircuitPanel() -> impl IntoView {
    let LabContext { lab, engine, .. } = expect_context();
    let units = lab.watch_run(Run::units);
    let form = move || if units.read().has_several_classes() { Form::Minimal } else { lab.view.read().form };
    let is_wide = lab.watch(|view| view.wide_circuit);
    // An edited circuit is none of the three, and each of them is a way back from it.
    let is_edited = lab.watch_run(|run| run.timeline.current().edited.is_some());
    let shows = move |wanted: Form| form() == wanted && !is_edited.get();
    let is_short = move || shows(Form::Minimal) && (engine.refined.is_short() || lab.view.read().simplify > 0);
    let is_exact = move || shows(Form::Minimal) && !is_short();
    // Pressed while a short circuit is on its way, it keeps the exact one in front.
    let show_exact =
        move || if is_exact() { lab.view.write().short = ShortChoice::Never } else { lab.show(Form::Minimal) };
    let sign = move || {
        let frame = engine.frame.get()?;
        let shown = frame.shown().ok()?;
        let other = if shown.is_approximate() { "≈" } else { "≠" };
        Some(if shown.finding.differs() { other } else { "=" })
    };
    let zoom = RwSignal::new(1.0);
    let fold = move |all: Option<bool>| {
        lab.view.update(|view| (view.folding, view.camera) = (Folding { all, ..Folding::default() }, None))
    };
    let fold_choice = move |open: bool, name: &'static str| {
        let is_chosen = move || lab.view.read().folding.all == Some(open);
        view! { <Choice toggles=true chosen=Signal::derive(is_chosen) choose=move || fold((!is_chosen()).then_some(open))>{name}</Choice> }
    };
    let enlarge = move || lab.view.update(|view| (view.wide_circuit, view.camera) = (!view.wide_circuit, None));
    view! {
        <section class="panel circuit" data-sign=sign aria-labelledby="circuit-title">
            <div class="panel-head">
                <h2 id="circuit-title">"Circuit"</h2>
                <ZoomButtons subject="the circuit" zoom=move |factor| zoom.set(factor) fit=move || lab.view.write().camera = None />
                <div class="choices forms" role="group" aria-label="Construction">
                    <Choice
                        attr:class="short"
                        title="A few atoms, refitted to give the network's labels on the training points"
                        chosen=Signal::derive(is_short)
                        choose=move || shorten(lab, u16::MAX)
                        attr:disabled=move || engine.refined.has_no_short()
                    >
                        "Short"
                    </Choice>
                    <Choice toggles=true title="The exact circuit with the fewest atoms" chosen=Signal::derive(is_exact) choose=show_exact>
                        "Exact"
                    </Choice>
                    <Choice
                        attr:class="paper"
                        title="The circuit of the paper's Algorithm 2"
                        chosen=Signal::derive(move || shows(Form::Paper))
                        choose=move || lab.show(Form::Paper)
                    >
                        "Paper"
                    </Choice>
                </div>
            </div>
            <ClassChoice units />
            // Above the drawing, where words that grow cannot move it.
            <ShortSlider is_edited />
            <board::Board zoom />
            <p class="caption" id="circuit-note">{move || engine.frame.get().map(|frame| frame.circuit_note())}</p>
            <div class="tools">
                <div class="choices" role="group" aria-label="Gates">
                    {fold_choice(true, "Expand")}
                    {fold_choice(false, "Collapse")}
                </div>
                <a class="button by-hand" href="#build.lab">"Edit by hand"</a>
                <div class="choices enlarge">
                    <Choice toggles=true title="Enlarge the circuit" chosen=is_wide choose=enlarge>
                        <Icon path="M2 8h12M5 5 2 8l3 3m6-6 3 3-3 3" />
                        <span class="unseen">"Enlarge the circuit"</span>
                    </Choice>
                </div>
                <div class="legend">
                    <Key class="tile">
                        <Term meaning="An atom is one linear classifier: True on one side of a straight line. Every thumbnail shows the box, coloured where its node is True.">
                            "atom"
                        </Term>
                    </Key>
                    <Key class="tag-key">
                        <Term meaning="A gate joins its inputs with AND or OR. Click its name to open or close it; a closed gate shows how many atoms it holds.">
                            "gate"
                        </Term>
                    </Key>
                    <Key class="wire">"True at the probe"</Key>
                </div>
            </div>
        </section>
    }
}

/// Which of several classes' circuits is on show.
#[component]
fn ClassChoice(units: Memo<Units>) -> impl IntoView {
    let LabContext { lab, .. } = expect_context();
    let chosen = lab.watch(|view| view.class);
    let choice = move |class: usize| {
        let is_chosen = move || chosen.get().min(units.read().classes.len() - 1) == class;
        view! {
            <Choice chosen=Signal::derive(is_chosen) choose=move || lab.choose_class(class)>
                <ClassMark class />
                {units.read_untracked().class_name(class)}
            </Choice>
        }
    };
    move || {
        let classes = Some(units.read().classes.len()).filter(|&count| count > 2)?;
        Some(
            view! { <div class="choices classes" role="group" aria-label="Class">{(0..classes).map(choice).collect_view()}</div> },
        )
    }
}

fn shorten(lab: LabState, atoms: u16) {
    lab.show(Form::Minimal);
    lab.view.write().short = ShortChoice::Atoms(atoms);
}

/// The size of the short circuit, or the way back from an edited circuit.
#[component]
fn ShortSlider(is_edited: Memo<bool>) -> impl IntoView {
    let LabContext { lab, engine, .. } = expect_context();
    let most = move || engine.refined.shorts.answer().and_then(|shorts| shorts.first().map(ShownCircuit::atoms));
    let atoms = move || engine.frame.get().and_then(|frame| frame.shown().ok().map(ShownCircuit::atoms));
    let resize = move |event| shorten(lab, event_target_value(&event).parse().unwrap_or(1));
    let words = move || engine.frame.get().and_then(|frame| frame.shown().ok().map(ShownCircuit::short_note));
    view! {
        <div class="simplify" hidden=move || !engine.refined.is_short()>
            <label class="slider">
                <Term meaning="Each step down drops the atom that matters least, and refits the rest to the network's labels on the training points.">
                    "Atoms"
                </Term>
                <input type="range" min="1" max=most prop:value=move || (most(), atoms()).1 on:input=resize />
            </label>
            <strong>{words}</strong>
        </div>
        <button class="simplify" hidden=move || !is_edited.get() on:click=move |_| lab.change().edit_circuit(None)>
            "Remove all edits"
        </button>
    }
}
