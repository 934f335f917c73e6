//! The words for a set of foundations.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Shape, Which};

/// A set of foundations that are built in the same way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct FoundationWords {
    /// How many there are: four to a pack unless stated. Fewer go round from King to Ace again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piles: Option<usize>,
    /// How they begin.
    pub bases: Bases,
    /// The first card of each, or just its rank. The list repeats. By default it is the first of `ranks`, or the
    /// Ace, or the King where they are built down. Where the base varies, only its suit counts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub starts: Vec<Which>,
    /// Which suit follows a card.
    pub build: SuitRule,
    /// Which way the ranks go. King and Ace are neighbours.
    pub order: Order,
    /// How many ranks apart the cards are.
    #[schemars(range(min = 1, max = 12))]
    pub step: u8,
    /// The ranks in order, in place of `order` and `step`. The list repeats.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ranks: Vec<Which>,
    /// How many cards a complete one holds: the `ranks` listed, or a suit, or its share of the pack if it is the only set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cards: Option<usize>,
    /// What they take.
    pub take: Take,
    /// Whether a complete suit leaves the columns by itself.
    pub discard: Discard,
    /// Whether a foundation's top card may return to a column. Under `foundations` it holds for every set.
    pub worry_back: bool,
    /// Whether a top card may pass to a foundation of another set. Under `foundations` it holds for every set.
    pub transfer: bool,
    /// Whether a foundation's first card never leaves. By default that is so where play or the deal fixes the base.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keeps_first: Option<bool>,
    /// Whether a complete foundation turns face down.
    pub closes: bool,
    /// How they are laid out.
    pub shape: Shape,
}

impl Default for FoundationWords {
    fn default() -> Self {
        Self {
            piles: None,
            bases: Bases::Found,
            starts: Vec::new(),
            build: SuitRule::Suit,
            order: Order::Up,
            step: 1,
            ranks: Vec::new(),
            cards: None,
            take: Take::Cards,
            discard: Discard::Auto,
            worry_back: false,
            transfer: false,
            keeps_first: None,
            closes: false,
            shape: Shape::Row,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Bases {
    /// Empty, until their first cards come free.
    #[default]
    Found,
    /// With their first cards taken out of the pack.
    Dealt,
    /// With the first card of the pack, or one that the deal sends there, whose rank is the base of all.
    FirstCard,
    /// With the cards of the first card's rank, but for the last of them, which is dealt first.
    Beak,
    /// With the first card that the player puts there, whose rank is the base of all.
    Chosen,
    /// Each with any card, whose rank is its own base.
    Own,
}

impl Bases {
    /// Whether one base rank for all is fixed by the deal or in play.
    pub const fn are_shared(self) -> bool {
        matches!(self, Self::FirstCard | Self::Beak | Self::Chosen)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SuitRule {
    /// Its own.
    Suit,
    /// One of the other colour.
    Alternate,
    /// Any.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Order {
    /// Towards the King.
    Up,
    /// Towards the Ace.
    Down,
    /// All go the way of the first that gets a second card.
    Chosen,
    /// In no order, but each takes only the ranks that the one before it holds.
    Osmosis,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Take {
    /// One card at a time.
    #[default]
    Cards,
    /// Only a complete suit, from King down to Ace, off the top of a column.
    Suits,
    /// Only all the cards of a rank together, off the top of a column.
    Ranks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Discard {
    /// At once.
    #[default]
    Auto,
    /// When the player chooses.
    Manual,
}
