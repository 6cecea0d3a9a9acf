//! Standalone SVG pictures, on white, each with its caption and its legend.

mod outline;

pub use outline::{folding_for, outline};

use super::wrapped_by;
use crate::base::geometry::Point;
use crate::base::names::one_line;
use crate::draw::paths::{INK, QUIET};

// The page's light theme. A saved picture has no style sheet to follow.
pub const WIRE: &str = "#a9aeb8";
pub const TRUE: &str = "#1f66b5";
pub const TRUE_FILL: &str = "#d9e8f8";
pub const TRUE_TILE: &str = "#6ea5de";
pub const FALSE: &str = "#c95208";
pub const FALSE_FILL: &str = "#fde9d8";

const MARGIN: f64 = 20.0;
pub const LINE: f64 = 18.0;
/// At the usual size of 13. A generous guess, as text cannot be measured here.
pub const LETTER: f64 = 7.0;

/// A letter's width for each unit of its size, in the widest of the usual fonts. The viewer may have no other.
fn ems(letter: char) -> f64 {
    match letter {
        ' ' | 'i' | 'j' | 'l' | '.' | ',' | ':' | ';' | '\'' | '·' => 0.34,
        'f' | 't' | 'r' | 'I' | '(' | ')' | '-' => 0.45,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '\u{2e80}'.. => 1.0,
        'a'..='z' | '0'..='9' => 0.64,
        _ => 0.82,
    }
}

/// At the usual size of 13.
pub fn width_of(words: &str) -> f64 {
    13.0 * words.chars().map(ems).sum::<f64>()
}

/// A picture that grows downwards.
pub struct SvgDocument {
    /// Inside the margins.
    pub width: f64,
    /// Where the next part starts.
    pub bottom: f64,
    title: String,
    pub body: String,
}

impl SvgDocument {
    /// The caption's first sentence is the title.
    pub fn new(width: f64, caption: &[String]) -> Self {
        let mut document = Self { width, bottom: 0.0, title: escaped(&caption[0]), body: String::new() };
        for line in wrapped_by(&caption[0], width / 17.0, ems) {
            document.bottom += 22.0;
            document.text(
                [0.0, document.bottom - 6.0],
                r#"font-family="Charter, Georgia, serif" font-size="17""#,
                &line,
            );
        }
        document.bottom += 4.0;
        caption[1..].iter().for_each(|sentence| document.paragraph(0.0, width, QUIET, sentence));
        document.bottom += 14.0;
        document
    }

    pub fn text(&mut self, [x, y]: Point, attributes: &str, words: &str) {
        self.body += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{}</text>\n", escaped(words));
    }

    pub fn path(&mut self, shape: &str, attributes: &str) {
        if !shape.is_empty() {
            self.body += &format!("<path d=\"{shape}\" {attributes}/>\n");
        }
    }

    pub fn paragraph(&mut self, left: f64, right: f64, colour: &str, words: &str) {
        for line in wrapped_by(words, ((right - left) / 13.0).max(11.0), ems) {
            self.bottom += LINE;
            self.text([left, self.bottom - 5.0], &format!("fill=\"{colour}\""), &line);
        }
    }

    /// Each entry is a shape in a square of side 14, its attributes, and its meaning.
    pub fn legend(&mut self, entries: &[(&str, String, String)]) {
        let mut left = 0.0;
        for (shape, attributes, meaning) in entries {
            let meaning = shortened(meaning, (self.width / LETTER) as usize - 4);
            let room = 20.0 + width_of(&meaning);
            if left > 0.0 && left + room > self.width {
                (left, self.bottom) = (0.0, self.bottom + LINE + 2.0);
            }
            self.path(shape, &format!("transform=\"translate({left:.1} {:.1})\" {attributes}", self.bottom + 2.0));
            self.text([left + 19.0, self.bottom + 13.5], &fill(QUIET), &meaning);
            left += room + 8.0;
        }
        self.bottom += LINE + 2.0;
    }

    pub fn finish(self) -> String {
        let [width, height] = [self.width, self.bottom].map(|size| (size + 2.0 * MARGIN).ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"'Segoe UI', Roboto, Helvetica, Arial, sans-serif\" font-size=\"13\" fill=\"{INK}\">\n\
             <title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
             <g transform=\"translate({MARGIN} {MARGIN})\">\n{}</g>\n</svg>\n",
            self.title, self.body
        )
    }
}

pub const SQUARE: &str = "M0 0h14v14H0z";

pub fn fill(colour: &str) -> String {
    format!("fill=\"{colour}\"")
}

pub fn stroke(colour: &str, width: f64) -> String {
    format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"")
}

pub fn shortened(words: &str, letters: usize) -> String {
    if words.chars().count() <= letters {
        words.to_owned()
    } else {
        words.chars().take(letters - 1).chain(['…']).collect()
    }
}

pub fn escaped(words: &str) -> String {
    one_line(words).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
