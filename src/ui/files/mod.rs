//! The Files view.

pub fn start() {
    super::guest::mount("files", include_str!("../../../style/files.css"), |_| ());
}
