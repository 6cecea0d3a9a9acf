//! The chart of a rule's size against its scores on the test rows, with its rivals.

use super::drawing::{Drawing, MIDDLE, Palette, START, Scale, disc, rectangle};
use crate::base::geometry::Point;
use crate::base::order::sort_by_number;
use crate::classifier::FittedRules;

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
        let across = Scale { from: [0.0, (stops.len() - 1).max(1) as f64], to: [Self::MARGINS[0], right] };
        let mut drawing = Drawing::new(Palette::Page);
        drawing.fill(&rectangle([across.at(chosen as f64) - 9.0, 0.0], [18.0, self.size[1]]), "lit", 0.16);
        let frame = Scale { to: [across.to[0] - 10.0, right + 8.0], ..across };
        drawing.axes(frame, up, |axis, value, text| (axis == 1 && value <= 100.0).then(|| text + "%"));
        for (place, stop) in stops.iter().enumerate() {
            drawing.text([across.at(place as f64), up.to[0] + 15.0], "ink", MIDDLE, &stop.circuit.atoms().to_string());
        }
        drawing.text([right + 14.0, up.to[0] + 15.0], "quiet", START, "atoms");
        let mut names: Vec<(&str, f64, &str)> = Vec::new();
        for (name, score, dashes) in &levels {
            drawing.stroke(
                &format!("M{} {:.1}H{}", frame.to[0], up.at(100.0 * score), frame.to[1]),
                "quiet",
                1.0,
                dashes,
            );
            names.push((name, up.at(100.0 * score), "quiet"));
        }
        for (name, scores, colour) in [("accuracy", &accuracies, "ink"), ("agreement", &agreements, "lit")] {
            let points = || scores.iter().enumerate().map(|(place, &score)| [across.at(place as f64), up.at(score)]);
            let line: Vec<String> = points().map(|[x, y]| format!("{x:.1} {y:.1}")).collect();
            if let Some([_, y]) = points().next_back() {
                drawing.stroke(&format!("M{}", line.join("L")), colour, 1.8, "none");
                drawing.fill(&points().map(|point| disc(point, 3.0)).collect::<String>(), colour, 1.0);
                names.push((name, y, colour));
            }
        }
        // Names keep their order, and move apart where they would overlap.
        sort_by_number(&mut names, |name| name.1);
        let mut free = 6.0;
        for (place, (name, y, colour)) in names.iter().enumerate() {
            let at = y.max(free).min(up.to[0] - 2.0 - 13.0 * (names.len() - 1 - place) as f64);
            drawing.stroke(&format!("M{} {y:.1}L{} {at:.1}", right + 8.0, right + 16.0), colour, 0.7, "none");
            drawing.text([right + 18.0, at + 4.0], colour, START, name);
            free = at + 13.0;
        }
        drawing.body
    }
}
