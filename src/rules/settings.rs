//! Setting a game's house rules and rule words by name, as a sweep does.

use std::fmt;
use std::str::FromStr;

use serde_json::{Map, Value, json};

use super::rule_file::{single_keys, value_as_text};
use super::spelling::plain;
use super::{Game, RuleError};
use crate::cards::serde_as_text;

/// Names and values as the game spells them, written `draw=1 tableau.piles=8`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings(Vec<(String, String)>);

impl Settings {
    pub(crate) const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// Each name, with its value as a number or as text.
    pub(crate) fn values(&self) -> impl Iterator<Item = (&str, Value)> {
        let as_value = |text: &str| text.parse::<i64>().map_or_else(|_| text.into(), Value::from);
        self.0.iter().map(move |(name, value)| (name.as_str(), as_value(value)))
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each: Vec<String> = self.0.iter().map(|(name, value)| format!("{name}={value}")).collect();
        formatter.pad(&each.join(" "))
    }
}

impl FromStr for Settings {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let each =
            text.split(' ').map(|pair| pair.split_once('=').map(|(name, value)| (name.into(), value.into())));
        each.collect::<Option<_>>().map(Self).ok_or("settings are written NAME=VALUE")
    }
}

serde_as_text!(Settings);

impl Game {
    /// This game with some house rules or rule words set, and those settings in their usual spelling.
    ///
    /// A name means the house rule if there is one, unless only the word of that name can take the value.
    pub(crate) fn with_settings(&self, asked: &[(String, String)]) -> Result<(Self, Settings), RuleError> {
        let vocabulary = Value::Object(self.rules().in_full());
        let (mut choices, mut words, mut named) = (Vec::new(), Vec::new(), Vec::new());
        for (name, value) in asked {
            let key = name.trim().to_lowercase().replace('_', "-");
            let word = vocabulary.get(&key);
            let house_rule = self.house_rules().iter().position(|rule| plain(&rule.name) == plain(name));
            let is_beyond =
                || word.is_some_and(|word| !word.is_object()) && self.with_rules([(name, value)]).is_err();
            if let Some(index) = house_rule.filter(|_| !is_beyond()) {
                choices.push((name, value));
                named.push((self.house_rules()[index].name.clone(), None));
            } else if word.is_some() || key.contains('.') {
                let value = as_word(value);
                named.push((key.clone(), Some(value_as_text(&value))));
                words.push((key, value));
            } else {
                let keys = single_keys(&vocabulary, "");
                let known = keys.iter().chain(self.house_rules().iter().map(|rule| &rule.name));
                return Err(RuleError::unknown(
                    "",
                    "house rule or rule word",
                    name,
                    known.map(String::as_str),
                ));
            }
        }
        let chosen = self.with_rules(choices)?;
        let spelt = named.into_iter().map(|(name, word)| {
            let in_force = || Some(chosen.house_rules().iter().find(|rule| rule.name == name)?.value.clone());
            (name.replace([' ', '='], "-"), word.or_else(in_force).unwrap_or_default().replace(' ', "-"))
        });
        let settings = Settings(spelt.collect());
        Ok((chosen.with_words(&words)?, settings))
    }

    /// Changes these words and no others. The house rules stay choices, unless one of them would undo a word.
    fn with_words(&self, words: &[(String, Value)]) -> Result<Self, RuleError> {
        if words.is_empty() {
            return Ok(self.clone());
        }
        let reworded = |definition: Map<String, Value>| {
            let mut definition = Value::Object(definition);
            for (key, value) in words {
                let missing =
                    || RuleError::new(key, "this game has no such word; a list's entries count from 1");
                *key.split('.').try_fold(&mut definition, entry).ok_or_else(missing)? = value.clone();
            }
            Self::from_definition(definition)
        };
        let exact = reworded(self.definition_in_force())?;
        let with_choices =
            reworded(self.definition().clone()).and_then(|game| game.with_choices(&self.choices()));
        Ok(with_choices.ok().filter(|game| *game == exact).unwrap_or(exact))
    }
}

/// One step along a dotted key, which makes the table's entry if there is none.
fn entry<'a>(outer: &'a mut Value, step: &str) -> Option<&'a mut Value> {
    match outer {
        Value::Array(entries) => entries.get_mut(step.parse::<usize>().ok()?.checked_sub(1)?),
        Value::Object(table) => Some(table.entry(step).or_insert(json!({}))),
        _ => None,
    }
}

/// A value as a rule file writes it, except that text needs no quotes.
fn as_word(text: &str) -> Value {
    let read = toml::from_str::<Map<String, Value>>(&format!("word = {text}"));
    read.ok().and_then(|mut table| table.remove("word")).unwrap_or_else(|| text.trim().to_lowercase().into())
}
