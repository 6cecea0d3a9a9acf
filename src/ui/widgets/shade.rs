//! Colours for pictures that are made pixel by pixel.

const TRUE: [u8; 3] = [31, 102, 181];
const FALSE: [u8; 3] = [201, 82, 8];
const ON: [u8; 3] = [55, 62, 82];

/// `ink` on white, at a strength of 0 to 255.
fn tint(ink: [u8; 3], strength: u32) -> [u8; 4] {
    let mix = |channel: u8| (255 - (255 - u32::from(channel)) * strength / 255) as u8;
    [mix(ink[0]), mix(ink[1]), mix(ink[2]), 255]
}

/// A value from −1 to 1, with a visible step at 0, where the label changes.
pub fn label(value: f64) -> [u8; 4] {
    tint(if value >= 0.0 { TRUE } else { FALSE }, (45.0 + 190.0 * value.abs().min(1.0).sqrt()) as u32)
}

/// A value from −1 to 1, white at 0.
pub fn difference(value: f64) -> [u8; 4] {
    tint(if value >= 0.0 { TRUE } else { FALSE }, (235.0 * value.abs().min(1.0).sqrt()) as u32)
}

/// A neuron's pre-activation: white where it is off.
pub fn activity(value: i8) -> [u8; 4] {
    tint(ON, u32::try_from(value).map_or(6, |value| 70 + value))
}
