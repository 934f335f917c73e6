//! The keys at the top of a rule file, and its limits.

use serde_json::{Map, Value};

/// The newest version of the format.
pub(super) const VERSION: u64 = 1;
pub(crate) const MOST_BYTES: usize = 1 << 20;
pub(crate) const MOST_NAME_LETTERS: usize = 60;
pub(super) const FAMILIES: [&str; 9] =
    ["building", "chaining", "pairing", "folding", "storing", "grid", "clock", "gaps", "discarding"];
/// The keys that say what a game is called and what it offers. All others are rule words.
pub(super) const HEADER_KEYS: [&str; 10] =
    ["$schema", "version", "name", "title", "aliases", "about", "origin", "house-rules", "implied", "rules"];
/// The rule words that every family has.
pub(super) const SHARED_WORDS: [&str; 3] = ["family", "pack", "thoughtful"];

pub(super) fn only(table: &Map<String, Value>, keep: impl Fn(&str) -> bool) -> Value {
    Value::Object(
        table.iter().filter(|(key, _)| keep(key)).map(|(key, value)| (key.clone(), value.clone())).collect(),
    )
}
