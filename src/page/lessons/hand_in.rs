//! Finds students' answers in any text, such as a chat log or a form's export.

use serde::{Deserialize, Serialize};

use crate::io::link::{LinkError, unseal};
use crate::page::route::Route;

/// How the place of a run, of a short link and of a circuit by hand start, up to the version.
const PREFIXES: [&str; 3] = ["v", "r.v", "build.v"];
/// Anything shorter that has no "#" is no link but a version, such as "v1.2".
const SHORTEST_BARE_LINK: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    /// As the student typed it.
    pub name: String,
    /// The name of the challenge that it answers.
    pub challenge: Option<String>,
    /// The link to the work.
    pub place: String,
}

impl HandIn {
    /// In the text's order. A link that stands there twice is found twice.
    pub fn all_in(text: &str) -> Vec<Self> {
        // As HTML and JSON write an ampersand.
        let text = text.replace("&amp;", "&").replace("\\u0026", "&");
        let ends_link = |letter: char| letter.is_whitespace() || "\"<>,;()[]{}|\\`".contains(letter);
        text.split(ends_link).flat_map(addresses).filter_map(|address| Self::at(&address)).collect()
    }

    fn at(address: &str) -> Option<Self> {
        let route = Route::parse(address);
        let is_version = |rest: &str| rest.split_once('.').is_some_and(|(version, _)| version.parse::<u32>().is_ok());
        PREFIXES.iter().find_map(|prefix| route.place.strip_prefix(prefix)).filter(|rest| is_version(rest))?;
        let end = route.place.find(|letter: char| !letter.is_ascii_alphanumeric() && !".-_".contains(letter));
        let place = route.place[..end.unwrap_or(route.place.len())].trim_end_matches('.').to_owned();
        Some(Self { name: route.by, challenge: route.lesson, place })
    }

    /// Why its link cannot be unpacked, if it cannot.
    pub fn damage(&self) -> Option<LinkError> {
        unseal(&self.place[self.place.find('v')?..]).err()
    }
}

/// The parts after each "#" of one word. A mail program may have wrapped the link in one of its own, as a parameter.
fn addresses(word: &str) -> Vec<String> {
    let after_signs = |text: &str| text.split('#').skip(1).map(str::to_owned).collect::<Vec<_>>();
    match (word.contains('#'), word.split_once('?').filter(|_| word.contains("%23"))) {
        (true, _) => after_signs(word),
        (_, Some((_, query))) => {
            form_urlencoded::parse(query.as_bytes()).flat_map(|(_, value)| after_signs(&value)).collect()
        }
        _ if word.len() >= SHORTEST_BARE_LINK => vec![word.to_owned()],
        _ => Vec::new(),
    }
}
