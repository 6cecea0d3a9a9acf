//! The page with every view.

use sigma_zero::page;
use wasm_bindgen::prelude::wasm_bindgen;

fn main() {
    page::report_panics();
}

/// The shell calls this once the page has room for the program.
#[wasm_bindgen]
pub fn start() {
    page::start_whole();
}
