//! Every address of the page, parsed and printed. An address is what follows the "#". See docs/sharing.md.

use std::fmt::{self, Display, Write};

use super::views::ViewName;

/// The challenges' names, which the first screen knows without the lessons.
pub const LAB_CHALLENGES: [&str; 3] = ["ring", "xor", "moons"];
/// How the name of a step of a teacher's own lesson starts, and that of a challenge in it.
pub const OWN_LESSON: &str = "own";
pub const OWN_CHALLENGE: &str = "task.";
pub const EDITOR_PLACE: &str = "lessons.edit";
pub const WALL_PLACE: &str = "lessons.wall";
/// Before a place that is to become a step, and before a lesson that is to be copied.
pub const ADD_PLACE: &str = "lessons.add.";
pub const COPY_PLACE: &str = "lessons.copy.";
/// All of the page's lessons as one article.
pub const TOUR: &str = "#lab&lesson=ramp.1&read=all";
const MAX_NAME: usize = 60;
const MAX_TITLE: usize = 200;
const MAX_NOTE: usize = 2000;

/// An address, such as `digits.readable&lesson=repair.1&title=Week+3`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// All before the parameters: a view's name, or a link that holds work. The Lab's links start with no name.
    pub place: String,
    /// A lesson's step such as `bend.2`, or a challenge such as `ring`.
    pub lesson: Option<String>,
    /// The sealed file of a teacher's own lesson.
    pub text: String,
    /// `1` if the lesson is read as an article, and `all` if all of the page's are.
    pub read: String,
    /// The name on a hand-in.
    pub by: String,
    pub teacher: TeacherOptions,
    /// `light` or `dark`. The shell applies this and the next, since they must hold before the page is painted.
    pub theme: String,
    pub projector: String,
}

/// What a teacher adds to a link.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TeacherOptions {
    pub title: String,
    pub note: String,
    /// The names of the parts that are hidden.
    pub hide: Vec<String>,
    pub embed: bool,
}

/// Where a tab has one current document: one for each view, each challenge, and the lessons' steps. The names are in
/// the browser's store, so they can never change.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot(pub String);

impl Slot {
    /// That of the user's own work in a view.
    pub fn of(view: ViewName) -> Self {
        Self(view.name().to_owned())
    }
}

impl Route {
    /// Reads an address, with or without its "#". It ignores parameters that it does not know.
    pub fn parse(address: &str) -> Self {
        let address = address.trim_start_matches('#');
        let (place, parameters) = address.split_once('&').unwrap_or((address, ""));
        let mut route = Self::at(place);
        for (name, value) in form_urlencoded::parse(parameters.as_bytes()) {
            match &*name {
                "lesson" => route.lesson = Some(without_punctuation(&value).to_owned()),
                "text" => {
                    route.text = value
                        .chars()
                        .take_while(|&letter| letter.is_ascii_alphanumeric() || ".-_".contains(letter))
                        .collect()
                }
                "read" => route.read = without_punctuation(&value).to_owned(),
                "by" => route.by = typed_name(&value),
                "title" => route.teacher.title = value.chars().take(MAX_TITLE).collect(),
                "note" => route.teacher.note = value.chars().take(MAX_NOTE).collect(),
                "hide" => route.teacher.hide = value.split_terminator(',').map(str::to_owned).collect(),
                "embed" => route.teacher.embed = true,
                "theme" => route.theme = value.into_owned(),
                "projector" => route.projector = value.into_owned(),
                _ => {}
            }
        }
        route
    }

    /// A place with no parameters.
    pub fn at(place: impl Into<String>) -> Self {
        Self { place: place.into(), ..Self::default() }
    }

    /// A place in a lesson or a challenge.
    pub fn in_lesson(place: impl Into<String>, lesson: &str) -> Self {
        Self { lesson: Some(lesson.to_owned()), ..Self::at(place) }
    }

    pub fn view(&self) -> ViewName {
        let name = self.place.split('.').next();
        ViewName::ALL.iter().copied().find(|view| name == Some(view.name())).unwrap_or_default()
    }

