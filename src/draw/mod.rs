//! Drawing data: where things go, and their SVG. It knows no browser.

pub mod chart;
pub mod layout;
pub mod marks;
pub mod network;
pub mod palette;
pub mod paths;
pub mod scale;
pub mod sheet;
pub mod svg;
pub mod viewport;
