//! The values of rule words, as house rules set them.

use serde_json::Value;

/// A list of numbers is chosen as one value.
pub(in crate::rules) fn is_single(word: &Value) -> bool {
    match word {
        Value::Array(entries) => !entries.is_empty() && entries.iter().all(Value::is_number),
        other => !other.is_object(),
    }
}

/// The dotted keys that a house rule can set.
pub(in crate::rules) fn single_keys(words: &Value, prefix: &str) -> Vec<String> {
    let keys = words.as_object().into_iter().flatten().flat_map(|(key, word)| {
        if is_single(word) {
            vec![format!("{prefix}{key}")]
        } else {
            single_keys(word, &format!("{prefix}{key}."))
        }
    });
    keys.collect()
}

/// A house rule's value as it is typed.
pub(in crate::rules) fn value_as_text(value: &Value) -> String {
    match value {
        Value::Bool(flag) => if *flag { "yes" } else { "no" }.into(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Rule words take "yes" and "no" for true and false, as house rules do.
pub(in crate::rules) fn yes_no_as_flags(value: Value) -> Value {
    match value {
        Value::String(text) if text == "yes" || text == "no" => Value::Bool(text == "yes"),
        Value::Object(table) => table.into_iter().map(|(key, value)| (key, yes_no_as_flags(value))).collect(),
        Value::Array(entries) => entries.into_iter().map(yes_no_as_flags).collect(),
        other => other,
    }
}