    /// Whether the address brings a document of its own.
    pub fn is_link(&self) -> bool {
        let only_turns = match self.view() {
            ViewName::Lessons => !self.place.starts_with(COPY_PLACE),
            view => view == ViewName::Capacity || self.place == "files.export",
        };
        !(self.place.is_empty() || self.place == self.view().name() || only_turns)
    }

    /// The slot of the document that a view has at this address. A link is always the view's own work.
    pub fn slot(&self, view: ViewName) -> Slot {
        let is_link = self.is_link() && self.view() == view;
        let Some(lesson) = self.lesson.as_deref().filter(|_| !is_link) else { return Slot::of(view) };
        let first_word = lesson.split('.').next().unwrap_or_default();
        Slot(match view {
            ViewName::Lab if lesson.starts_with(OWN_CHALLENGE) => lesson.to_owned(),
            ViewName::Lab if LAB_CHALLENGES.contains(&first_word) => first_word.to_owned(),
            ViewName::Lab => "lesson".to_owned(),
            _ if view != ViewName::Build || self.view() != view || LAB_CHALLENGES.contains(&first_word) => {
                view.name().to_owned()
            }
            _ if lesson.starts_with(OWN_CHALLENGE) => format!("build-{lesson}"),
            _ => if first_word == "hand" { "build-hand" } else { "build-lesson" }.to_owned(),
        })
    }

    /// The challenge that is being solved or judged in the view on show.
    pub fn challenge(&self) -> Option<&str> {
        self.lesson.as_deref().filter(|lesson| match self.view() {
            ViewName::Lab => LAB_CHALLENGES.contains(lesson) || lesson.starts_with(OWN_CHALLENGE),
            ViewName::Build => *lesson == "hand" || lesson.starts_with(OWN_CHALLENGE),
            _ => false,
        })
    }

    /// Whether its step or challenge is in a teacher's own lesson.
    pub fn names_own_lesson(&self) -> bool {
        self.lesson
            .as_deref()
            .is_some_and(|name| name.split('.').next() == Some(OWN_LESSON) || name.starts_with(OWN_CHALLENGE))
    }

    /// Where a link within the page leads from here. A teacher's parameters and the colours go along, and so does their
    /// lesson if the link names a step of it.
    pub fn then(&self, mut next: Self) -> Self {
        if next.names_own_lesson() && next.text.is_empty() {
            next.text = self.text.clone();
        }
        Self { teacher: self.teacher.clone(), theme: self.theme.clone(), projector: self.projector.clone(), ..next }
    }

    /// Whether a teacher has hidden the part of this name.
    pub fn hides(&self, part: &str) -> bool {
        self.hidden_parts().contains(&part)
    }

    pub fn hidden_parts(&self) -> Vec<&str> {
        self.teacher.hide.iter().map(String::as_str).filter(|part| !self.needs(part)).collect()
    }

    /// Whether a part cannot be hidden here. A challenge in the Lab is played with Play, the widths and the seed.
    pub fn needs(&self, part: &str) -> bool {
        self.view() == ViewName::Lab && self.challenge().is_some() && ["training", "timeline"].contains(&part)
    }
}

/// One short line, with nothing that would turn the text around it.
pub fn typed_name(typed: &str) -> String {
    let is_shown =
        |letter: &char| !letter.is_control() && !matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    typed.chars().filter(is_shown).take(MAX_NAME).collect::<String>().trim().to_owned()
}

/// A word, and any numbers after full stops. The sentence around a link often comes with it.
fn without_punctuation(name: &str) -> &str {
    let bytes = name.as_bytes();
    let belongs = |place: usize| match bytes[place] {
        b'.' => bytes.get(place + 1).is_some_and(u8::is_ascii_digit),
        b'a'..=b'z' => bytes[..place].iter().all(u8::is_ascii_lowercase),
        byte => byte.is_ascii_digit(),
    };
    &name[..(0..name.len()).find(|&place| !belongs(place)).unwrap_or(name.len())]
}

