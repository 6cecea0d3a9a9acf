//! Keys that several views read.

use web_sys::KeyboardEvent;

/// The direction of an arrow key on the screen.
pub fn arrow(event: &KeyboardEvent) -> Option<[isize; 2]> {
    let step = match event.key().as_str() {
        "ArrowLeft" => [-1, 0],
        "ArrowRight" => [1, 0],
        "ArrowUp" => [0, -1],
        "ArrowDown" => [0, 1],
        _ => return None,
    };
    event.prevent_default();
    Some(step)
}

/// Whether a key presses a button.
pub fn is_press(event: &KeyboardEvent) -> bool {
    let is_press = ["Enter", " "].contains(&event.key().as_str());
    if is_press {
        event.prevent_default();
    }
    is_press
}
