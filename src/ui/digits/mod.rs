//! The Digits view.

pub fn start() {
    super::guest::mount("digits", include_str!("../../../style/digits.css"), |_| ());
}
