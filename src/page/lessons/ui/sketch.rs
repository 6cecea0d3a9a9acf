//! A small picture of what a classifier makes of some points.

use leptos::html;
use leptos::prelude::*;

use crate::data::{Data, Units};
use crate::page::lab::ui::paint;
use crate::page::lessons::PlaneSketch;
use crate::page::widgets::{Painter, colour};

/// The style sheet may show it smaller.
const SIDE: f64 = 200.0;

pub fn sketch_canvas(sketch: PlaneSketch, data: std::sync::Arc<Data>, units: Units) -> impl IntoView {
    let canvas = NodeRef::<html::Canvas>::new();
    Effect::new(move || {
        let Some(painter) = canvas.get().and_then(|canvas| Painter::new(&canvas, [SIDE; 2], data.bounds)) else {
            return;
        };
        sketch.areas.iter().for_each(|(class, area)| paint::territory(&painter, &units, *class, area));
        // A picture's points would hide it.
        if !units.is_picture {
            paint::points(&painter, &units, &data.train, paint::arm_for(&painter, &data.train));
        }
        painter.segments(sketch.borders.iter().map(|ends| [ends[0], ends[1]])).stroke(
            &colour("--ink"),
            if units.is_picture { 0.8 } else { 2.2 },
            &[],
        );
    });
    view! { <canvas class="sketch-of" node_ref=canvas aria-hidden="true"></canvas> }
}
