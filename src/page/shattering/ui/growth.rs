//! The section on points per weight, and on what it has to do with training.

use leptos::prelude::*;

use super::Key;
use super::chart::Chart;
use super::state::ShatteringState;
use crate::base::text::{grouped, number};
use crate::page::shattering::{MaassCounts, MaassOrder};

#[component]
pub fn Growth() -> impl IntoView {
    let table = expect_context::<ShatteringState>().table;
    let current = Memo::new(move |_| MaassCounts::of(table.read().order().bits()));
    let beyond = |rival| MaassCounts::first_beyond(rival).expect("points per weight grow without limit");
    let crossing = beyond(|counts| counts.weights);
    let largest = MaassCounts::of(MaassOrder::LARGEST.bits());
    let numbers = beyond(|counts| counts.label_weights() / 2);
    view! {
        <section class="growth" aria-label="Points per weight">
            <h2 class="headline">
                "Points per weight grow without limit, but slowly. "
                <strong>{format!("Points first outnumber weights at n = {}.", grouped(crossing.n))}</strong>
            </h2>
            <div class="halves">
                <figure>
                    <Chart current crossing largest />
                    <div class="legend">
                        <Key class="built">"can be built here"</Key>
                        <Key class="reckoned">"by formula"</Key>
                        <Key class="probe-key">"the network above"</Key>
                    </div>
                </figure>
                <div>
                    <p class="prose">
                        {format!(
                            "Each doubling of n adds about a sixteenth of a point per weight. So no such network that \
                             fits on a screen has more points than weights: {} has {} per weight, and the first to pass \
                             1 has {} weights.",
                            MaassOrder::LARGEST.name(),
                            number(largest.points_per_weight()),
                            grouped(crossing.weights),
                        )}
                    </p>
                    <p class="prose">
                        {format!(
                            "Only 4n² numbers depend on the labels, and from n = {} there are fewer of them than labels: \
                             {} for {}, in a network of {} weights. Nothing is compressed, as each holds log₂ n bits.",
                            numbers.n,
                            grouped(numbers.label_weights() / 2),
                            grouped(numbers.points),
                            grouped(numbers.weights),
                        )}
                    </p>
                    <p class="prose">
                        "All this is what an architecture " <i>"could"</i>
                        " do, with weights chosen for the purpose: store any labels, even noise. So its size alone cannot \
                         explain why a large network generalises from few points. The "
                        <a href="#capacity">"Capacity"</a> " view measures what training " <i>"did"</i>
                        ": how much of one trained network its boundary uses."
                    </p>
                </div>
            </div>
        </section>
    }
}
