//! From one JSON object to a record.

use serde::de::{self, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::error::{FormatError, check_length};
use super::fields::{count, field, text_of, without_point};
use super::games::{Games, Naming};
use super::keys::respelt;
use super::text::plain;
use super::{Entry, Record, Start, read_moves, solvitaire};
use crate::rules::{Move, Setup};

/// The version of the record format.
const VERSION: u64 = 1;

/// A record as written. Values are checked afterwards, so that a message can name the key at fault, and so
/// that a newer version is refused for its version and not for what is new in it.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a record")]
struct Written {
    id: Value,
    version: Value,
    game: Value,
    definition: Value,
    rules: Value,
    deal: Value,
    piles: Value,
    redeals: Value,
    graces: Value,
    last: Value,
    base: Value,
    shuffle: Value,
    moves: Value,
    solution: Value,
    #[serde(rename = "tableau piles", alias = "accordion")]
    solvitaire_piles: Option<IgnoredAny>,
    #[serde(flatten)]
    extras: Map<String, Value>,
}

/// Whether an object is a Solvitaire deal, and so stands alone in its file.
pub(super) fn is_solvitaire(json: &[u8]) -> bool {
    serde_json::from_slice::<Written>(json).is_ok_and(|written| written.solvitaire_piles.is_some())
}

/// Reads a record or a Solvitaire deal that begins on `line` of its file.
pub(super) fn read(json: &[u8], line: u64, games: &mut Games) -> Result<Entry, FormatError> {
    let text = str::from_utf8(json).map_err(|_| FormatError::Encoding)?;
    let respelt = respelt(text);
    let usual = respelt.as_deref().unwrap_or(text);
    let mut written: Written = serde_json::from_str(usual)
        .or_else(|error| serde_json::from_str(&plain(usual)).map_err(|_| syntax_error(&error, line)))?;
    if written.solvitaire_piles.is_some() {
        return solvitaire::read(&plain(usual), games);
    }
    // Deal numbers pass 64 bits, where the JSON parser rounds.
    if let Some(rounded) = written.deal.as_f64().filter(|&number| number >= u64::MAX as f64) {
        let mut numbers =
            values_of("deal", text).filter_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
        let is_close =
            |digits: &&str| digits.parse().is_ok_and(|number: f64| (number / rounded - 1.0).abs() < 1e-12);
        written.deal = numbers.find(is_close).map_or(written.deal, Value::from);
    }
    let extras = std::mem::take(&mut written.extras);
    Ok(Entry { extras, ..written.into_record(games)?.into() })
}

/// The `id` of an object, even one that is broken further on.
pub(super) fn salvage_id(json: &[u8]) -> Option<String> {
    let id = match serde_json::from_slice::<Written>(json) {
        Ok(written) if json.starts_with(b"{") => written.id,
        _ => {
            let text = String::from_utf8_lossy(json);
            serde_json::Deserializer::from_str(values_of("id", &text).next()?).into_iter().next()?.ok()?
        }
    };
    text_of(id)
}

/// What follows each use of a key.
fn values_of<'a>(key: &str, json: &'a str) -> impl Iterator<Item = &'a str> {
    let after_keys: Vec<&str> = json.split(&format!("\"{key}\"")).skip(1).collect();
    after_keys.into_iter().filter_map(|rest| Some(rest.trim_start().strip_prefix(':')?.trim_start()))
}

fn syntax_error(error: &serde_json::Error, first_line: u64) -> FormatError {
    if error.is_eof() {
        return FormatError::malformed("this JSON is cut short, or lacks a closing quote or bracket");
    }
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let place = match error.line() as u64 {
        0 | 1 => format!("column {}", error.column()),
        line => format!("line {}", first_line + line - 1),
    };
    FormatError::malformed(format!("bad JSON at {place}: {cause}"))
}

impl Written {
    fn into_record(self, games: &mut Games) -> Result<Record, FormatError> {
        if let Some(version) = count("version", self.version)?.filter(|&version| u64::from(version) > VERSION)
        {
            let cause =
                format!("this record has version {version}, but this program reads only up to {VERSION}");
            return Err(FormatError::malformed(cause));
        }
        let rules: Map<String, Value> = field("rules", self.rules)?.unwrap_or_default();
        let rules = rules.into_iter().map(|(name, value)| (name, without_point(value))).collect();
        let name =
            field::<String>("game", self.game)?.map(|name| if name.is_ascii() { name } else { plain(&name) });
        let game = games.resolve(Naming { name, definition: self.definition, rules })?;
        let start =
            match field("piles", self.piles)? {
                Some(piles) => Start::Piles(Setup {
                    piles,
                    redeals: count("redeals", self.redeals)?.unwrap_or(0),
                    graces: count("graces", self.graces)?.unwrap_or(0),
                    last: field("last", self.last)?,
                    base: field("base", without_point(self.base))?,
                    shuffle: field("shuffle", self.shuffle)?,
                }),
                None => Start::Deal(field("deal", self.deal)?.ok_or_else(|| {
                    FormatError::malformed("the record has neither a \"deal\" nor \"piles\"")
                })?),
            };
        let mut record = Record { id: text_of(self.id), ..Record::new(game, start) };
        record.moves = moves_after(&record, "moves", self.moves)?.unwrap_or_default();
        record.solution = moves_after(&record, "solution", self.solution)?;
        Ok(record)
    }
}

/// A list of moves, or one text of them in any notation.
fn moves_after(record: &Record, key: &str, value: Value) -> Result<Option<Vec<Move>>, FormatError> {
    match &value {
        Value::String(text) => return read_moves(text, record.partly_known()?.position()).map(Some),
        Value::Array(moves) => check_length(moves.len())?,
        _ => {}
    }
    field(key, value)
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Written::deserialize(deserializer)?.into_record(&mut Games::default()).map_err(de::Error::custom)
    }
}
