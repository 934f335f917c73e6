//! JSON keys as people type them: `"Moves"`, `"tableau_piles"`.

use serde_json::{Map, Value};

use crate::rules::spelling::plain;

/// The keys of records, their piles and Solvitaire deals. A `"Version"` is more likely some other program's.
const KNOWN: [&str; 23] = [
    "id",
    "game",
    "definition",
    "rules",
    "deal",
    "piles",
    "redeals",
    "graces",
    "last",
    "base",
    "shuffle",
    "moves",
    "solution",
    "tableau",
    "foundations",
    "cells",
    "stock",
    "waste",
    "reserve",
    "reserves",
    "tableau piles",
    "hole",
    "accordion",
];

/// The object with its keys in their usual spelling, if it may have others.
pub(super) fn respelt(json: &str) -> Option<String> {
    let mut keys =
        json.split(':').filter_map(|before| before.trim_end().strip_suffix('"')?.rsplit('"').next());
    let is_unusual =
        |key: &str| key.starts_with(|first: char| first.is_ascii_uppercase()) || key.starts_with("tableau");
    keys.find(|&key| is_unusual(key) && !KNOWN.contains(&key))?;
    let mut object: Map<String, Value> = serde_json::from_str(json).ok()?;
    respell(&mut object);
    if let Some(Value::Object(piles)) = object.get_mut("piles") {
        respell(piles);
    }
    Some(Value::Object(object).to_string())
}

fn respell(object: &mut Map<String, Value>) {
    for known in KNOWN {
        let wanted = plain(known);
        if !object.contains_key(known)
            && let Some(typed) = object.keys().find(|key| plain(key) == wanted).cloned()
            && let Some(value) = object.shift_remove(&typed)
        {
            object.insert(known.into(), value);
        }
    }
}
