//! SVG as text, so that the page and a saved file show one picture. Every name in it is escaped.

use crate::base::geometry::Point;
use crate::base::text::ticks;
use crate::io::export::picture::escaped;

/// The style sheets' variables, each with its colour in the light theme.
const COLOURS: [(&str, &str); 12] = [
    ("false", "#c95208"),
    ("true", "#1f66b5"),
    ("layers-b", "#0d7f72"),
    ("wrong", "#c4175c"),
    ("layers-c", "#8a6d00"),
    ("layers-a", "#2c3345"),
    ("ink", "#1d2129"),
    ("quiet", "#5f6672"),
    ("wire", "#a9aeb8"),
    ("wash", "#f6f6f4"),
    ("paper", "#fff"),
    ("lit", "#7b32b8"),
];
/// So many of the first are for classes.
const CLASS_COLOURS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Palette {
    /// It follows the theme.
    Page,
    /// A saved picture has no style sheet.
    File,
}

impl Palette {
    pub fn colour(self, name: &str) -> String {
        match self {
            Self::Page => format!("var(--{name})"),
            Self::File => COLOURS.iter().find(|(own, _)| *own == name).map_or("#000", |(_, colour)| colour).to_owned(),
        }
    }

    /// The name of a class's colour.
    pub fn of_class(class: usize) -> &'static str {
        COLOURS[class % CLASS_COLOURS].0
    }
}

pub struct Drawing {
    palette: Palette,
    pub body: String,
}

impl Drawing {
    pub fn new(palette: Palette) -> Self {
        Self { palette, body: String::new() }
    }

    pub fn fill(&mut self, path: &str, colour: &str, opacity: f64) {
        self.body +=
            &format!("<path d=\"{path}\" style=\"fill:{}\" opacity=\"{opacity}\"/>", self.palette.colour(colour));
    }

    pub fn stroke(&mut self, path: &str, colour: &str, width: f64, dashes: &str) {
        let colour = self.palette.colour(colour);
        self.body += &format!(
            "<path d=\"{path}\" style=\"fill:none;stroke:{colour}\" stroke-width=\"{width}\" stroke-dasharray=\"{dashes}\"/>"
        );
    }

    /// A rounded box, outlined in a colour.
    pub fn card(&mut self, [x, y]: Point, [width, height]: Point, fill: &str, outline: &str, line: f64) {
        let [fill, outline] = [fill, outline].map(|colour| self.palette.colour(colour));
        self.body += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"6\" style=\"fill:{fill};stroke:{outline}\" stroke-width=\"{line}\"/>"
        );
    }

    pub fn text(&mut self, [x, y]: Point, colour: &str, attributes: &str, words: &str) {
        let colour = self.palette.colour(colour);
        self.body +=
            &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" style=\"fill:{colour}\" {attributes}>{}</text>", escaped(words));
    }

    /// Ticks and a rule along the bottom of a plot, and then along its left side.
    pub fn axes(&mut self, across: Scale, up: Scale, label: impl Fn(usize, f64, String) -> Option<String>) {
        self.stroke(&format!("M{} {}V{}H{}", across.to[0], up.to[1], up.to[0], across.to[1]), "wire", 1.0, "none");
        for (axis, scale) in [across, up].into_iter().enumerate() {
            for (value, text) in ticks(scale.from[0], scale.from[1]) {
                let Some(text) = label(axis, value, text) else { continue };
                match axis {
                    0 => self.text([scale.at(value), up.to[0] + 15.0], "quiet", MIDDLE, &text),
                    _ => self.text([across.to[0] - 5.0, scale.at(value) + 4.0], "quiet", END, &text),
                }
            }
        }
    }
}

pub const START: &str = r#"font-size="12""#;
pub const MIDDLE: &str = r#"font-size="12" text-anchor="middle""#;
pub const END: &str = r#"font-size="12" text-anchor="end""#;

pub fn rectangle([x, y]: Point, [width, height]: Point) -> String {
    format!("M{x:.1} {y:.1}h{width:.1}v{height:.1}h{:.1}z", -width)
}

pub fn disc([x, y]: Point, radius: f64) -> String {
    format!(
        "M{:.1} {y:.1}a{radius} {radius} 0 1 0 {width} 0a{radius} {radius} 0 1 0 -{width} 0",
        x - radius,
        width = 2.0 * radius
    )
}

/// From values to pixels.
#[derive(Clone, Copy)]
pub struct Scale {
    pub from: [f64; 2],
    pub to: [f64; 2],
}

impl Scale {
    /// With a little room at both ends.
    pub fn around(values: impl Iterator<Item = f64>, to: [f64; 2]) -> Self {
        let [low, high] = values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)]);
        let room = if high > low { 0.04 * (high - low) } else { 0.5 * low.abs().max(1.0) };
        Self { from: [low - room, high + room], to }
    }

    pub fn at(self, value: f64) -> f64 {
        self.to[0] + (value - self.from[0]) / (self.from[1] - self.from[0]) * (self.to[1] - self.to[0])
    }
}
