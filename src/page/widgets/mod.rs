//! Small parts that several panels use.

mod activity;
mod badge;
mod canvas;
mod choices;
mod controls;
mod download;
mod gesture;
pub mod keys;
pub mod shade;
mod shared;
mod strays;
mod table;
mod theme;

pub use activity::{Activity, Sending};
pub use badge::Badge;
pub use canvas::{Painter, layer_style, put_pixels, watch_size};
pub use choices::{choices, hinted_choices};
pub use controls::{
    Check, Choice, Entered, Field, Icon, Key, LabelKeys, NumberError, Term, ZoomButtons, error_line, has_refused_entry,
    parse_number, parse_whole, store,
};
pub use download::{address_of, download, download_from};
pub use gesture::{Gesture, Motion, focus_on, index_at, place_in, wheel_zoom};
pub use shared::Shared;
pub use strays::drop_stray_clicks;
pub use table::{headings, raised, row};
pub use theme::{colour, follow_theme, type_scale};
