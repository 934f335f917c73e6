//! A challenge's link, as docs/researchers/formats.md describes it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::charter::Charter;
use super::results::{Attempt, too_large};
use crate::app::base::{Failure, Result, bad_request, internal, limits};
use crate::app::matches::clean_name;
use crate::cards::DealNumber;
use crate::formats::{FormatError, MAX_BYTES, Record, Start, link};

const FORM: &str = "ptc";
const VERSION: u32 = 1;
const MOST_MARK_BYTES: usize = 64;
/// Each line is another try at unpacking.
const MOST_LINES: usize = 100;

/// What a link holds, read but not yet checked.
#[derive(Serialize, Deserialize)]
pub(crate) struct Letter {
    pub(crate) mark: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    title: String,
    /// `game`, `definition` and `rules`, as in a record.
    #[serde(flatten)]
    game: Map<String, Value>,
    deals: Vec<DealNumber>,
    #[serde(default)]
    winnable: bool,
    #[serde(default)]
    undo: bool,
    #[serde(default)]
    pub(crate) results: Vec<Attempt>,
}

impl Letter {
    pub(crate) fn new(charter: &Charter, results: Vec<Attempt>) -> Result<Self> {
        let record = json!(Record::new(charter.game.clone(), Start::Deal(DealNumber::FIRST)));
        let mut game: Map<String, Value> = serde_json::from_value(record).map_err(internal)?;
        game.shift_remove("deal");
        let Charter { mark, title, deals, winnable, undo, .. } = charter.clone();
        Ok(Self { mark, title, game, deals, winnable, undo, results })
    }

    /// None if it would be too large to be read again.
    pub(crate) fn to_link(&self) -> Option<String> {
        let json = serde_json::to_vec(self).ok().filter(|json| json.len() <= MAX_BYTES)?;
        Some(format!("{FORM}{VERSION}.{}", link::pack(&json)))
    }

    /// Finds the link in an address or a message. Mail may have broken it into lines.
    pub(crate) fn read(text: &str) -> Result<Self> {
        let (version, rest) = find(text).ok_or_else(damaged)?;
        if version > VERSION {
            return Err(bad_request(
                "This challenge is from a newer version of Patience. Update yours to open it.",
            ));
        }
        let is_payload = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
        let (mut payload, mut json) = (String::new(), Err(FormatError::BrokenLink));
        let lines = rest.split(|letter: char| !is_payload(letter) && !letter.is_whitespace()).next();
        for line in lines.unwrap_or_default().split_whitespace().take(MOST_LINES) {
            payload += line;
            json = link::decode(&payload);
            if !matches!(json, Err(FormatError::BrokenLink)) {
                break;
            }
        }
        let letter: Self = match json {
            Ok(json) => serde_json::from_slice(&json).map_err(|_| damaged())?,
            Err(FormatError::TooLarge) => return Err(too_large()),
            Err(_) => return Err(damaged()),
        };
        let has_deals = (1..=limits::DEALS_A_MATCH as usize).contains(&letter.deals.len());
        match letter.mark.len() {
            _ if letter.results.len() > limits::SEATS_A_MATCH => Err(too_large()),
            1..=MOST_MARK_BYTES if has_deals => Ok(letter),
            _ => Err(damaged()),
        }
    }

    pub(crate) fn charter(&self) -> Result<Charter> {
        let [game, definition, rules] = ["game", "definition", "rules"].map(|key| self.game.get(key));
        let record =
            json!({"game": game, "definition": definition, "rules": rules, "deal": DealNumber::FIRST});
        let unknown = |cause| bad_request(format!("This challenge's game cannot be played here: {cause}"));
        Ok(Charter {
            mark: self.mark.clone(),
            title: clean_name(&self.title).unwrap_or_default(),
            game: serde_json::from_value::<Record>(record).map_err(unknown)?.game,
            deals: self.deals.clone(),
            winnable: self.winnable,
            undo: self.undo,
        })
    }
}

/// The version of the first link in a text, and what follows its prefix.
fn find(text: &str) -> Option<(u32, &str)> {
    text.match_indices(FORM).find_map(|(at, _)| {
        let rest = &text[at + FORM.len()..];
        let (version, rest) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
        Some((version.parse().ok()?, rest.strip_prefix('.')?))
    })
}

fn damaged() -> Failure {
    bad_request("This challenge's link is damaged or cut off. Ask for it again, and copy all of it.")
}