/// The address, with its "#".
impl Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let TeacherOptions { title, note, hide, embed } = &self.teacher;
        write!(out, "#{}", self.place)?;
        let parameters = [
            // The name is not last, where the sentence around a link could run into it.
            ("by", escaped(&self.by)),
            ("lesson", self.lesson.clone().unwrap_or_default()),
            ("read", self.read.clone()),
            ("text", self.text.clone()),
            ("title", escaped(title.trim())),
            ("note", escaped(note.trim())),
            ("hide", hide.iter().map(|part| escaped(part)).collect::<Vec<_>>().join(",")),
            ("embed", if *embed { "1" } else { "" }.to_owned()),
            ("theme", escaped(&self.theme)),
            ("projector", escaped(&self.projector)),
        ];
        let mut given = parameters.iter().filter(|(_, value)| !value.is_empty());
        given.try_for_each(|(name, value)| write!(out, "&{name}={value}"))
    }
}

/// All but letters and digits are escaped, so that no chat program takes the end of a note for punctuation.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for byte in text.bytes() {
        let _ = match byte {
            b' ' => write!(escaped, "+"),
            _ if byte.is_ascii_alphanumeric() => write!(escaped, "{}", char::from(byte)),
            _ => write!(escaped, "%{byte:02X}"),
        };
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page::lessons::LessonPosition;

    #[test]
    fn a_teachers_text_cannot_leave_its_parameter() {
        let hide = vec!["data".into(), "menu".into()];
        let teacher = TeacherOptions { title: "Σ & co=1".into(), note: "\"<b>.".into(), hide, embed: true };
        let route = Route { teacher, theme: "dark".into(), ..Route::in_lesson("lab", "bend.2") };
        let address = "#lab&lesson=bend.2&title=%CE%A3+%26+co%3D1&note=%22%3Cb%3E%2E&hide=data,menu&embed=1&theme=dark";
        assert_eq!(route.to_string(), address);
        assert_eq!(Route::parse(address), route);
        assert_eq!(Route::at("build").to_string(), "#build");
    }

    #[test]
    fn a_place_names_its_view_and_may_be_a_link() {
        use ViewName::{Build, Capacity, Files, Lab};
        let cases = [
            ("", Lab, false),
            ("#lab&embed", Lab, false),
            ("#v1.x", Lab, true),
            ("#builder", Lab, true),
            ("#build.v1.x", Build, true),
            ("#capacity.figure-7", Capacity, false),
            ("#files.export", Files, false),
            ("#files.iris", Files, true),
            ("#lessons.wall", ViewName::Lessons, false),
            ("#lessons.copy.bend", ViewName::Lessons, true),
        ];
        for (address, view, is_link) in cases {
            let route = Route::parse(address);
            assert_eq!((route.view(), route.is_link()), (view, is_link), "{address}");
        }
    }

    #[test]
    fn every_challenge_has_a_slot_of_its_own() {
        let challenges =
            LessonPosition::starts().filter(|start| start.challenge().is_some_and(|found| !found.is_by_hand));
        assert_eq!(challenges.map(|start| start.name()).collect::<Vec<_>>(), LAB_CHALLENGES);
        let slot = |lesson| Route::parse(&format!("lab&lesson={lesson}")).slot(ViewName::Lab).0;
        assert_eq!(
            ["ring", "ring).", "ring%20", "bend", "bend.2"].map(slot),
            ["ring", "ring", "ring", "lesson", "lesson"]
        );
        assert_eq!(slot("task.1.7&text=v1.az"), slot("task.1.7&text=v1.bz"));
        let own = ["task.1.7", "task.2.7", "task.1.8", "own.1"].map(slot);
        assert_eq!(own.iter().collect::<std::collections::BTreeSet<_>>().len(), own.len());
    }

    #[test]
    fn the_lesson_and_the_challenge_in_build_leave_its_own_work_alone() {
        let in_build = LessonPosition::starts()
            .flat_map(LessonPosition::all_steps)
            .map(|at| at.route())
            .filter(|route| route.view() == ViewName::Build);
        let mut slots: Vec<String> = in_build.map(|route| route.slot(ViewName::Build).0).collect();
        slots.dedup();
        assert_eq!(slots, ["build-lesson", "build-hand"]);
        for address in ["build", "build&lesson=ring", "build.v1.x&lesson=hand"] {
            assert_eq!(Route::parse(address).slot(ViewName::Build).0, "build");
        }
    }
}
