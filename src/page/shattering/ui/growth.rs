//! The section on points per weight, and on what it has to do with training.

use leptos::prelude::*;

use super::state::ShatteringState;
use crate::base::text::{grouped, number};
use crate::draw::palette::{Colour, Palette};
use crate::draw::scale::Scale;
use crate::draw::svg::{Paint, Svg, disc, polyline, small};
use crate::page::shattering::{MaassCounts, MaassOrder};
use crate::page::widgets::{Key, watch_size};

const CHART_HEIGHT: f64 = 290.0;

#[component]
pub fn Growth() -> impl IntoView {
    let table = expect_context::<ShatteringState>().table;
    let current = Memo::new(move |_| MaassCounts::of(table.read().order().bits()));
    let beyond = |rival| MaassCounts::first_beyond(rival).expect("points per weight grow without limit");
    let crossing = beyond(|counts| counts.weights);
    let largest = MaassCounts::of(MaassOrder::LARGEST.bits());
    let numbers = beyond(|counts| counts.label_weights() / 2);
    let stage = NodeRef::new();
    let size = watch_size(stage);
    let summary = format!("Points per weight rise steadily with log n, and pass 1 at n = {}.", grouped(crossing.n));
    let slowness = format!(
        "Each doubling of n adds about a sixteenth of a point per weight. So no such network that fits on a screen has \
         more points than weights: {} has {} per weight, and the first to pass 1 has {} weights.",
        MaassOrder::LARGEST.name(),
        number(largest.points_per_weight()),
        grouped(crossing.weights),
    );
    let [n, stored, labels, weights] =
        [numbers.n, numbers.label_weights() / 2, numbers.points, numbers.weights].map(grouped);
    let storage = format!(
        "Only 4n² numbers depend on the labels, and from n = {n} there are fewer of them than labels: {stored} for \
         {labels}, in a network of {weights} weights. Nothing is compressed, as each holds log₂ n bits."
    );
    view! {
        <section class="growth" aria-label="Points per weight">
            <h2 class="headline">
                "Points per weight grow without limit, but slowly. "
                <strong>{format!("Points first outnumber weights at n = {}.", grouped(crossing.n))}</strong>
            </h2>
            <div class="halves">
                <figure>
                    <div node_ref=stage>
                        <svg width="100%" height=CHART_HEIGHT role="img" aria-label=summary inner_html=move || chart(size.get()[0], current.get(), crossing) />
                    </div>
                    <div class="legend">
                        <Key class="built">"can be built here"</Key>
                        <Key class="reckoned">"by formula"</Key>
                        <Key class="probe-key">"the network above"</Key>
                    </div>
                </figure>
                <div>
                    <p class="prose">{slowness}</p>
                    <p class="prose">{storage}</p>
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

/// Points per weight against n, on an axis of doublings.
fn chart(width: f64, current: MaassCounts, crossing: MaassCounts) -> String {
    let [left, right, bottom] = [38.0, (width - 12.0).max(76.0), CHART_HEIGHT - 40.0];
    let across = Scale::tight(true, MaassCounts::all().map(|counts| counts.n as f64), [left + 8.0, right]);
    let up = Scale::linear([0.0, 1.25], [bottom, 26.0]);
    let place = |counts: MaassCounts| [across.place(counts.n as f64), up.place(counts.points_per_weight())];
    let [level, [crossing_x, crossing_y], [x, y]] = [[left, up.place(1.0)], place(crossing), place(current)];
    let mut svg = Svg::new(Palette::Page);
    for ratio in [0.0, 0.25, 0.5, 0.75, 1.0, 1.25] {
        svg.path(&polyline([[left, up.place(ratio)], [right, up.place(ratio)]]), &Paint::line(Colour::RULE, 1.0));
        svg.text([left - 6.0, up.place(ratio) + 4.0], &small(Colour::QUIET).ending(), &number(ratio));
    }
    let even = polyline([level, [right, level[1]]]) + &polyline([[crossing_x, crossing_y], [crossing_x, bottom]]);
    svg.path(&even, &Paint::line(Colour::QUIET, 1.0).dashed("4 3"));
    svg.path(&polyline(MaassCounts::all().map(place)), &Paint::line(Colour::INK, 1.3));
    for counts in MaassCounts::all() {
        let [n, points, weights] = [counts.n, counts.points, counts.weights].map(grouped);
        let fill = if MaassOrder::of(counts.n as usize).is_some() { Colour::INK } else { Colour::PAPER };
        let hint = format!("n = {n}: {points} points, {weights} weights");
        svg.hinted_path(&disc(place(counts), 3.5), &Paint::fill(fill).outlined(Colour::INK, 1.3), &hint);
        if counts.n.ilog2() % 4 == 1 {
            svg.text([place(counts)[0], bottom + 16.0], &small(Colour::QUIET).centred(), &n);
        }
    }
    svg.path(&disc([x, y], 6.0), &Paint::fill(Colour::PAPER).outlined(Colour::LIT, 4.0));
    svg.text([x, y - 19.0], &small(Colour::INK).bold().centred(), &number(current.points_per_weight()));
    svg.text([0.0, 12.0], &small(Colour::INK).bold(), "Points per weight");
    svg.text([left + 6.0, level[1] - 6.0], &small(Colour::QUIET), "as many points as weights");
    svg.text([across.middle(), CHART_HEIGHT - 6.0], &small(Colour::QUIET).centred(), "n, doubling at each mark");
    svg.elements()
}
