//! The Digits view: a network on MNIST as a circuit to read and repair. It is a module of its own, loaded when first
//! shown.

mod desk;
mod follow;
mod inspector;
mod lane;
mod line;
mod parts;
mod plane;
mod repair;
mod report;
mod settings;
mod sight;
mod toolbar;
mod tree;

use leptos::prelude::*;

use super::widgets::fragment;
use crate::lab::Run;
use desk::Desk;
use sight::Sight;

pub fn start() {
    super::guest::mount("digits", include_str!("../../../style/digits.css"), |run| view! { <Digits run /> });
}

#[component]
fn Digits(run: ReadSignal<Run>) -> impl IntoView {
    let desk = Desk::provide();
    Effect::watch(move || run.track(), move |(), _, _| desk.follow_address(fragment()), true);
    let study = move || {
        let sight = Sight::new(desk.study.get()?, desk);
        Some(view! {
            <report::Headline sight />
            <div class="bench">
                <div class="wiring">
                    <tree::Tree sight />
                    <report::Footnotes sight />
                </div>
                <inspector::Inspector sight />
            </div>
        })
    };
    view! {
        <article class="digits" aria-busy=move || desk.lane.is_busy().to_string()>
            <toolbar::Toolbar />
            {study}
            <Show when=move || desk.study.read().is_some()>
                <plane::Plane />
            </Show>
            <p class="quiet source">
                "After the paper's Figures 3 and 6. The images are MNIST, by Yann LeCun, Corinna Cortes and Christopher J. C. Burges, from NIST's data, under CC BY-SA 3.0."
            </p>
        </article>
    }
}
