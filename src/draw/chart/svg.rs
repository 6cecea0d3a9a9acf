//! A chart as SVG. It has its own colours, so that a saved file looks as it does in the page.

use super::{Chart, ChartSeries, MARGIN_LEFT, MARGIN_RIGHT, SeriesStyle, raised_parts};
use crate::base::geometry::Point;
use crate::draw::palette::{Colour, Palette};
use crate::draw::scale::Scale;
use crate::draw::svg::{Paint, Svg, polyline, rectangle, small, upright};

const TOP: f64 = 30.0;
const BOTTOM: f64 = 280.0;
const PLOT_HEIGHT: f64 = BOTTOM + 42.0;
const LINE_HEIGHT: f64 = 19.0;
/// A generous guess, as text cannot be measured here.
const LETTER_WIDTH: f64 = 6.3;

impl Chart {
    pub fn svg(&self, width: f64) -> String {
        let mut svg = self.plot(width);
        let height = self.legend(&mut svg, width, PLOT_HEIGHT);
        svg.file([width, height], "")
    }

    /// Without the legend, for charts that share one.
    pub fn plot_svg(&self, width: f64) -> String {
        self.plot(width).file([width, PLOT_HEIGHT], "")
    }

    /// The legend alone.
    pub fn legend_svg(&self, width: f64) -> String {
        let mut svg = Svg::new(Palette::File);
        let height = self.legend(&mut svg, width, 0.0);
        svg.file([width, height], "")
    }

    fn plot(&self, width: f64) -> Svg {
        let values = self.values().chain(self.shades_vacuous.then_some([0.5, 2.0]).into_iter().flatten());
        let across = self.across(width);
        let up = self.y.scale(values, [BOTTOM, TOP]).rounded();
        let mut svg = Svg::new(Palette::File);
        text(&mut svg, ([0.0, 16.0], Paint::words(Colour::INK, 13.0).bold()), &self.title);
        self.frame(&mut svg, width - MARGIN_RIGHT, across, up);
        self.series.iter().rev().for_each(|series| self.curve(&mut svg, series, across, up));
        svg
    }

    fn frame(&self, svg: &mut Svg, right: f64, across: Scale, up: Scale) {
        let line = Paint::line(Colour::QUIET, 1.0);
        if self.shades_vacuous {
            let above_one = rectangle([MARGIN_LEFT, TOP], [right - MARGIN_LEFT, up.place(1.0) - TOP]);
            svg.path(&above_one, &Paint::fill(Colour::WASH));
        }
        for (value, label) in self.y.ticks_on(up) {
            let y = up.place(value);
            svg.path(&polyline([[MARGIN_LEFT, y], [right, y]]), &Paint::line(Colour::RULE, 0.7));
            text(svg, ([MARGIN_LEFT - 5.0, y + 4.0], Paint::words(Colour::QUIET, 11.0).ending()), &label);
        }
        let mut free_from = f64::NEG_INFINITY;
        for (value, label) in self.x.ticks_on(across) {
            let x = across.place(value);
            let half = text_width(&label) / 2.0;
            svg.path(&format!("M{x:.1} {BOTTOM}v4"), &line);
            if x - half >= free_from {
                text(
                    svg,
                    ([x.min(right + MARGIN_RIGHT - half), BOTTOM + 17.0], small(Colour::QUIET).centred()),
                    &label,
                );
                free_from = x + half + 4.0;
            }
        }
        svg.path(&polyline([[MARGIN_LEFT, BOTTOM], [right, BOTTOM]]), &line);
        text(svg, ([MARGIN_LEFT.midpoint(right), BOTTOM + 34.0], small(Colour::QUIET).centred()), self.x.label);
        text(svg, upright(up.middle(), small(Colour::QUIET)), self.y.label);
    }

    /// The line through the medians, over a band from least to greatest. It breaks where there is no median to show,
    /// and where an entry starts anew.
    fn curve(&self, svg: &mut Svg, series: &ChartSeries, across: Scale, up: Scale) {
        let mut spots: Vec<Option<[Point; 3]>> = Vec::new();
        for (column, entry) in self.columns.iter().zip(&series.entries) {
            let shown = entry.values.filter(|values| up.can_show(values[1]));
            spots.extend(entry.starts_anew.then_some(None));
            spots.push(shown.map(|values| values.map(|y| [across.place(column.x), up.place(y)])));
        }
        let [mut band, mut line, mut dots] = [const { String::new() }; 3];
        for stretch in spots.split(Option::is_none).filter(|stretch| !stretch.is_empty()) {
            let along = |level: usize| stretch.iter().flatten().map(move |spots| spots[level]);
            band += &(polyline(along(2).chain(along(0).rev())) + "z");
            line += &polyline(along(1));
            dots.extend(along(1).map(|spot| polyline([spot]) + "h0"));
        }
        let SeriesStyle { colour, width, .. } = series.pen;
        svg.open(&[("class", "series")]);
        svg.path(&band, &Paint::fill(colour).outlined(colour, 1.0).faded(0.13));
        svg.path(&line, &series.pen.paint());
        svg.path(&dots, &Paint::line(colour, width + 2.5).with("stroke-linecap", "round"));
        svg.close();
    }

    /// Gives the place where it ends.
    fn legend(&self, svg: &mut Svg, width: f64, top: f64) -> f64 {
        let patch = |colour| SeriesStyle { colour, width: 11.0, dashes: "none" };
        let notes = [
            Some(("range of the runs", patch(Colour::RULE))),
            self.shades_vacuous.then_some(("vacuous: above 1", patch(Colour::WASH))),
        ];
        let [mut x, mut y] = [0.0, top + 16.0];
        for (name, pen) in self.series.iter().map(|series| (series.name, series.pen)).chain(notes.into_iter().flatten())
        {
            let room = 26.0 + text_width(name);
            if x > 0.0 && x + room > width {
                (x, y) = (0.0, y + LINE_HEIGHT);
            }
            svg.path(&format!("M{x:.1} {}h21", y - 4.0), &pen.paint());
            text(svg, ([x + 26.0, y], small(Colour::QUIET)), name);
            x += room + 12.0;
        }
        y + 8.0
    }
}

impl SeriesStyle {
    fn paint(self) -> Paint {
        Paint::line(self.colour, self.width).dashed(self.dashes)
    }
}

fn text_width(words: &str) -> f64 {
    LETTER_WIDTH * words.chars().count() as f64
}

/// Words in which a caret raises the next one.
fn text(svg: &mut Svg, (place, paint): (Point, Paint), words: &str) {
    let mut level = 0;
    let span = |(part, is_raised)| {
        let (new_level, size) = if is_raised { (-4, "80%") } else { (0, "100%") };
        let shift = new_level - std::mem::replace(&mut level, new_level);
        (part, (shift != 0).then(|| Paint::default().with("dy", shift).with("font-size", size)))
    };
    svg.spans(place, &paint, raised_parts(words).into_iter().map(span));
}
