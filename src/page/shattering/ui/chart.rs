//! Points per weight against n, on an axis of doublings.

use leptos::prelude::*;

use crate::base::geometry::Point;
use crate::base::text::{grouped, number};
use crate::page::shattering::MaassCounts;
use crate::page::widgets::watch_size;

const HEIGHT: f64 = 290.0;
const LEFT: f64 = 38.0;
const TOP: f64 = 26.0;
const BOTTOM: f64 = HEIGHT - 40.0;
const HIGHEST: f64 = 1.25;

fn height_of(ratio: f64) -> f64 {
    BOTTOM - ratio / HIGHEST * (BOTTOM - TOP)
}

/// `right` is where the plot ends.
fn place(counts: MaassCounts, right: f64) -> Point {
    let share = f64::from(counts.n.ilog2() - 1) / (MaassCounts::all().count() - 1) as f64;
    [LEFT + 8.0 + share * (right - LEFT - 8.0), height_of(counts.points_per_weight())]
}

fn level(ratio: f64, right: f64) -> impl IntoView {
    view! {
        <path class="rule" class:even=ratio == 1.0 d=format!("M{LEFT} {}H{right}", height_of(ratio)) />
        <text class="end" x=LEFT - 6.0 y=height_of(ratio) + 4.0>
            {number(ratio)}
        </text>
    }
}

fn mark(counts: MaassCounts, is_built: bool, right: f64) -> impl IntoView {
    let [x, y] = place(counts, right);
    let n = grouped(counts.n);
    let title = format!("n = {n}: {} points, {} weights", grouped(counts.points), grouped(counts.weights));
    let tick = (counts.n.ilog2() % 4 == 1).then(|| {
        view! {
            <text x=x y=BOTTOM + 16.0>
                {n}
            </text>
        }
    });
    view! {
        <g>
            <title>{title}</title>
            <circle class:built=is_built cx=x cy=y r="3.5" />
        </g>
        {tick}
    }
}

#[component]
pub fn Chart(current: Memo<MaassCounts>, crossing: MaassCounts, largest: MaassCounts) -> impl IntoView {
    let stage = NodeRef::new();
    let size = watch_size(stage);
    let drawing = move || {
        let right = (size.get()[0] - 12.0).max(2.0 * LEFT);
        let curve: String =
            MaassCounts::all().map(|counts| place(counts, right)).map(|[x, y]| format!("{x} {y} ")).collect();
        let [[x, y], [own_x, own_y]] = [crossing, current.get()].map(|counts| place(counts, right));
        view! {
            {[0.0, 0.25, 0.5, 0.75, 1.0, HIGHEST].map(|ratio| level(ratio, right))}
            <path class="rule even" d=format!("M{x} {y}V{BOTTOM}") />
            <path class="curve" d=format!("M{curve}") />
            {MaassCounts::all().map(|counts| mark(counts, counts.n <= largest.n, right)).collect_view()}
            <circle class="current" cx=own_x cy=own_y r="6" />
            <text class="own" x=own_x y=own_y - 19.0>
                {number(current.get().points_per_weight())}
            </text>
            <text x=(LEFT + right) / 2.0 y=HEIGHT - 6.0>
                "n, doubling at each mark"
            </text>
        }
    };
    let summary = format!("Points per weight rise steadily with log n, and pass 1 at n = {}.", grouped(crossing.n));
    view! {
        <div class="growth-chart" node_ref=stage>
            <svg width="100%" height=HEIGHT role="img" aria-label=summary>
                <text class="start own" y="12">
                    "Points per weight"
                </text>
                <text class="start" x=LEFT + 6.0 y=height_of(1.0) - 6.0>
                    "as many points as weights"
                </text>
                {drawing}
            </svg>
        </div>
    }
}
