//! Standalone SVG pictures, on white, each with its caption and its legend.

mod outline;

pub use outline::{folding_for, outline};

use super::wrapped_by;
use crate::draw::palette::{Colour, Palette};
use crate::draw::svg::{Paint, Svg, shortened};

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
    pub svg: Svg,
}

impl SvgDocument {
    /// The caption's first sentence is the title.
    pub fn new(width: f64, caption: &[String]) -> Self {
        let mut document = Self { width, bottom: 0.0, title: caption[0].clone(), svg: Svg::new(Palette::File) };
        let serif = Paint::words(Colour::INK, 17.0).with("font-family", "Charter, Georgia, serif");
        for line in wrapped_by(&caption[0], width / 17.0, ems) {
            document.bottom += 22.0;
            document.svg.text([0.0, document.bottom - 6.0], &serif, &line);
        }
        document.bottom += 4.0;
        caption[1..].iter().for_each(|sentence| document.paragraph(0.0, width, Colour::QUIET, sentence));
        document.bottom += 14.0;
        document
    }

    pub fn paragraph(&mut self, left: f64, right: f64, colour: Colour, words: &str) {
        for line in wrapped_by(words, ((right - left) / 13.0).max(11.0), ems) {
            self.bottom += LINE;
            self.svg.text([left, self.bottom - 5.0], &body_text(colour), &line);
        }
    }

    /// Each entry is a shape in a square of side 14, its paint, and its meaning.
    pub fn legend(&mut self, entries: &[(&str, Paint, String)]) {
        let mut left = 0.0;
        for (shape, paint, meaning) in entries {
            let meaning = shortened(meaning, (self.width / LETTER) as usize - 4);
            let room = 20.0 + width_of(&meaning);
            if left > 0.0 && left + room > self.width {
                (left, self.bottom) = (0.0, self.bottom + LINE + 2.0);
            }
            let placed = paint.clone().with("transform", format_args!("translate({left:.1} {:.1})", self.bottom + 2.0));
            self.svg.path(shape, &placed);
            self.svg.text([left + 19.0, self.bottom + 13.5], &body_text(Colour::QUIET), &meaning);
            left += room + 8.0;
        }
        self.bottom += LINE + 2.0;
    }

    pub fn finish(self) -> String {
        let mut page = Svg::new(Palette::File);
        page.insert([MARGIN; 2], &self.svg);
        page.file([self.width, self.bottom].map(|size| (size + 2.0 * MARGIN).ceil()), &self.title)
    }
}

pub const SQUARE: &str = "M0 0h14v14H0z";

/// Words of the usual size.
pub fn body_text(colour: Colour) -> Paint {
    Paint::words(colour, 13.0)
}
