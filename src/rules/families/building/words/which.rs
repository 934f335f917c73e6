//! Names a rank, a card or a range of ranks: `7`, `"K"`, `"2S"`, `"A-Q"`.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::cards::{ACE, Card, KING, Pack, Suit, rank_name};

/// In a short pack, a rank that it lacks stands for its highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Which {
    lowest: u8,
    highest: u8,
    suit: Option<Suit>,
}

impl Which {
    /// The rank, or the lowest of the range.
    pub fn rank(self, pack: &Pack) -> u8 {
        self.lowest.min(pack.ranks)
    }

    pub fn ranks(self, pack: &Pack) -> std::ops::RangeInclusive<u8> {
        self.rank(pack)..=self.highest.min(pack.ranks)
    }

    pub fn suit(self, pack: &Pack) -> Option<Suit> {
        self.suit.map(|suit| pack.suit_of(suit as usize))
    }

    pub const fn is_range(self) -> bool {
        self.lowest != self.highest
    }

    pub const fn is_rank(self) -> bool {
        !self.is_range() && self.suit.is_none()
    }

    pub fn fits(self, pack: &Pack, card: Card) -> bool {
        self.ranks(pack).contains(&card.rank()) && self.suit(pack).is_none_or(|suit| suit == card.suit())
    }

    fn parse(text: &str) -> Option<Self> {
        let rank = |text: &str| {
            let named = (ACE..=KING).find(|&rank| rank_name(rank).eq_ignore_ascii_case(text.trim()));
            named.or_else(|| format!("{}C", text.trim()).parse().ok().map(Card::rank))
        };
        if let Ok(card) = text.parse::<Card>() {
            return Some(Self { lowest: card.rank(), highest: card.rank(), suit: Some(card.suit()) });
        }
        let (lowest, highest) = text.split_once('-').unwrap_or((text, text));
        let (lowest, highest) = (rank(lowest)?, rank(highest)?);
        (lowest <= highest).then_some(Self { lowest, highest, suit: None })
    }
}

impl fmt::Display for Which {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |rank: u8| char::from(Card::new(rank, Suit::Clubs).letters()[0]);
        match self.suit {
            Some(suit) => write!(f, "{}", Card::new(self.lowest, suit)),
            None if self.is_range() => write!(f, "{}-{}", letter(self.lowest), letter(self.highest)),
            None => write!(f, "{}", letter(self.lowest)),
        }
    }
}

impl Serialize for Which {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_rank() { serializer.serialize_u8(self.lowest) } else { serializer.collect_str(self) }
    }
}

impl<'de> Deserialize<'de> for Which {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let read = value.as_str().map_or_else(|| Self::parse(&value.to_string()), Self::parse);
        read.ok_or_else(|| {
            de::Error::custom(format!(
                "{value} is not a rank, a card or a range, such as 7, \"K\", \"2S\" or \"A-Q\""
            ))
        })
    }
}

impl JsonSchema for Which {
    fn schema_name() -> Cow<'static, str> {
        "Which".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "integer", "minimum": ACE, "maximum": KING }, { "type": "string" }] })
    }
}
