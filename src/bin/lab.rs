//! The page with the Lab alone, which is the first screen.

use wasm_bindgen::prelude::wasm_bindgen;

fn main() {
    sigma_zero::report_panics();
}

/// The shell calls this once the page has room for the program.
#[wasm_bindgen]
pub fn start() {
    sigma_zero::start_lab();
}
