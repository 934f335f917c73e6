//! Makes rule files from the schema's own words, so that a new word is tried without being listed here.

use patience::rules::{Game, rule_file_schema};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

/// Small numbers make most games, and the large ones lie on either side of a limit or a word's width.
const NUMBERS: [u64; 24] =
    [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 10, 13, 16, 17, 33, 52, 64, 65, 200, 248, 256];

pub struct Inventor {
    /// Each built-in game's name, with the schema of its family's words.
    parents: Vec<(String, Value)>,
}

impl Inventor {
    pub fn new() -> Self {
        let schema: Value = rule_file_schema().parse().unwrap();
        let with_words = |game: Game| {
            let family = game.to_toml().parse::<toml::Table>().unwrap()["family"].as_str().map(Value::from);
            let is_its_family =
                |words: &&Value| words["properties"]["family"].get("const") == family.as_ref();
            let mut words = schema["anyOf"].as_array().unwrap().iter().find(is_its_family).unwrap().clone();
            words["properties"]["pack"] = schema["properties"]["pack"].clone();
            (game.name().to_owned(), words)
        };
        Self { parents: Game::builtins().map(with_words).collect() }
    }

    /// A deal of a built-in game with some of its words changed. They may not work together.
    pub fn record(&self, rng: &mut ChaCha8Rng) -> Value {
        let (parent, words) = self.parents.choose(rng).unwrap();
        let mut definition = value_for(words, rng);
        definition["title"] = "Invented".into();
        definition["parent"] = parent.as_str().into();
        json!({ "definition": definition, "deal": rng.random_range(1..100_000) })
    }
}

fn value_for(schema: &Value, rng: &mut ChaCha8Rng) -> Value {
    let choose = |key: &str, rng: &mut ChaCha8Rng| schema[key].as_array()?.choose(rng);
    if let Some(value) = schema.get("const").or_else(|| choose("enum", rng)) {
        return value.clone();
    } else if let Some(alternative) = choose("oneOf", rng).or_else(|| choose("anyOf", rng)) {
        return value_for(alternative, rng);
    }
    match schema["type"].as_str().or(schema["type"][0].as_str()) {
        Some("object") => {
            // A bare `true` stands for a key that is no rule word.
            let words = schema["properties"].as_object().unwrap().iter().filter(|(_, word)| word.is_object());
            let mut vary = |word| rng.random_ratio(1, 3).then(|| value_for(word, rng));
            words.filter_map(|(key, word)| Some((key.clone(), vary(word)?))).collect()
        }
        Some("array") => (0..rng.random_range(1..=3)).map(|_| value_for(&schema["items"], rng)).collect(),
        Some("integer") => match (schema["minimum"].as_u64(), schema["maximum"].as_u64()) {
            (Some(least), Some(most @ ..=20)) => rng.random_range(least..=most).into(),
            _ => NUMBERS.choose(rng).copied().into(),
        },
        Some("string") => ["AS", "7H", "KC"].choose(rng).copied().into(),
        Some("boolean") => rng.random_bool(0.5).into(),
        Some("null") => Value::Null,
        _ => panic!("no value can be made for {schema}"),
    }
}
