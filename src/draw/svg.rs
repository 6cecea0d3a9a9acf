//! The writer of every SVG that is made as text, for the page or for a file. It escapes all words.

use std::fmt::Write;

use super::palette::{Colour, Palette};
use super::scale::Scale;
use crate::base::geometry::Point;
use crate::base::names::one_line;

/// How a shape or some words are painted.
#[derive(Clone, Default)]
pub struct Paint {
    fill: Option<Colour>,
    stroke: Option<Colour>,
    attributes: String,
}

impl Paint {
    pub fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), ..Self::default() }
    }

    /// The style sheet paints the shape.
    pub fn class(name: &str) -> Self {
        Self::default().with("class", name)
    }

    /// A line, with nothing inside it.
    pub fn line(colour: Colour, width: f64) -> Self {
        Self::default().outlined(colour, width)
    }

    /// Words of a size, which start at their place.
    pub fn words(colour: Colour, size: f64) -> Self {
        Self::fill(colour).with("font-size", size)
    }

    pub fn outlined(self, colour: Colour, width: f64) -> Self {
        Self { stroke: Some(colour), ..self }.with("stroke-width", width)
    }

    pub fn dashed(self, dashes: &str) -> Self {
        self.with("stroke-dasharray", dashes)
    }

    pub fn faded(self, opacity: f64) -> Self {
        self.with("opacity", format_args!("{opacity:.2}"))
    }

    pub fn bold(self) -> Self {
        self.with("font-weight", 700)
    }

    pub fn centred(self) -> Self {
        self.with("text-anchor", "middle")
    }

    /// For words that end at their place.
    pub fn ending(self) -> Self {
        self.with("text-anchor", "end")
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.attributes += &attribute(name, &value.to_string());
        self
    }
}

/// Some elements.
#[derive(Clone)]
pub struct Svg {
    pub palette: Palette,
    body: String,
}

impl Svg {
    pub fn new(palette: Palette) -> Self {
        Self { palette, body: String::new() }
    }

    /// Only a style can hold the theme's variables, and some editors read only attributes.
    fn painted(&self, paint: &Paint) -> String {
        let stroke = paint.stroke.map(|colour| ("stroke", colour.css(self.palette)));
        let hollow = stroke.as_ref().map(|_| "none".to_owned());
        let fill = paint.fill.map(|colour| colour.css(self.palette)).or(hollow).map(|fill| ("fill", fill));
        let colours = fill.into_iter().chain(stroke);
        let colours = match self.palette {
            Palette::Page => {
                attribute("style", &colours.map(|(name, value)| format!("{name}:{value};")).collect::<String>())
            }
            Palette::File => colours.map(|(name, value)| attribute(name, &value)).collect(),
        };
        colours + &paint.attributes
    }

    pub fn path(&mut self, shape: &str, paint: &Paint) {
        if !shape.is_empty() {
            let _ = write!(self.body, "<path d=\"{shape}\"{}/>", self.painted(paint));
        }
    }

    /// A path with words for whoever points at it.
    pub fn hinted_path(&mut self, shape: &str, paint: &Paint, hint: &str) {
        let _ = write!(self.body, "<path d=\"{shape}\"{}><title>{}</title></path>", self.painted(paint), escaped(hint));
    }

