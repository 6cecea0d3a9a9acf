//! The form for training a network of one's own.

use leptos::prelude::*;

use super::parts::DigitPicker;
use super::state::DigitsState;
use crate::base::text::grouped;
use crate::network::HiddenWidths;
use crate::page::digits::{BOTTLENECKS, DigitsScene, DigitsSetup};
use crate::page::widgets::{Entered, Field, choices, error_line, has_refused_entry, parse_number, parse_whole, store};
use crate::train::WeightInit;

type FieldReader = fn(&DigitsSetup) -> String;
type FieldWriter = fn(&mut DigitsSetup, &str) -> Entered;

const FIELDS: [(&str, FieldReader, FieldWriter); 6] = [
    ("Hidden layers", |now| now.course.shape.to_string(), |new, text| store(&mut new.course.shape, text.parse())),
    ("Images", |now| grouped(now.images), |new, text| store(&mut new.images, parse_whole(text).map(|n| n as usize))),
    ("Steps", |now| grouped(now.course.steps), |new, text| store(&mut new.course.steps, parse_whole(text))),
    ("Batch", |now| grouped(now.course.batch), |new, text| store(&mut new.course.batch, parse_whole(text))),
    ("Learning rate", |now| now.course.rate.to_string(), |new, text| store(&mut new.course.rate, parse_number(text))),
    ("Seed", |now| now.course.seed.to_string(), |new, text| store(&mut new.course.seed, parse_whole(text))),
];

#[component]
pub fn Settings(is_open: RwSignal<bool>) -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let setup = RwSignal::new(DigitsScene::Memorised.setup());
    let shown = Memo::new(move |_| state.study.get().map(|study| study.model.setup.clone()));
    // The form takes the settings of the network on show, but never over the user's, nor as a page loads under it.
    let is_edited = StoredValue::new(false);
    Effect::new(move |had_network: Option<bool>| {
        let is_in_use = is_edited.get_value() || is_open.get_untracked() && had_network != Some(true);
        shown.get().map(|shown| (!is_in_use).then(|| setup.set(shown))).is_some()
    });
    let edit = move || is_edited.set_value(true);
    let field = move |(label, read, write): (&'static str, FieldReader, FieldWriter)| {
        let commit = move |text: String| {
            let mut changed = setup.get();
            write(&mut changed, &text)?;
            // The digits have their own message.
            DigitsSetup { true_digits: DigitsScene::Memorised.setup().true_digits, ..changed.clone() }.check()?;
            setup.set(changed);
            Ok(())
        };
        view! { <div><Field label text=Signal::derive(move || read(&setup.read())) commit /></div> }
    };
    let course = move || setup.get().course;
    let widths = BOTTLENECKS.map(|width| (width, width));
    let widths = choices(
        "Linear layer",
        widths,
        move || course().bottleneck,
        move |width| setup.write().course.bottleneck = width,
    );
    let shapes = HiddenWidths::PAPER.map(|(name, depth)| (HiddenWidths::paper(depth), name));
    let shapes =
        choices("Architecture", shapes, move || course().shape, move |shape| setup.write().course.shape = shape);
    let starts = [(WeightInit::Small, "Paper's"), (WeightInit::Scaled, "Scaled")];
    let starts = choices("Start", starts, move || course().start, move |start| setup.write().course.start = start);
    let problem = Memo::new(move |_| setup.read().check().err().map(|error| error.to_string()));
    let train = move |_| {
        if !has_refused_entry(".digits .setup") {
            state.start_training(setup.get());
        }
    };
    let set_digit = move |digit, is_in| setup.update(|setup| setup.true_digits = setup.true_digits.with(digit, is_in));
    view! {
        <section class="setup" aria-label="Training" hidden=move || !is_open.get() on:input=move |_| edit() on:click=move |_| edit()>
            <div class="row">
                <DigitPicker label="True digits" side="true" digits=Signal::derive(move || setup.read().true_digits) set=set_digit />
                <div class="picker">"Linear layer" {widths}</div>
                <div class="picker">"Then" {shapes}</div>
                <div class="picker">"Start" {starts}</div>
            </div>
            <div class="row fields">
                {FIELDS.map(field)}
                <button class="primary" disabled=move || problem.read().is_some() on:click=train>"Train"</button>
            </div>
            {error_line(problem)}
        </section>
    }
}
