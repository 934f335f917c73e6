//! The stock and the waste: drawing, and turning the waste over.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::refusal::Reason;
use super::state::State;
use super::{Laid, Piles, Place};

const MOST_PASSES: u32 = 20;

/// How often the player may go through the stock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passes {
    Limited(u32),
    Unlimited,
}

impl Passes {
    /// The redeals still allowed when `used` have been made, or `None` if there is no limit.
    pub const fn redeals_left(self, used: u32) -> Option<u32> {
        match self {
            Self::Limited(passes) => Some((passes - 1).saturating_sub(used)),
            Self::Unlimited => None,
        }
    }

    pub(super) fn describe(self) -> String {
        let turn_over = "When the stock runs out, turn the waste over to go through it again";
        match self {
            Self::Limited(1) => "You go through the stock only once.".into(),
            Self::Limited(passes) => format!("{turn_over}, for {passes} passes in all."),
            Self::Unlimited => format!("{turn_over}, as often as you like."),
        }
    }
}

impl Serialize for Passes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Limited(passes) => serializer.serialize_u32(passes),
            Self::Unlimited => serializer.serialize_str("unlimited"),
        }
    }
}

impl<'de> Deserialize<'de> for Passes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        match value.as_u64().and_then(|passes| u32::try_from(passes).ok()) {
            Some(passes @ 1..=MOST_PASSES) => Ok(Self::Limited(passes)),
            _ if value == "unlimited" => Ok(Self::Unlimited),
            _ => Err(de::Error::custom(format!("{value} is not \"unlimited\" or from 1 to {MOST_PASSES}"))),
        }
    }
}

impl JsonSchema for Passes {
    fn schema_name() -> Cow<'static, str> {
        "Passes".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "const": "unlimited" }, { "type": "integer", "minimum": 1, "maximum": MOST_PASSES }] })
    }
}

pub(super) fn check_draw(piles: &Piles) -> Result<(), Reason> {
    Reason::EmptyStock.unless(!piles.stock.is_empty())
}

/// Turns cards one by one onto the waste, fewer if the stock runs short.
pub(super) fn draw(piles: &mut Piles, cards: usize) {
    (0..cards).for_each(|_| piles.turn_onto(Place::Stock, Place::Waste));
}

pub(super) fn check_redeal(state: &State, passes: Passes) -> Result<(), Reason> {
    Reason::NoPassLeft.unless(passes.redeals_left(state.redeals) != Some(0))?;
    Reason::StockNotOut.unless(state.piles.stock.is_empty())?;
    Reason::EmptyWaste.unless(!state.piles.waste.is_empty())
}

pub(super) fn redeal(state: &mut State) {
    let Piles { stock, waste, .. } = &mut state.piles;
    stock.extend(waste.drain(..).rev().map(|laid| Laid { up: false, ..laid }));
    state.redeals = state.redeals.saturating_add(1);
}
