//! Reads a rule file's text, and lays a variant over its parents.

use serde_json::{Map, Value};

use super::header::check_version;
use super::tidy::tidy;
use super::values::single_keys;
use super::{MOST_BYTES, RuleError, RuleFile};
use crate::rules::reserved::always_means_builtin;

const MOST_GENERATIONS: usize = 16;
/// Each key that is tried as the cause of a fault has the file read again.
const MOST_SUSPECTS: usize = 16;
/// These describe one game, so a variant does not inherit them.
const OWN_KEYS: [&str; 5] = ["name", "title", "aliases", "about", "origin"];

/// Gives the text of a parent's rule file by its name, if there is such a file.
pub(crate) type Parents<'a> = &'a mut dyn FnMut(&str) -> Option<String>;

/// Gives a built-in game's definition by any of its names.
type Builtins = fn(&str) -> Result<Map<String, Value>, RuleError>;

pub(in crate::rules) struct Lineage<'a> {
    parents: Parents<'a>,
    builtins: Builtins,
    /// The parents being read, to notice one that leads back to itself.
    open: Vec<String>,
}

impl<'a> Lineage<'a> {
    pub fn new(parents: Parents<'a>, builtins: Builtins) -> Self {
        Self { parents, builtins, open: Vec::new() }
    }

    /// `name` serves if the text gives neither a name nor a title.
    pub fn read_text(&mut self, text: &str, name: Option<&str>) -> Result<RuleFile, RuleError> {
        RuleError::unless(text.len() <= MOST_BYTES, "", "a rule file may be 1 MiB at most")?;
        let text = text.trim_start_matches('\u{feff}');
        let mut table: Map<String, Value> =
            toml::from_str(text).map_err(|error| RuleError::of_syntax(&error, text))?;
        if let Some(name) = name.filter(|_| !table.contains_key("title")) {
            table.entry("name").or_insert(name.into());
        }
        self.read_table(table).map_err(|error| error.located_in(text))
    }

    pub fn read_table(&mut self, mut own: Map<String, Value>) -> Result<RuleFile, RuleError> {
        tidy(&mut own);
        check_version(&own)?;
        let Some(parent) = own.shift_remove("parent") else { return RuleFile::of(own) };
        let parent =
            parent.as_str().ok_or_else(|| RuleError::new("parent", "expected a game's name in quotes"))?;
        let mut inherited = self.definition_of(parent)?;
        inherited.retain(|key, _| !OWN_KEYS.contains(&key.as_str()));
        let variant = |own: Map<String, Value>| {
            let mut definition = inherited.clone();
            lay_over(&mut definition, own);
            RuleFile::of(definition)
        };
        variant(own.clone()).map_err(|error| {
            let mends = |key: &String| variant(without(own.clone(), key)).is_ok();
            let is_inherited = !own.contains_key(error.key().split('.').next().unwrap_or_default());
            // A fault in an inherited word was brought on by one of the variant's own.
            let keys = if is_inherited { single_keys(&own.clone().into(), "") } else { Vec::new() };
            match keys.into_iter().take(MOST_SUSPECTS).find(mends) {
                Some(key) if key == "family" => RuleError::new(
                    "family",
                    format!("a variant keeps its parent's family, which is {}", inherited["family"]),
                ),
                Some(key) => error.brought_on_by(key),
                None => error,
            }
        })
    }

    fn definition_of(&mut self, parent: &str) -> Result<Map<String, Value>, RuleError> {
        let stem = parent.trim_end_matches(".toml");
        // A file may be named after its built-in parent.
        let is_open = self.open.iter().any(|open| open == stem);
        if always_means_builtin(parent) || is_open {
            return (self.builtins)(parent).map_err(|unknown| match is_open {
                true => RuleError::new("parent", format!("`{parent}` is its own ancestor")),
                false => RuleError::new("parent", unknown.cause()),
            });
        }
        let Some(text) = (self.parents)(parent) else {
            return (self.builtins)(parent).map_err(|unknown| RuleError::new("parent", unknown.cause()));
        };
        let too_deep = format_args!("a game may have {MOST_GENERATIONS} generations of parents at most");
        RuleError::unless(self.open.len() < MOST_GENERATIONS, "parent", too_deep)?;
        self.open.push(stem.into());
        let file =
            self.read_text(&text, Some(stem)).map_err(|error| error.in_file(format_args!("{stem}.toml")))?;
        Ok(file.definition)
    }
}

fn without(mut table: Map<String, Value>, dotted_key: &str) -> Map<String, Value> {
    match dotted_key.split_once('.') {
        Some((key, rest)) => {
            if let Some(Value::Object(inner)) = table.get_mut(key) {
                *inner = without(std::mem::take(inner), rest);
            }
        }
        None => drop(table.shift_remove(dotted_key)),
    }
    table
}

/// Tables merge key by key. Anything else, a list included, replaces what was there.
fn lay_over(base: &mut Map<String, Value>, changes: Map<String, Value>) {
    for (key, change) in changes {
        match (base.get_mut(&key), change) {
            (Some(Value::Object(base)), Value::Object(changes)) => lay_over(base, changes),
            (_, change) => drop(base.insert(key, change)),
        }
    }
}
