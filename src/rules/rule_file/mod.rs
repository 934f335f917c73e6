//! Rule files: a game's name, its family's words, and its house rules.

mod error;
mod idle;
mod inherit;
mod schema;
mod tidy;
mod write;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

pub use self::error::RuleError;
use self::error::read;
use self::inherit::Lineage;
use self::inherit::Parents;
pub use self::schema::rule_file_schema;
pub(super) use self::write::write;
use super::house_rules::{Implied, Offer, Offers, single_keys, yes_no_as_flags};
use super::spelling::is_slip_for;
use super::{Family, Rules};
use crate::cards::Pack;

/// The newest version of the format.
const VERSION: u64 = 1;
pub(crate) const MOST_BYTES: usize = 1 << 20;
pub(crate) const MOST_NAME_LETTERS: usize = 60;
const FAMILIES: [&str; 9] =
    ["building", "chaining", "pairing", "folding", "storing", "grid", "clock", "gaps", "discarding"];
/// The keys that say what a game is called and what it offers. All others are rule words.
const HEADER_KEYS: [&str; 10] =
    ["$schema", "version", "name", "title", "aliases", "about", "origin", "house-rules", "implied", "rules"];
/// The rule words that every family has.
const SHARED_WORDS: [&str; 3] = ["family", "pack", "thoughtful"];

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

/// A rule file that has been read and checked, with its parents folded in.
#[derive(Debug)]
pub(super) struct RuleFile {
    pub definition: Map<String, Value>,
    pub header: Header,
    pub offers: Offers,
    /// The rules under the default house rules.
    pub rules: Rules,
}

impl RuleFile {
    /// `name` serves if the text gives neither a name nor a title.
    pub fn from_text(text: &str, name: Option<&str>, parents: Parents<'_>) -> Result<Self, RuleError> {
        Lineage::new(parents).read_text(text, name)
    }

    pub fn from_table(table: Map<String, Value>) -> Result<Self, RuleError> {
        Lineage::new(&mut |_| None).read_table(table)
    }

    fn of(mut definition: Map<String, Value>) -> Result<Self, RuleError> {
        let header = read_header(&definition)?;
        let mut offers = read_offers(&definition, &read_rules(&definition)?)?;
        // A variant's `rules` become its own defaults, so that its whole file stands without them.
        if let Some(defaults) = definition.shift_remove("rules") {
            let defaults: BTreeMap<String, Value> = read(&defaults, "rules", &[])?;
            let asked = defaults.iter().map(|(name, value)| {
                let asked = offers.ask(name, &super::house_rules::value_as_text(value));
                asked.map_err(|error| RuleError::new(&format!("rules.{name}"), error.cause()))
            });
            offers.apply(&asked.collect::<Result<Vec<_>, _>>()?, &mut definition);
            offers = read_offers(&definition, &read_rules(&definition)?)?;
        }
        let rules = read_rules(&definition)?;
        rules.validate()?;
        offers.check_values(&rules)?;
        write::check_writable(&definition)?;
        Ok(Self { definition: with_header_first(definition, &header), header, offers, rules })
    }
}

fn check_version(table: &Map<String, Value>) -> Result<(), RuleError> {
    let version: u64 = table.get("version").map_or(Ok(VERSION), |version| read(version, "version", &[]))?;
    let too_new = format_args!("this file is version {version}, and this program reads up to {VERSION}");
    RuleError::unless(version <= VERSION, "version", too_new)
}

fn read_header(definition: &Map<String, Value>) -> Result<Header, RuleError> {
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

fn with_header_first(mut definition: Map<String, Value>, header: &Header) -> Map<String, Value> {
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

fn read_offers(definition: &Map<String, Value>, rules: &Rules) -> Result<Offers, RuleError> {
    let listed: Map<String, Value> =
        definition.get("house-rules").map_or(Ok(Map::new()), |listed| read(listed, "house-rules", &[]))?;
    // A variant withdraws a house rule of its parent by setting it to false.
    let kept = listed.into_iter().filter(|(_, offer)| *offer != false);
    let offers =
        kept.map(|(name, offer)| Ok((read::<Offer>(&offer, &format!("house-rules.{name}"), &[])?, name)));
    let implied: Vec<Implied> =
        definition.get("implied").map_or(Ok(Vec::new()), |implied| read(implied, "implied", &[]))?;
    Offers::new(offers.collect::<Result<_, RuleError>>()?, implied, rules)
}

/// Reads the rule words of a definition, without checking that they can work.
pub(super) fn read_rules(definition: &Map<String, Value>) -> Result<Rules, RuleError> {
    let shared = |key: &str| definition.get(key).cloned().map(yes_no_as_flags);
    let words =
        yes_no_as_flags(only(definition, |key| !HEADER_KEYS.contains(&key) && !SHARED_WORDS.contains(&key)));
    let others = [&HEADER_KEYS[1..], &SHARED_WORDS, &["parent"]].concat();
    let family = match definition.get("family").and_then(Value::as_str) {
        Some("building") => Family::Building(read_words(&words, &others)?),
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

fn only(table: &Map<String, Value>, keep: impl Fn(&str) -> bool) -> Value {
    Value::Object(
        table.iter().filter(|(key, _)| keep(key)).map(|(key, value)| (key.clone(), value.clone())).collect(),
    )
}
