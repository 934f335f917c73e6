//! From a definition's rule words to rules.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::error::{RuleError, read};
use super::keys::{FAMILIES, HEADER_KEYS, SHARED_WORDS, only};
use super::values::{single_keys, yes_no_as_flags};
use crate::cards::Pack;
use crate::rules::building::Building;
use crate::rules::spelling::is_slip_for;
use crate::rules::{Family, Rules};

/// Reads the rule words of a definition, without checking that they can work.
pub(in crate::rules) fn read_rules(definition: &Map<String, Value>) -> Result<Rules, RuleError> {
    let shared = |key: &str| definition.get(key).cloned().map(yes_no_as_flags);
    let words =
        yes_no_as_flags(only(definition, |key| !HEADER_KEYS.contains(&key) && !SHARED_WORDS.contains(&key)));
    let others = [&HEADER_KEYS[1..], &SHARED_WORDS, &["parent"]].concat();
    let family = match definition.get("family").and_then(Value::as_str) {
        Some("building") => Family::Building(read_words::<Building>(&words, &others)?.into()),
        Some("chaining") => Family::Chaining(read_words(&words, &others)?),
        Some("pairing") => Family::Pairing(read_words(&words, &others)?),
        Some("folding") => Family::Folding(read_words(&words, &others)?),
        Some("storing") => Family::Storing(read_words(&words, &others)?),
        Some("grid") => Family::Grid(read_words(&words, &others)?),
        Some("clock") => Family::Clock(read(&words, "", &others)?),
        Some("gaps") => Family::Gaps(read_words(&words, &others)?),
        Some("discarding") => Family::Discarding(read_words(&words, &others)?),
        Some(other) => return Err(RuleError::unknown("family", "family", other, FAMILIES)),
        None => return Err(lacks_family(definition)),
    };
    Ok(Rules {
        family,
        pack: shared("pack").map_or(Ok(Default::default()), |pack| read(&pack, "pack", &others))?,
        thoughtful: shared("thoughtful").map_or(Ok(false), |flag| read(&flag, "thoughtful", &[]))?,
    })
}

/// Reads a family's words. The list of all keys is made only for a mistake, to tell where a stray one belongs.
fn read_words<T: Default + Serialize + DeserializeOwned>(
    words: &Value,
    others: &[&str],
) -> Result<T, RuleError> {
    read(words, "", others).or_else(|_| {
        let keys =
            [single_keys(&json!(T::default()), ""), single_keys(&json!(Pack::default()), "pack.")].concat();
        let keys: Vec<&str> = keys.iter().map(String::as_str).chain(others.iter().copied()).collect();
        read(words, "", &keys)
    })
}

fn lacks_family(definition: &Map<String, Value>) -> RuleError {
    let slip = ["parent", "family"].into_iter().find_map(|meant| {
        let typed = definition.keys().find(|&typed| typed != meant && is_slip_for(typed, meant))?;
        Some(RuleError::unknown(typed, "key", typed, [meant]))
    });
    let advice = format!("name a `parent` game, or a family: {}", FAMILIES.join(", "));
    slip.unwrap_or_else(|| RuleError::new("family", advice))
}
