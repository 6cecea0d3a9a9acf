//! A link, and the forms in which it is handed out.

#[cfg(feature = "page")]
pub(super) mod ui;

use qrcodegen::{QrCode, QrCodeEcc};

use super::lab::NoReplay;
use super::route::Route;

/// The parts of the page that a link can hide, each with its name in the link. The last is not only the Lab's.
pub const HIDEABLE: [(&str, &str); 9] = [
    ("data", "Data"),
    ("network", "Network"),
    ("training", "Training settings"),
    ("plane", "Input space"),
    ("circuit", "Circuit"),
    ("inspector", "Inspector"),
    ("timeline", "Play and curves"),
    ("tools", "Panels' buttons"),
    ("menu", "Other views"),
];
/// A denser code than this cannot be read from a screen.
const MAX_QR_BYTES: usize = 1200;

/// A link that is to be shared.
#[derive(Clone, Default)]
pub struct Link {
    pub route: Route,
    /// What it holds, to follow "It holds".
    pub holds: &'static str,
    /// If the work has rows of a user's table, the place that holds them too. The route's own does not.
    pub with_rows: Option<String>,
    /// For a run of the Lab: the place of its short link, or why there is none.
    pub short: Option<Result<String, NoReplay>>,
    /// Whether it is a student's answer, which carries a name.
    pub is_hand_in: bool,
}

impl Link {
    pub fn new(route: Route, holds: &'static str) -> Self {
        Self { route, holds, ..Self::default() }
    }

    /// The place that holds all of the work.
    pub fn whole_place(self) -> String {
        self.with_rows.unwrap_or(self.route.place)
    }

    pub fn to(place: String, holds: &'static str) -> Self {
        Self::new(Route::at(place), holds)
    }
}

fn in_attribute(link: &str) -> String {
    link.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;")
}

pub fn iframe(link: &str) -> String {
    format!(
        r#"<iframe src="{}" title="Sigma Zero" width="100%" height="660" style="border:0" allow="clipboard-write"></iframe>"#,
        in_attribute(link)
    )
}

/// A page that leads straight to the link, for where a file travels better than a long address.
pub fn link_file(link: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Sigma Zero</title>\n\
         <a href=\"{}\">Open in Sigma Zero</a>\n<script>location.replace(document.links[0].href)</script>\n",
        in_attribute(link)
    )
}

/// A QR code's side, and its dark squares as an SVG path.
pub fn qr_code(link: &str) -> Option<(i32, String)> {
    let bytes = Some(link.as_bytes()).filter(|bytes| bytes.len() <= MAX_QR_BYTES)?;
    let code = QrCode::encode_binary(bytes, QrCodeEcc::Low).ok()?;
    let squares = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let dark = squares.filter(|&(x, y)| code.get_module(x, y));
    Some((code.size(), dark.map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_cannot_leave_its_attribute() {
        assert!(link_file("a\"><b&c").contains("href=\"a&quot;>&lt;b&amp;c\""));
    }
}
