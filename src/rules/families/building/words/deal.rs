//! The words for a step of a deal.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::{TABLEAU, Which};
use crate::rules::Face;

const WORDS: [&str; 4] = ["stairs", "rest", "fans", "packets"];

/// Rounds of cards, each giving one card to every pile named.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct DealStep {
    /// The group that is dealt to: `tableau`, `cells`, `reserve` or one of `groups`. Or `foundations`, where each card
    /// goes to one that takes it, an empty one if it can.
    pub to: String,
    /// How many cards each pile gets, or the foundations in all.
    pub cards: Cards,
    /// How many cards make a fan or a packet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    /// Which piles, counted from 1. All of them, unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piles: Option<Vec<usize>>,
    /// The end that each round starts from.
    pub from: Side,
    /// Which way up the cards go.
    pub face: Face,
    /// Deals these cards in turn, and not the next ones. Each is the last such card in the pack.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pull: Vec<Which>,
    /// These cards go to a foundation instead, if one takes them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub divert: Vec<Which>,
    /// Whether a pile gets another card for one that was diverted.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub replace: bool,
    /// Deals nothing, but turns the pack over and arranges it so that in these rounds such cards would go to the bottom.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sink: Option<Which>,
}

impl Default for DealStep {
    fn default() -> Self {
        Self {
            to: TABLEAU.into(),
            cards: Cards::default(),
            size: None,
            piles: None,
            from: Side::Left,
            face: Face::Up,
            pull: Vec::new(),
            divert: Vec::new(),
            replace: false,
            sink: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Side {
    #[default]
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cards {
    Each(u8),
    /// None for the first pile, one for the second, and so on.
    Stairs,
    /// Until the pack is out.
    Rest,
    /// Piles of `size` from the left, as far as the pack goes, dealt in rounds.
    Fans,
    /// The whole pack, `size` cards together to each pile, with the first of them on top.
    Packets,
}

impl Default for Cards {
    fn default() -> Self {
        Self::Each(1)
    }
}

impl Serialize for Cards {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Each(cards) => serializer.serialize_u8(cards),
            Self::Stairs => serializer.serialize_str("stairs"),
            Self::Rest => serializer.serialize_str("rest"),
            Self::Fans => serializer.serialize_str("fans"),
            Self::Packets => serializer.serialize_str("packets"),
        }
    }
}

impl<'de> Deserialize<'de> for Cards {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        match (value.as_str(), value.as_u64().and_then(|cards| u8::try_from(cards).ok())) {
            (Some("stairs"), _) => Ok(Self::Stairs),
            (Some("rest"), _) => Ok(Self::Rest),
            (Some("fans"), _) => Ok(Self::Fans),
            (Some("packets"), _) => Ok(Self::Packets),
            (Some(word), _) => Err(de::Error::unknown_variant(word, &WORDS)),
            (_, Some(cards)) => Ok(Self::Each(cards)),
            _ => Err(de::Error::custom(format!(
                "{value} is not a word such as \"stairs\", or a number of cards that a pack has"
            ))),
        }
    }
}

impl JsonSchema for Cards {
    fn schema_name() -> Cow<'static, str> {
        "Cards".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "integer", "minimum": 0, "maximum": 208 }, { "enum": WORDS }] })
    }
}
