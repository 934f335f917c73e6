//! A rule file's version, and its game's names.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::error::{RuleError, read};
use super::keys::{HEADER_KEYS, MOST_NAME_LETTERS, VERSION, only};

/// What a rule file says about its game besides the rules.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Header {
    /// The name that commands and records use: lower case, with hyphens. By default it follows the title.
    pub name: String,
    /// The name that players see.
    pub title: String,
    /// Other names for the game.
    pub aliases: Vec<String>,
    /// A sentence or two of introduction.
    pub about: String,
    /// Where the game comes from.
    pub origin: String,
}

pub(super) fn check_version(table: &Map<String, Value>) -> Result<(), RuleError> {
    let version: u64 = table.get("version").map_or(Ok(VERSION), |version| read(version, "version", &[]))?;
    let too_new = format_args!("this file is version {version}, and this program reads up to {VERSION}");
    RuleError::unless(version <= VERSION, "version", too_new)
}

pub(super) fn read_header(definition: &Map<String, Value>) -> Result<Header, RuleError> {
    let mut header: Header = read(&only(definition, |key| HEADER_KEYS.contains(&key)), "", &[])?;
    if header.title.trim().is_empty() {
        header.title.clone_from(&header.name);
    }
    header.name = slug(if header.name.is_empty() { &header.title } else { &header.name });
    RuleError::unless(
        !header.name.is_empty(),
        "name",
        "a game needs a `name` or a `title` with a letter in it",
    )?;
    for (key, text) in [("title", &header.title), ("name", &header.name)] {
        let too_long = format_args!("a name may have {MOST_NAME_LETTERS} characters at most");
        RuleError::unless(text.chars().count() <= MOST_NAME_LETTERS, key, too_long)?;
    }
    Ok(header)
}

/// "Baker's Game" gives "bakers-game".
fn slug(title: &str) -> String {
    // An accent that is typed as a character of its own does not end a word.
    let is_within_word = |sign: char| matches!(sign, '\'' | '’' | '\u{300}'..='\u{36f}');
    let bare = title.to_lowercase().replace(is_within_word, "");
    let words: Vec<&str> =
        bare.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-")
}

pub(super) fn with_header_first(mut definition: Map<String, Value>, header: &Header) -> Map<String, Value> {
    let mut ordered = Map::new();
    ordered.insert("version".into(), VERSION.into());
    ordered.insert("name".into(), header.name.clone().into());
    ordered.insert("title".into(), header.title.clone().into());
    ordered.extend(
        ["aliases", "about", "origin"].into_iter().filter_map(|key| definition.shift_remove_entry(key)),
    );
    for (key, value) in definition {
        ordered.entry(key).or_insert(value);
    }
    ordered
}
