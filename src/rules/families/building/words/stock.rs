//! The words for the stock and for redeals.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::{DealStep, TABLEAU};
use crate::rules::Passes;

const MOST_DRAWN: u8 = 10;
const MOST_STAGES: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct StockWords {
    /// Where its cards go.
    pub deals: Deals,
    /// The group whose piles get the rounds, under `columns`.
    pub to: String,
    /// How many cards are turned onto the waste at a time. "3-2-1" gives a number for each pass.
    pub draw: Draws,
    /// How many passes there are: one more than the redeals.
    pub passes: Passes,
    /// Whether a round may be dealt to the columns while one is empty.
    pub deal_on_empty: bool,
    /// Whether the waste must be empty before a draw.
    pub hand: bool,
    /// Whether a move that leaves the waste empty draws by itself.
    pub auto: bool,
}

impl Default for StockWords {
    fn default() -> Self {
        Self {
            deals: Deals::None,
            to: TABLEAU.into(),
            draw: Draws::always(1),
            passes: Passes::Limited(1),
            deal_on_empty: false,
            hand: false,
            auto: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Deals {
    /// There is no stock.
    None,
    /// Onto a waste. The deal ends with one draw.
    Waste,
    /// A card onto each column.
    Columns,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct RedealWords {
    /// Which cards are picked up, to go under the stock.
    pub gather: Gather,
    /// Which card of each gathered pile is dealt first.
    pub first: End,
    /// Whether the stock is then shuffled.
    pub shuffle: bool,
    /// The steps that deal the gathered tableau again. Where there is no stock, any cards left go round the piles.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub deal: Vec<DealStep>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Gather {
    /// The waste, which is turned over.
    #[default]
    Waste,
    /// The tableau, whose first pile is dealt first.
    Left,
    /// The tableau, whose last pile is dealt first.
    Right,
    /// Only the bottom card of each pile of the tableau, which goes to its top.
    Bottoms,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum End {
    #[default]
    Bottom,
    Top,
}

/// How many cards a draw turns on each pass. The last number holds for all later passes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draws(Vec<u8>);

impl Draws {
    pub fn always(cards: u8) -> Self {
        Self(vec![cards])
    }

    pub fn by_pass(&self) -> &[u8] {
        &self.0
    }

    pub fn on_pass(&self, redeals: u32) -> usize {
        self.0[(redeals as usize).min(self.0.len() - 1)].into()
    }

    pub fn most(&self) -> usize {
        self.0.iter().copied().max().map_or(1, usize::from)
    }
}

impl Serialize for Draws {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0[..] {
            [cards] => serializer.serialize_u8(cards),
            _ => serializer.serialize_str(&self.0.iter().map(u8::to_string).collect::<Vec<_>>().join("-")),
        }
    }
}

impl<'de> Deserialize<'de> for Draws {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        let read = |part: &str| part.trim().parse().ok().filter(|cards| (1..=MOST_DRAWN).contains(cards));
        match text.split('-').map(read).collect::<Option<Vec<u8>>>() {
            Some(counts) if counts.len() <= MOST_STAGES => Ok(Self(counts)),
            _ if value.is_u64() => Err(de::Error::custom(format!("{value} is not from 1 to {MOST_DRAWN}"))),
            _ => Err(de::Error::custom(format!(
                "{value} is not from 1 to {MOST_DRAWN}, nor up to {MOST_STAGES} such numbers as in \"3-2-1\""
            ))),
        }
    }
}

impl JsonSchema for Draws {
    fn schema_name() -> Cow<'static, str> {
        "Draws".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [
            { "type": "integer", "minimum": 1, "maximum": MOST_DRAWN },
            { "type": "string", "pattern": "^[0-9]+(-[0-9]+)+$" },
        ] })
    }
}
