//! The Lessons view, and the bar that leads through a lesson.

pub fn start() {
    super::guest::mount("lessons", include_str!("../../../style/lessons.css"), |_| ());
}
