//! Numbers that are short in decimal.

use super::text::power_of_ten;

/// The power of ten of a number's first digit.
pub fn place_of(value: f64) -> i32 {
    libm::log10(value.abs().max(1e-300)).floor() as i32
}

/// The multiple of a power of ten that is at most `shift` of it above a value. So 0 rounds down, and 0.5 to the nearest.
pub fn to_place(value: f64, place: i32, shift: f64) -> f64 {
    // A division by a whole power gives the very number that its decimal digits are read as.
    let power = power_of_ten(f64::from(place.abs()));
    if place < 0 { (value * power + shift).floor() / power } else { (value / power + shift).floor() * power }
}
