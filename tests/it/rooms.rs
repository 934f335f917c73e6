//! Holds the source to the table of rooms in ARCHITECTURE.md: each imports only from those above it.

use std::fs;
use std::path::{Path, PathBuf};

/// The crate's root, and what only tests use.
const OUTSIDE: [&str; 3] = ["lib", "main", "testing"];

pub fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => path.extension().filter(|&kind| kind == "rs").map(|_| path.into()).into_iter().collect(),
    }
}

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

#[test]
fn imports_run_one_way() {
    let rows = include_str!("../../ARCHITECTURE.md").lines();
    let rooms: Vec<&str> = rows.filter_map(|row| row.strip_prefix("| `src/")).map(first_word).collect();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let room = path.file_stem().unwrap().to_str().unwrap();
        let Some(floor) = rooms.iter().position(|&listed| listed == room) else {
            assert!(OUTSIDE.contains(&room), "ARCHITECTURE.md does not list {room}");
            continue;
        };
        for source in sources(&path) {
            for used in fs::read_to_string(&source).unwrap().split("crate::").skip(1).map(first_word) {
                let is_allowed = used == "testing" || rooms[..=floor].contains(&used);
                assert!(is_allowed, "{} imports `crate::{used}`", source.display());
            }
        }
    }
}

/// The words that the pattern after a struct's opening brace names at its own level.
fn fields(pattern: &str) -> String {
    let mut depth = 1;
    let within = pattern.chars().map_while(|sign| {
        depth += i32::from("{(".contains(sign)) - i32::from("})".contains(sign));
        (depth > 0).then_some(if depth == 1 { sign } else { ' ' })
    });
    within.collect()
}

/// Kernels and advisers name every word of the rules, so that the compiler asks each about a new one.
#[test]
fn no_pattern_in_the_solver_or_the_coach_passes_over_a_rule_word() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let texts =
        |room: &str| sources(&source.join(room)).into_iter().map(|path| fs::read_to_string(path).unwrap());
    let mut words = vec!["Rules".to_owned(), "Pack".to_owned()];
    for text in texts("rules/families") {
        words.extend(text.split(" struct ").skip(1).map(|rest| first_word(rest).to_owned()));
    }
    assert!(words.iter().any(|word| word == "Foundations"));
    for text in texts("solver").chain(texts("coach")) {
        let imports: String =
            text.split("use crate::").skip(1).flat_map(|rest| rest.split(';').next()).collect();
        for word in words.iter().filter(|word| imports.contains(*word)) {
            for (at, opening) in text.match_indices(&format!("{word} {{")) {
                let named = fields(&text[at + opening.len()..]);
                let is_whole_word = !text[..at].ends_with(char::is_alphanumeric);
                assert!(!is_whole_word || !named.trim().ends_with(".."), "{word} {{{named}}}");
            }
        }
    }
}
