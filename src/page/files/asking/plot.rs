//! A plane through a point, on which the inputs that meet a question are drawn exactly.

use serde::{Deserialize, Serialize};

use crate::base::geometry::{Bounds, Point};
use crate::base::job::Limit;
use crate::classifier::{Classifier, Outcome};
use crate::draw::palette::{Colour, Palette};
use crate::draw::scale::Scale;
use crate::draw::svg::{Paint, Svg, rectangle, shortened, small, upright};
use crate::draw::viewport::{PlanePicture, Viewport};
use crate::network::{Activation, Layer, NeuronRow};

pub const PLOT_SIZE: Point = [460.0, 350.0];
/// The top left of the plane, with room for the axes outside it.
const CORNER: Point = [66.0, 8.0];
/// The plane is cut as a square, however unlike the two inputs' scales are.
const PORT: Viewport = Viewport { bounds: Bounds { min: [0.0; 2], max: [1.0; 2] }, size: [376.0, 298.0] };

/// Two inputs that vary, and a value for each of the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SlicePlot {
    axes: [usize; 2],
    ranges: [[f64; 2]; 2],
    /// The two that vary are at the low ends of their ranges.
    origin: Vec<f64>,
}

impl SlicePlot {
    /// `window` has a range for every input.
    pub fn through(point: &[f64], axes: [usize; 2], window: &[[f64; 2]]) -> Self {
        let mut origin = point.to_vec();
        axes.iter().for_each(|&input| origin[input] = window[input][0]);
        Self { axes, ranges: axes.map(|input| window[input]), origin }
    }

    fn scales(&self) -> [Scale; 2] {
        let ([left, top], [width, height]) = (CORNER, PORT.size);
        [Scale::linear(self.ranges[0], [left, left + width]), Scale::linear(self.ranges[1], [top + height, top])]
    }

    pub fn pixel(&self, point: &[f64]) -> Point {
        [0, 1].map(|axis| self.scales()[axis].place(point[self.axes[axis]]))
    }

    /// The input that is nearest to a pixel.
    pub fn input_at(&self, [x, y]: Point) -> Vec<f64> {
        let mut input = self.origin.clone();
        for (axis, share) in PORT.point([x - CORNER[0], y - CORNER[1]]).into_iter().enumerate() {
            let [low, high] = self.ranges[axis];
            input[self.axes[axis]] = (low + share * (high - low)).min(high);
        }
        input
    }

    /// The elements of its picture, in which the outcome happens on the coloured part.
    pub async fn elements(&self, classifier: &Classifier, outcome: &Outcome) -> Result<String, Limit> {
        let mut conditions = outcome.conditions(classifier).map_err(|_| Limit::Overflow)?;
        let mut rows: Vec<NeuronRow> = self.origin.iter().map(|&held| vec![0.0, 0.0, held]).collect();
        for (axis, [low, high]) in self.ranges.into_iter().enumerate() {
            rows[self.axes[axis]][axis] = high - low;
        }
        conditions.hidden.insert(0, Layer::of_rows(&rows, Activation::Linear));
        let picture = PlanePicture::of(&conditions.margin().map_err(|_| Limit::Overflow)?, PORT).await?;

        let mut svg = Svg::new(Palette::Page);
        let [across, up] = self.scales();
        svg.axes(across, up, |_, _, label| Some(label));
        svg.open(&[("transform", &format!("translate({} {})", CORNER[0], CORNER[1]))]);
        svg.path(&rectangle([0.0; 2], PORT.size), &Paint::fill(Colour::FALSE_FILL));
        svg.path(&picture.true_set, &Paint::fill(Colour::TRUE_TILE));
        let strength = (5.0 / (picture.folds.len() as f64).sqrt()).clamp(0.1, 0.4);
        svg.path(&picture.folds.concat(), &Paint::line(Colour::QUIET, 0.6).faded(strength));
        svg.path(&picture.boundary, &Paint::line(Colour::INK, 1.6).with("stroke-linecap", "round"));
        svg.close();
        let names = classifier.schema.input_names();
        let [across_name, up_name] = self.axes.map(|input| shortened(&names[input], 48));
        svg.text([across.middle(), PLOT_SIZE[1] - 6.0], &small(Colour::INK).centred(), &across_name);
        let (place, paint) = upright(up.middle(), small(Colour::INK));
        svg.text(place, &paint, &up_name);
        Ok(svg.elements())
    }
}
