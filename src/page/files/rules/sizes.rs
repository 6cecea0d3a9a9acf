//! The chart of a rule's size against its scores on the test rows, with its rivals.

use crate::base::geometry::Point;
use crate::base::order::sort_by_number;
use crate::classifier::FittedRules;
use crate::draw::palette::{Colour, Palette};
use crate::draw::scale::Scale;
use crate::draw::svg::{Paint, Svg, disc, polyline, rectangle, small};

pub struct SizeChart<'a> {
    pub fitted: &'a FittedRules,
    pub size: Point,
}

impl SizeChart<'_> {
    /// Room for the scale on the left, and for the names on the right.
    pub const MARGINS: [f64; 2] = [52.0, 104.0];

    pub fn draw(&self, chosen: usize) -> String {
        let FittedRules { stops, rivals, .. } = self.fitted;
        let agreements: Vec<f64> = stops.iter().map(|stop| 100.0 * stop.agreement.held_out).collect();
        let accuracies: Vec<f64> = stops.iter().filter_map(|stop| Some(100.0 * stop.accuracy?)).collect();
        let mut levels = Vec::new();
        if let Some(rivals) = rivals {
            levels.extend((!accuracies.is_empty()).then(|| ("network".to_owned(), rivals.network, "6 3")));
            levels.extend(rivals.logistic.map(|score| ("logistic".to_owned(), score, "2 3")));
            levels.push((format!("tree of {} tests", rivals.tree_splits), rivals.tree, "8 3 2 3"));
        }
        let scores = agreements.iter().chain(&accuracies).copied().chain(levels.iter().map(|level| 100.0 * level.1));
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
        for (place, stop) in stops.iter().enumerate() {
            svg.text(
                [across.place(place as f64), up.ends[0] + 15.0],
                &small(Colour::INK).centred(),
                &stop.circuit.atoms().to_string(),
            );
        }
        svg.text([right + 14.0, up.ends[0] + 15.0], &small(Colour::QUIET), "atoms");
        let mut names: Vec<(&str, f64, Colour)> = Vec::new();
        for (name, score, dashes) in &levels {
            svg.path(
                &format!("M{} {:.1}H{}", frame.ends[0], up.place(100.0 * score), frame.ends[1]),
                &Paint::line(Colour::QUIET, 1.0).dashed(dashes),
            );
            names.push((name, up.place(100.0 * score), Colour::QUIET));
        }
        for (name, scores, colour) in [("accuracy", &accuracies, Colour::INK), ("agreement", &agreements, Colour::LIT)]
        {
            let points =
                || scores.iter().enumerate().map(|(place, &score)| [across.place(place as f64), up.place(score)]);
            if let Some([_, y]) = points().next_back() {
                svg.path(&polyline(points()), &Paint::line(colour, 1.8));
                svg.path(&points().map(|point| disc(point, 3.0)).collect::<String>(), &Paint::fill(colour));
                names.push((name, y, colour));
            }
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
        svg.elements()
    }
}
