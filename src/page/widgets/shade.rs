//! Colours for pictures that are made pixel by pixel.

use super::theme::{INKS as KNOWN, colour};
use crate::draw::sheet::SheetInk;

const INKS: [&str; 6] = ["--paper", "--true", "--false", "--active", "--lit", "--ink"];
const PAPER: usize = 0;
const TRUE: usize = 1;
const FALSE: usize = 2;
const ON: usize = 3;
const LIT: usize = 4;
const LINE: usize = 5;

/// The pixel of a colour that is written as `#rgb` or `#rrggbb`, as all the style sheets' opaque ones are.
pub fn channels(colour: &str) -> [u8; 4] {
    let digits = colour.trim().trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).unwrap_or_default();
    let channel =
        |place: u32| if digits.len() == 3 { (number >> (4 * place) & 15) * 17 } else { number >> (8 * place) };
    [channel(2) as u8, channel(1) as u8, channel(0) as u8, 255]
}

/// An ink on the paper, at a strength of 0 to 255.
fn tint(ink: usize, strength: u32) -> [u8; 4] {
    let inks = KNOWN.get().unwrap_or_else(|| {
        let inks = INKS.map(|name| channels(&colour(name)));
        KNOWN.set(Some(inks));
        inks
    });
    let mix = |i: usize| (u32::from(inks[PAPER][i]) * (255 - strength) + u32::from(inks[ink][i]) * strength) / 255;
    [mix(0) as u8, mix(1) as u8, mix(2) as u8, 255]
}

/// A value from −1 to 1, with a visible step at 0, where the label changes.
pub fn label(value: f64) -> [u8; 4] {
    tint(if value >= 0.0 { TRUE } else { FALSE }, (45.0 + 190.0 * value.abs().min(1.0).sqrt()) as u32)
}

/// A value from −1 to 1, blank at 0.
pub fn difference(value: f64) -> [u8; 4] {
    tint(if value >= 0.0 { TRUE } else { FALSE }, (235.0 * value.abs().min(1.0).sqrt()) as u32)
}

/// A neuron's pre-activation: blank where it is off.
pub fn activity(value: i8) -> [u8; 4] {
    tint(ON, u32::try_from(value).map_or(6, |value| 70 + value))
}

/// A pixel of the surface view. Only the output's sheet has the labels' colours.
pub fn sheet(ink: SheetInk, strength: u8, is_output: bool) -> [u8; 4] {
    let ink = match (ink, is_output) {
        (SheetInk::Nothing, _) => PAPER,
        (SheetInk::Level, _) => LINE,
        (SheetInk::Above, true) => TRUE,
        (SheetInk::Below, true) => FALSE,
        (SheetInk::Above, false) => LIT,
        (SheetInk::Below, false) => return tint(ON, u32::from(strength) / 2),
    };
    tint(ink, strength.into())
}