    /// A box with round corners.
    pub fn card(&mut self, [x, y]: Point, [width, height]: Point, paint: &Paint) {
        let paint = self.painted(paint);
        let _ =
            write!(self.body, r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="6"{paint}/>"#);
    }

    pub fn text(&mut self, place: Point, paint: &Paint, words: &str) {
        self.spans(place, paint, [(words, None)]);
    }

    /// One line of words, some of which have a paint of their own.
    pub fn spans<'a>(
        &mut self,
        [x, y]: Point,
        paint: &Paint,
        parts: impl IntoIterator<Item = (&'a str, Option<Paint>)>,
    ) {
        let span = |(words, paint): (&str, Option<Paint>)| match paint {
            Some(paint) => format!("<tspan{}>{}</tspan>", self.painted(&paint), escaped(words)),
            None => escaped(words),
        };
        let spans: String = parts.into_iter().map(span).collect();
        let _ = write!(self.body, r#"<text x="{x:.1}" y="{y:.1}"{}>{spans}</text>"#, self.painted(paint));
    }

    /// Starts a group, which [`Self::close`] ends.
    pub fn open(&mut self, attributes: &[(&str, &str)]) {
        let _ = write!(self.body, "<g{}>", listed(attributes));
    }

    pub fn close(&mut self) {
        self.body += "</g>";
    }

    /// Adds another's elements, moved by so much.
    pub fn insert(&mut self, [x, y]: Point, other: &Self) {
        let _ = write!(self.body, r#"<g transform="translate({x:.1} {y:.1})">{}</g>"#, other.body);
    }

    /// A rule along the bottom and the left of a plot, with the ticks that `label` gives words to.
    pub fn axes(&mut self, across: Scale, up: Scale, label: impl Fn(usize, f64, String) -> Option<String>) {
        let ([left, right], [bottom, top]) = (across.ends, up.ends);
        self.path(&format!("M{left} {top}V{bottom}H{right}"), &Paint::line(Colour::WIRE, 1.0));
        let paint = small(Colour::QUIET);
        for (axis, scale) in [across, up].into_iter().enumerate() {
            for (value, words) in scale.ticks() {
                let Some(words) = label(axis, value, words) else { continue };
                match axis {
                    0 => self.text([scale.place(value), bottom + 15.0], &paint.clone().centred(), &words),
                    _ => self.text([left - 5.0, scale.place(value) + 4.0], &paint.clone().ending(), &words),
                }
            }
        }
    }

    /// The elements alone, for an `svg` of the page's own.
    pub fn elements(self) -> String {
        self.body
    }

    /// An `svg` for the page, which takes the size of its holder.
    pub fn inline(self, [width, height]: Point, attributes: &[(&str, &str)]) -> String {
        format!(r#"<svg viewBox="0 0 {width} {height}"{}>{}</svg>"#, listed(attributes), self.body)
    }

    /// A file that stands alone, on white.
    pub fn file(self, [width, height]: Point, title: &str) -> String {
        let paper = Colour::PAPER.css(self.palette);
        let title = if title.is_empty() { String::new() } else { format!("<title>{}</title>", escaped(title)) };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"'Segoe UI', Roboto, 'Helvetica Neue', Helvetica, Arial, sans-serif\">{title}\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{paper}\"/>{}</svg>\n",
            self.body
        )
    }
}

/// Words of the size that charts use.
pub fn small(colour: Colour) -> Paint {
    Paint::words(colour, 12.0)
}

/// The place and paint of a title that runs up the left edge, centred at a height.
pub fn upright(middle: f64, paint: Paint) -> (Point, Paint) {
    ([-middle, 11.0], paint.centred().with("transform", "rotate(-90)"))
}

pub fn rectangle([x, y]: Point, [width, height]: Point) -> String {
    format!("M{x:.1} {y:.1}h{width:.1}v{height:.1}h{:.1}z", -width)
}

pub fn disc([x, y]: Point, radius: f64) -> String {
    let width = 2.0 * radius;
    format!("M{:.1} {y:.1}a{radius} {radius} 0 1 0 {width} 0a{radius} {radius} 0 1 0 -{width} 0", x - radius)
}

/// The line through some points.
pub fn polyline(points: impl IntoIterator<Item = Point>) -> String {
    let step = |(place, [x, y]): (usize, Point)| format!("{}{x:.1} {y:.1}", if place == 0 { 'M' } else { 'L' });
    points.into_iter().enumerate().map(step).collect()
}

/// At most so many letters, of which the last may be an ellipsis.
pub fn shortened(words: &str, letters: usize) -> String {
    if words.chars().count() <= letters {
        words.to_owned()
    } else {
        words.chars().take(letters - 1).chain(['…']).collect()
    }
}

fn attribute(name: &str, value: &str) -> String {
    format!(" {name}=\"{}\"", escaped(value).replace('"', "&quot;"))
}

fn listed(attributes: &[(&str, &str)]) -> String {
    attributes.iter().map(|(name, value)| attribute(name, value)).collect()
}

fn escaped(words: &str) -> String {
    one_line(words).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
