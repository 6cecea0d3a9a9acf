//! The architecture of docs/architecture.md: imports point one way, and a type's name means one thing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Each may use those before it.
const LAYERS: [&str; 14] = [
    "base",
    "network",
    "data",
    "train",
    "circuit",
    "analysis",
    "capacity",
    "draw",
    "classifier",
    "io",
    "library",
    "page",
    "notebook",
    "cli",
];
/// The same among the views' models.
const VIEWS: [&str; 7] = ["lab", "build", "capacity", "shattering", "digits", "files", "lessons"];
/// The files and folders of `page` that may know the browser. All the rest is tested natively.
const IN_BROWSER: [&str; 9] = ["ui", "app", "browser", "notices", "widgets", "workers", "views", "controller", "store"];
/// They may use anything.
const TEST_FILES: [&str; 4] = ["tests", "tests.rs", "testing.rs", "pins.rs"];

fn rust_files(path: PathBuf) -> Vec<PathBuf> {
    match std::fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// Each source file's path under `src`, without its ending, and its lines without comments and tests.
fn sources() -> Vec<(Vec<String>, String)> {
    let read = |path: &Path| {
        let text = std::fs::read_to_string(path).unwrap();
        let lines = text.lines().take_while(|line| !["mod tests {", "#[test]"].contains(line));
        let code: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        let parts = path.with_extension("").iter().skip(1).map(|part| part.to_str().unwrap().to_owned()).collect();
        (parts, code.join("\n"))
    };
    let is_product = |path: &&PathBuf| !path.iter().any(|part| TEST_FILES.contains(&part.to_str().unwrap()));
    rust_files("src".into()).iter().filter(is_product).map(|path| read(path)).collect()
}

fn is_in_browser(path: &[String]) -> bool {
    path[0] == "page" && path.iter().any(|part| IN_BROWSER.contains(&part.as_str())) && path[1..] != ["digits", "store"]
}

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

/// The names that follow `prefix` anywhere in some code.
fn names_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(|item| first_word(item.trim())).collect(),
        None => vec![first_word(rest)],
    })
}

#[test]
fn each_layer_uses_only_those_below_it() {
    let mut imports = 0;
    for (path, code) in sources().iter().filter(|(path, _)| !["bin", "lib"].contains(&path[0].as_str())) {
        let level = |order: &[&str], name: &str| order.iter().position(|layer| *layer == name);
        let own = level(&LAYERS, &path[0]).unwrap_or_else(|| panic!("{path:?} is in no layer"));
        for used in names_after(code, "crate::") {
            assert!(level(&LAYERS, used).is_some_and(|level| level <= own), "{path:?} uses {used}");
            imports += 1;
        }
        let model = level(&VIEWS, path.get(1).map_or("", String::as_str)).filter(|_| !is_in_browser(path));
        for used in names_after(code, "crate::page::").filter(|_| model.is_some()) {
            assert!(level(&VIEWS, used) <= model, "{path:?} uses {used}");
        }
        let climb = "super::".repeat(path.len() - usize::from(path[path.len() - 1] == "mod"));
        assert!(!code.contains(&climb), "{path:?} reaches another layer through super");
    }
    assert!(imports > 400, "{imports}");
}

#[test]
fn the_core_knows_no_browser_and_circuits_know_no_plane() {
    for (path, code) in sources() {
        let may_know_browser = path[0] == "bin" || is_in_browser(&path);
        let knows_browser = ["leptos", "web_sys", "js_sys", "wasm_bindgen"].iter().any(|name| code.contains(name));
        assert!(may_know_browser || !knows_browser, "{path:?}");
        assert!(path[0] != "circuit" || !code.contains("geometry"), "{path:?}");
    }
}

#[test]
fn no_two_files_of_a_folder_import_each_other_in_a_circle() {
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for (path, code) in sources().into_iter().filter(|(path, _)| path[path.len() - 1] != "mod") {
        let folder = &path[..path.len() - 1];
        let sibling = |name: &str| [folder, &[name.to_owned()]].concat();
        imports.insert(path.clone(), names_after(&code, "super::").map(sibling).collect());
    }
    // Files that import none of those that are left cannot be on a circle.
    while let Some(free) = imports.keys().find(|&file| imports[file].iter().all(|used| !imports.contains_key(used))) {
        imports.remove(&free.clone());
    }
    assert!(imports.is_empty(), "{:?}", imports.keys());
}

/// Leptos redraws an element by taking its attributes off and putting them back, and an element that loses its
/// `tabindex` loses the focus. The property is only ever set.
#[test]
fn no_component_takes_the_focus_through_an_attribute() {
    for (path, code) in sources() {
        assert!(!code.contains("tabindex="), "{path:?} must use prop:tabIndex");
    }
}

#[test]
fn no_type_name_is_defined_twice() {
    let mut homes = BTreeMap::new();
    let mut twice = Vec::new();
    for (path, code) in sources() {
        for line in code.lines() {
            let item = line.trim_start().trim_start_matches("pub ");
            let is_alias = item.starts_with("type ") && !line.starts_with(' ');
            if is_alias || ["struct ", "enum ", "trait "].iter().any(|keyword| item.starts_with(keyword)) {
                let name = first_word(item.split(' ').nth(1).unwrap()).to_owned();
                twice.extend(homes.insert(name.clone(), path.clone()).map(|other| (name, other, path.clone())));
            }
        }
    }
    assert!(twice.is_empty() && homes.len() > 300, "{twice:?}");
}
