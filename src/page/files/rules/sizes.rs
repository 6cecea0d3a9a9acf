//! The chart of a rule's size against its score on the examples that choose the size, beside a tree of each size.

use crate::base::geometry::Point;
use crate::base::order::sort_by_number;
use crate::classifier::{FittedRules, RuleStop};
use crate::draw::palette::{Colour, Palette};
use crate::draw::scale::Scale;
use crate::draw::svg::{Paint, Svg, disc, polyline, rectangle, small};

/// The room that the number of a size needs.
const LABEL_WIDTH: f64 = 18.0;

pub struct SizeChart<'a> {
    pub fitted: &'a FittedRules,
    pub size: Point,
}

impl SizeChart<'_> {
    /// Room for the scale on the left, and for the names on the right.
    pub const MARGINS: [f64; 2] = [52.0, 62.0];

    pub fn draw(&self, chosen: usize) -> String {
        let stops = &self.fitted.stops;
        let scores = stops.iter().flat_map(|stop| stop.choosing).map(|score| 100.0 * score);
        let up = Scale::around(scores.chain([95.0, 100.0]), [self.size[1] - 20.0, 8.0]);
        let right = self.size[0] - Self::MARGINS[1];
        let across = Scale::linear([0.0, (stops.len() - 1).max(1) as f64], [Self::MARGINS[0], right]);
        let mut svg = Svg::new(Palette::Page);
        svg.path(
            &rectangle([across.place(chosen as f64) - 9.0, 0.0], [18.0, self.size[1]]),
            &Paint::fill(Colour::LIT).faded(0.16),
        );
        let frame = across.between([across.ends[0] - 10.0, right + 8.0]);
        svg.axes(frame, up, |axis, value, text| (axis == 1 && value <= 100.0).then(|| text + "%"));
        let stride = (stops.len() as f64 * LABEL_WIDTH / (right - Self::MARGINS[0])).ceil().max(1.0) as usize;
        for (place, stop) in stops.iter().enumerate().skip(chosen % stride).step_by(stride) {
            svg.text(
                [across.place(place as f64), up.ends[0] + 15.0],
                &small(Colour::INK).centred(),
                &stop.circuit.atoms().to_string(),
            );
        }
        svg.text([right + 14.0, up.ends[0] + 15.0], &small(Colour::QUIET), "atoms");
        let mut names = Vec::new();
        for (model, name, colour) in [(1, "tree", Colour::QUIET), (0, "rule", Colour::LIT)] {
            let point = |(place, stop): (usize, &RuleStop)| {
                [across.place(place as f64), up.place(100.0 * stop.choosing[model])]
            };
            let points = || stops.iter().enumerate().map(point);
            svg.path(&polyline(points()), &Paint::line(colour, 1.8));
            svg.path(&points().map(|point| disc(point, 2.6)).collect::<String>(), &Paint::fill(colour));
            names.extend(points().next_back().map(|[_, y]| (name, y, colour)));
        }
        // Names keep their order, and move apart where they would overlap.
        sort_by_number(&mut names, |name| name.1);
        let mut free = 6.0;
        for (place, &(name, y, colour)) in names.iter().enumerate() {
            let at = y.max(free).min(up.ends[0] - 2.0 - 13.0 * (names.len() - 1 - place) as f64);
            svg.path(&format!("M{} {y:.1}L{} {at:.1}", right + 8.0, right + 16.0), &Paint::line(colour, 0.7));
            svg.text([right + 18.0, at + 4.0], &small(colour), name);
            free = at + 13.0;
        }
        svg.inline(self.size, &[("aria-hidden", "true")])
    }
}
