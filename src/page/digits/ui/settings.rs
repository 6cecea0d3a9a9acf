//! The form for training a network of one's own.

use leptos::prelude::*;

use super::parts::DigitPicker;
use super::state::DigitsState;
use crate::base::text::{grouped, sentence};
use crate::network::HiddenWidths;
use crate::page::digits::{BOTTLENECKS, DigitsScene, DigitsSetup};
use crate::page::widgets::{Choice, Entered, Field, has_refused_entry, parse_number, parse_whole, store};
use crate::train::WeightInit;

type FieldReader = fn(&DigitsSetup) -> String;
type FieldWriter = fn(&mut DigitsSetup, &str) -> Entered;

const FIELDS: [(&str, FieldReader, FieldWriter); 6] = [
    ("Hidden layers", |own| own.course.shape.to_string(), |own, text| store(&mut own.course.shape, text.parse())),
    ("Images", |own| grouped(own.images), |own, text| store(&mut own.images, parse_whole(text).map(|n| n as usize))),
    ("Steps", |own| grouped(own.course.steps), |own, text| store(&mut own.course.steps, parse_whole(text))),
    ("Batch", |own| grouped(own.course.batch), |own, text| store(&mut own.course.batch, parse_whole(text))),
    ("Learning rate", |own| own.course.rate.to_string(), |own, text| store(&mut own.course.rate, parse_number(text))),
    ("Seed", |own| own.course.seed.to_string(), |own, text| store(&mut own.course.seed, parse_whole(text))),
];

#[component]
pub fn Settings(is_open: RwSignal<bool>) -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let setup = RwSignal::new(DigitsScene::Memorised.setup());
    let shown = Memo::new(move |_| state.study.get().map(|study| study.model.setup.clone()));
    Effect::new(move |_| shown.get().map(|own| setup.set(own)));
    let field = move |(label, read, write): (&'static str, FieldReader, FieldWriter)| {
        let commit = move |text: String| {
            let mut changed = setup.get();
            write(&mut changed, &text)?;
            // The digits have their own message.
            DigitsSetup { true_digits: DigitsScene::Memorised.setup().true_digits, ..changed.clone() }.check()?;
            setup.set(changed);
            Ok(())
        };
        view! {
            <div>
                <Field label text=Signal::derive(move || read(&setup.read())) commit />
            </div>
        }
    };
    let choice = move |name: String, change: Box<dyn Fn(&mut DigitsSetup) + Send + Sync>| {
        let change = StoredValue::new(change);
        let changed = move || {
            let mut own = setup.get();
            change.read_value()(&mut own);
            own
        };
        view! {
            <Choice chosen=Signal::derive(move || changed() == setup.get()) choose=move || setup.set(changed())>
                {name}
            </Choice>
        }
    };
    let widths = BOTTLENECKS
        .map(|width| choice(width.to_string(), Box::new(move |own| own.course.bottleneck = width)))
        .collect_view();
    let shapes = HiddenWidths::PAPER.map(|(name, depth)| {
        choice(name.to_owned(), Box::new(move |own| own.course.shape = HiddenWidths::paper(depth)))
    });
    let starts = [("Paper's", WeightInit::Small), ("Scaled", WeightInit::Scaled)]
        .map(|(name, start)| choice(name.to_owned(), Box::new(move |own| own.course.start = start)));
    let problem = Memo::new(move |_| setup.read().check().err().map(sentence));
    let train = move |_| {
        if !has_refused_entry(".digits .setup") {
            state.train(setup.get());
        }
    };
    let set_digit = move |digit, is_in| setup.update(|own| own.true_digits = own.true_digits.with(digit, is_in));
    view! {
        <section class="setup" aria-label="Training" hidden=move || !is_open.get()>
            <div class="row">
                <DigitPicker
                    label="True digits"
                    side="true"
                    digits=Signal::derive(move || setup.read().true_digits)
                    set=set_digit
                />
                <div class="picker" role="group" aria-label="Linear layer">
                    "Linear layer"
                    <span class="choices">{widths}</span>
                </div>
                <div class="picker" role="group" aria-label="Architecture">
                    "Then"
                    <span class="choices">{shapes}</span>
                </div>
                <div class="picker" role="group" aria-label="Start">
                    "Start"
                    <span class="choices">{starts}</span>
                </div>
            </div>
            <div class="row fields">
                {FIELDS.map(field)} <button class="primary" disabled=move || problem.read().is_some() on:click=train>
                    "Train"
                </button>
            </div>
            <p class="error" role="alert" hidden=move || problem.read().is_none()>
                {problem}
            </p>
        </section>
    }
}
