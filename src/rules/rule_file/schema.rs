//! The JSON Schema of rule files, put together from the types that read them.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::header::Header;
use super::keys::{FAMILIES, VERSION};
use crate::cards::Pack;
use crate::rules::Family;
use crate::rules::house_rules::{Implied, Offer};

/// The text of a JSON Schema (draft 7) with which an editor can complete and check rule files.
///
/// It knows the words and their values. Whether they can work together is found when a file is read.
pub fn rule_file_schema() -> String {
    let mut generator =
        SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).into_generator();
    let shared = shared_keys(&mut generator);
    let mut families = of::<Family>(&mut generator)["oneOf"].take();
    for family in families.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
        // A variant names no family, so its words may be those of any one.
        family.shift_remove("required");
        for key in shared.keys() {
            if let Some(Value::Object(words)) = family.get_mut("properties") {
                words.entry(key).or_insert(true.into());
            }
        }
    }
    let either = |keys: [&str; 2]| json!({ "anyOf": keys.map(|key| json!({ "required": [key] })) });
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Patience rule file",
        "type": "object",
        "properties": shared,
        "allOf": [either(["title", "name"]), either(["family", "parent"])],
        "anyOf": families,
    });
    fit_to_files(&mut schema);
    format!("{schema:#}\n")
}

fn of<T: JsonSchema>(generator: &mut SchemaGenerator) -> Value {
    T::json_schema(generator).to_value()
}

/// The keys that a file of any family may have.
fn shared_keys(generator: &mut SchemaGenerator) -> Map<String, Value> {
    let mut offer = of::<Offer>(generator);
    // A variant may restate just a part of its parent's house rule.
    offer["required"] = json!([]);
    let others = json!({
        "$schema": { "type": "string" },
        "version": { "description": "The version of the format.", "type": "integer", "maximum": VERSION },
        "parent": {
            "description": "The game that this one varies: a built-in game, or a rule file beside this one.",
            "type": "string",
        },
        "family": { "description": "The game's mechanic, which decides its other words.", "enum": FAMILIES },
        "pack": of::<Pack>(generator),
        "thoughtful": { "description": "Show the face-down cards. It changes no move.", "type": "boolean" },
        "rules": {
            "description": "New defaults for house rules, by name.",
            "type": "object",
            "additionalProperties": { "type": ["string", "integer", "boolean"] },
        },
        "house-rules": {
            "description": "The choices offered to players, by name.",
            "type": "object",
            "additionalProperties": {
                "anyOf": [offer, { "description": "Withdraws a house rule of the parent.", "const": false }],
            },
        },
        "implied": { "type": "array", "items": of::<Implied>(generator) },
    });
    let tables = [of::<Header>(generator)["properties"].take(), others];
    tables.iter().filter_map(Value::as_object).flat_map(Map::clone).collect()
}

/// Lets a flag be "yes" or "no", and drops Rust's kinds of number, which validators do not know.
fn fit_to_files(schema: &mut Value) {
    match schema {
        Value::Object(keywords) => {
            keywords.shift_remove("format");
            if keywords.get("type").is_some_and(|kind| kind == "boolean") {
                keywords.shift_remove("type");
                keywords.insert("enum".into(), json!([true, false, "yes", "no"]));
            }
            keywords.values_mut().for_each(fit_to_files);
        }
        Value::Array(entries) => {
            // What is left of a value that files cannot name.
            entries.retain(|entry| entry["enum"] != json!([]));
            entries.iter_mut().for_each(fit_to_files);
        }
        _ => {}
    }
}
