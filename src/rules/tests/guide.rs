//! The manual says what the engine does.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use crate::rules::{Game, rule_file_schema};
use crate::testing::assert_current;

const GUIDE: &str = include_str!("../../../docs/players/rule-files.md");

/// A `toml` block is a whole rule file. A `text` block after it quotes its rules in words, or its refusal.
#[test]
fn the_guides_examples_do_what_it_says() {
    let mut files = HashMap::new();
    let mut blocks =
        GUIDE.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).peekable();
    while let Some((_, file)) = blocks.find(|&(kind, _)| kind.trim() == "toml") {
        let quoted = blocks.next_if(|&(kind, _)| kind.trim() == "text").map(|(_, text)| text);
        match Game::from_toml_with(file, |parent| files.get(parent).cloned()) {
            Ok(game) => {
                let said: Vec<String> =
                    game.words().into_iter().flat_map(|section| section.sentences).collect();
                for line in quoted.into_iter().flat_map(str::lines) {
                    assert!(said.iter().any(|sentence| line == format!("- {sentence}")), "{line}\n{said:#?}");
                }
                files.insert(game.name().to_owned(), file.to_owned());
            }
            Err(error) => {
                assert_eq!(quoted.map(str::trim), Some(&*error.in_file("lighthouse.toml").to_string()))
            }
        }
    }
    assert!(files.len() >= 3);
}

/// Every key and every choice in a schema.
fn collect_words(schema: &Value, words: &mut BTreeSet<String>) {
    let keys = schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().map(String::as_str));
    let choices = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]);
    words.extend(keys.chain(choices.filter_map(Value::as_str)).map(String::from));
    let keywords = schema.as_object().into_iter().flat_map(|keywords| keywords.values());
    keywords.chain(schema.as_array().into_iter().flatten()).for_each(|inner| collect_words(inner, words));
}

#[test]
fn the_reference_has_every_word() {
    let mut words = BTreeSet::new();
    collect_words(&rule_file_schema().parse().unwrap(), &mut words);
    assert!(words.contains("worry-back") && words.contains("supermove"));
    let (_, reference) = GUIDE.split_once("## Reference").unwrap();
    let listed: BTreeSet<&str> =
        reference.split('`').skip(1).step_by(2).flat_map(|code| code.split(['.', '"'])).collect();
    words.retain(|word| !listed.contains(word.as_str()));
    assert!(words.is_empty(), "{words:?}");
}

#[test]
fn the_published_schema_is_current() {
    assert_current("docs/rule-file.schema.json", &rule_file_schema());
}
