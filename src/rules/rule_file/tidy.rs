//! Values as people type them and other programs save them: `"Suit"`, `"7"` and `7.0`.

use serde_json::{Map, Value};

use super::keys::HEADER_KEYS;

/// Their text is a name or a card, and not a word of the vocabulary.
const KEPT_AS_TYPED: [&str; 2] = ["parent", "starter"];

pub(super) fn tidy(table: &mut Map<String, Value>) {
    for (key, value) in table {
        let is_prose = HEADER_KEYS.contains(&key.as_str()) && key != "version";
        tidy_value(value, !is_prose && !KEPT_AS_TYPED.contains(&key.as_str()));
    }
}

fn tidy_value(value: &mut Value, is_word: bool) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| tidy_value(item, is_word)),
        Value::Object(table) => table.values_mut().for_each(|item| tidy_value(item, is_word)),
        Value::String(text) if is_word => {
            let word = text.trim().to_lowercase();
            *value = word.parse::<u32>().map_or_else(|_| word.into(), Value::from);
        }
        Value::Number(number) => {
            if let Some(real) = number.as_f64().filter(|&real| f64::from(real as u32) == real) {
                *value = (real as u32).into();
            }
        }
        _ => {}
    }
}
