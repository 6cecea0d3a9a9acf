//! The lessons and challenges that come with the page.

use std::sync::{Arc, LazyLock};

use super::Lesson;

macro_rules! files {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../../../assets/lessons/", $name, ".md")))),*] };
}

/// The lessons in order, and then the challenges. The names are in links, so they can never change.
pub static BUILT_IN: LazyLock<Vec<(&str, Arc<Lesson>)>> = LazyLock::new(|| {
    let files = files!(
        "ramp" "line" "bend" "logic" "boundary" "depth" "noise" "classes" "picture" "same" "repair" "shatter" "compile"
        "promise" "ring" "xor" "moons" "hand"
    );
    files.map(|(name, text)| (name, Arc::new(Lesson::read(text).expect("the tests read these files")))).into()
});

pub fn built_in(name: &str) -> Option<&'static Arc<Lesson>> {
    BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, lesson)| lesson)
}
