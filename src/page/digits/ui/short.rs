//! The short circuit: its fitting, what may be said of it, and its size.

use leptos::prelude::*;

use super::diagram::Diagram;
use super::parts::ArrayLegend;
use super::state::DigitsState;
use crate::base::text::counted;
use crate::page::digits::words::accuracy;
use crate::page::digits::{
    DigitCircuitChoice, DigitsModel, DigitsScene, FIRST_IMAGES, GateStatistics, InspectorTab, OUTPUTS_FILE,
    PREVIEW_IMAGES, ShortDigitCircuits, ShortenDigitsRequest, unpack_outputs,
};
use crate::page::widgets::{Shared, Term};

type FittedShorts = Memo<Option<Shared<ShortDigitCircuits>>>;

/// The short circuits of the network on show. They are fitted when they are first chosen, and then kept.
pub fn fit_when_wanted(state: DigitsState) -> FittedShorts {
    let activity = state.shortening;
    let wanted = Memo::new(move |before: Option<&Option<DigitsModel>>| {
        let study = state.study.get()?;
        let model = DigitsModel::new(study.model.setup.clone(), study.model.network.clone());
        let is_known = before.is_some_and(|before| before.as_ref() == Some(&model));
        (is_known || state.choice.get() != DigitCircuitChoice::Exact).then_some(model)
    });
    let fitted = RwSignal::new(None);
    Effect::new(move || {
        let Some(model) = wanted.get() else { return activity.task.cancel() };
        activity.run(async move || {
            let has_outputs = DigitsScene::of(&model) == Some(DigitsScene::Readable);
            let file = has_outputs.then(|| state.worker.fetch(OUTPUTS_FILE.to_owned(), "images"));
            let images = if has_outputs { PREVIEW_IMAGES[0] } else { model.setup.images.min(FIRST_IMAGES[0]) };
            state.worker.load(activity, &[images, PREVIEW_IMAGES[1]]).await?;
            let outputs = match file {
                Some(file) => unpack_outputs(&file.await?).map_err(|cause| state.worker.damaged(cause))?,
                None => Vec::new(),
            };
            let pending = state.worker.ask(&ShortenDigitsRequest(model.clone(), outputs));
            let shorts = activity.stage("Fitting a short circuit", pending).await?;
            fitted.set(Some((model.clone(), Shared::new(shorts))));
            Ok(())
        });
    });
    Memo::new(move |_| {
        fitted.get().filter(|(model, _)| wanted.read().as_ref() == Some(model)).map(|(_, shorts)| shorts)
    })
}

/// The short circuit of a study's network, under its headline.
#[component]
pub fn Short(study: Shared<GateStatistics>, shorts: FittedShorts) -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let place = Memo::new(move |_| {
        let DigitCircuitChoice::Short(atoms) = state.choice.get() else { return None };
        Some(shorts.get()?.place_of(atoms))
    });
    let shown = Memo::new(move |_| shorts.get()?.stops.get(place.get()?).cloned().map(Shared::new));
    let true_digits = study.model.setup.true_digits;
    let task = format!(
        "{} tells {true_digits} from {}, and is right on {} of new images.",
        if study.model.surgery.is_some() { "Without its prosthetics, this network" } else { "This network" },
        true_digits.others(),
        accuracy(&study.accuracy.validation),
    );
    let claim = move || {
        let short = shown.get()?;
        Some(view! {
            <strong>"It is roughly " {short.what_it_is()} "."</strong>
            " "
            <span class="badge">
                <Term meaning="A short circuit is an approximation. It was fitted to the network's labels near training images, and then compared with the network on validation images.">
                    "≈ " {short.verdict()}
                </Term>
            </span>
        })
    };
    let atoms = move || counted(shown.get().map_or(0, |short| short.atoms()), "atom");
    let last = move || shorts.get().map_or(0, |shorts| shorts.stops.len() - 1);
    let resize = move |event| {
        let place: usize = event_target_value(&event).parse().unwrap_or_default();
        state.choose(DigitCircuitChoice::Short(shorts.get().and_then(|shorts| Some(shorts.stops.get(place)?.atoms()))));
    };
    let draw = move |_| {
        state.wants_pad.set(true);
        state.tab.set(InspectorTab::Follow);
        state.choose(DigitCircuitChoice::Exact);
    };
    let is_fitted = Memo::new(move |_| shown.read().is_some());
    view! {
        <p class="headline">{task} <br /> {claim}</p>
        <div class="waiting" hidden=is_fitted>{state.shortening.status(false)}</div>
        <Show when=move || is_fitted.get()>
            <div class="row caption">
                <ArrayLegend />
                <button on:click=draw>"Draw a digit"</button>
                <label class="slider" hidden=move || last() == 0>
                    <input type="range" aria-label="Atoms" aria-valuetext=atoms max=last prop:value=move || place.get().unwrap_or_default() on:input=resize />
                    <span>{atoms}</span>
                </label>
            </div>
        </Show>
        {move || shown.get().map(|short| view! { <Diagram study=study.clone() short /> })}
    }
}
