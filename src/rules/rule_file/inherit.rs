//! Reads a rule file's text, and lays a variant over its parents.

use serde_json::{Map, Value};

use super::{MOST_BYTES, RuleError, RuleFile};
use crate::rules::catalogue;

const MOST_GENERATIONS: usize = 16;
/// These describe one game, so a variant does not inherit them.
const OWN_KEYS: [&str; 5] = ["name", "title", "aliases", "about", "origin"];

/// Gives the text of a parent's rule file by its name, if there is such a file.
pub(crate) type Parents<'a> = &'a mut dyn FnMut(&str) -> Option<String>;

/// The parents being read, to notice one that leads back to itself.
pub(super) struct Lineage<'a> {
    parents: Parents<'a>,
    open: Vec<String>,
}

impl<'a> Lineage<'a> {
    pub fn new(parents: Parents<'a>) -> Self {
        Self { parents, open: Vec::new() }
    }

    pub fn read_text(&mut self, text: &str) -> Result<RuleFile, RuleError> {
        RuleError::unless(text.len() <= MOST_BYTES, "", "a rule file may be 1 MiB at most")?;
        let text = text.trim_start_matches('\u{feff}');
        let table = toml::from_str(text).map_err(|error| RuleError::of_syntax(&error, text))?;
        self.read_table(table).map_err(|error| error.located_in(text))
    }

    pub fn read_table(&mut self, mut own: Map<String, Value>) -> Result<RuleFile, RuleError> {
        super::check_version(&own)?;
        let Some(parent) = own.shift_remove("parent") else { return RuleFile::of(own) };
        let parent =
            parent.as_str().ok_or_else(|| RuleError::new("parent", "expected a game's name in quotes"))?;
        let mut inherited = self.definition_of(parent)?;
        inherited.retain(|key, _| !OWN_KEYS.contains(&key.as_str()));
        lay_over(&mut inherited, own);
        RuleFile::of(inherited)
    }

    fn definition_of(&mut self, parent: &str) -> Result<Map<String, Value>, RuleError> {
        // A built-in name always means the built-in game, so that a file may be named after its parent.
        let unknown = match catalogue::find(parent) {
            Ok(game) => return Ok(game.definition().clone()),
            Err(unknown) => RuleError::new("parent", unknown.cause()),
        };
        let is_new = self.open.iter().all(|open| open != parent);
        RuleError::unless(is_new, "parent", format_args!("`{parent}` is its own ancestor"))?;
        let too_deep = format_args!("a game may have {MOST_GENERATIONS} generations of parents at most");
        RuleError::unless(self.open.len() < MOST_GENERATIONS, "parent", too_deep)?;
        let text = (self.parents)(parent).ok_or(unknown)?;
        self.open.push(parent.into());
        Ok(self.read_text(&text).map_err(|error| error.in_file(parent))?.definition)
    }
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
