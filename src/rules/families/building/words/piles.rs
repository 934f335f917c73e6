//! The words for a group of piles.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Which;

/// A group of piles that share their rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default = "PileWords::<IS_TABLEAU>::default", deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct PileWords<const IS_TABLEAU: bool> {
    /// What one pile is called. Other words name the group by it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Which piles it is numbered among.
    pub zone: Zone,
    /// How many piles there are.
    pub piles: usize,
    /// Which card of the next rank a card may go on.
    pub build: Build,
    /// Which way the ranks go.
    pub direction: Direction,
    /// How many ranks apart the cards are.
    #[schemars(range(min = 1, max = 12))]
    pub step: u8,
    /// Whether King and Ace are neighbours.
    pub wrap: bool,
    /// Whether a card also goes on one of its own rank.
    pub equals: bool,
    /// What may move from a pile to another.
    pub runs: Runs,
    /// What may enter an empty pile.
    pub spaces: Spaces,
    /// The only rank that fills a space. A pile that starts with another is not built on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<Which>,
    /// The most cards that a move may leave in a pile.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<usize>,
    /// An empty pile fills at once from the first of these that has a card: `waste`, `stock` or a later group.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub refill: Vec<String>,
    /// Whether a face-down card turns up only when it is the last of its pile.
    pub blind: bool,
    /// Whether a finished pile turns face down, and is out of play.
    pub closes: bool,
    /// How the piles are laid out.
    pub shape: Shape,
    /// What the middle pile of the tableau is.
    pub centre: Centre,
}

/// The tableau is built on. Any other group only gives cards, until it says more.
impl<const IS_TABLEAU: bool> Default for PileWords<IS_TABLEAU> {
    fn default() -> Self {
        Self {
            name: String::new(),
            zone: if IS_TABLEAU { Zone::Tableau } else { Zone::Reserve },
            piles: if IS_TABLEAU { 7 } else { 1 },
            build: if IS_TABLEAU { Build::Alternate } else { Build::None },
            direction: Direction::Down,
            step: 1,
            wrap: false,
            equals: false,
            runs: Runs::Single,
            spaces: if IS_TABLEAU { Spaces::Any } else { Spaces::None },
            base: None,
            limit: None,
            refill: Vec::new(),
            blind: false,
            closes: false,
            shape: Shape::Row,
            centre: Centre::Pile,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Zone {
    /// t1, t2 and so on. Cards that come back from the foundations go only to these.
    Tableau,
    #[serde(skip)]
    Cells,
    /// r1, r2 and so on, or r if there is just one.
    Reserve,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Build {
    /// One of the other colour.
    Alternate,
    /// One of the same suit.
    Suit,
    /// One of the same colour.
    Colour,
    /// One of any suit.
    Any,
    /// One of any other suit.
    OtherSuit,
    /// Any card at all, whatever its rank.
    Free,
    /// No card.
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Direction {
    /// A card goes on a higher one.
    Down,
    /// A card goes on a lower one.
    Up,
    /// Up or down, card by card.
    Either,
    /// Up or down, as the first two cards of the pile go.
    Chosen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Runs {
    /// One card at a time.
    Single,
    /// Any built run.
    Any,
    /// Only the whole face-up part of a column, if it is a built run.
    Whole,
    /// A built run of one suit.
    Suit,
    /// A built run as long as the empty cells and columns would let move card by card.
    Supermove,
    /// Any face-up card with all that lie on it, in any order.
    Heap,
    /// The top card, or the whole face-up part of a column if it is a built run.
    OneOrAll,
    /// A built run of one colour.
    Colour,
    /// Any face-up card, alone.
    Pick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Spaces {
    /// Any card.
    Any,
    /// The rank that the foundations take last: a King, unless the deal fixes their base.
    Kings,
    /// Nothing.
    None,
    /// Any one card, but not a run.
    Single,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shape {
    /// Side by side.
    Row,
    /// Five piles: top, left, centre, right, bottom. For foundations, the centre and then the corners.
    Cross,
    /// Short piles, each spread sideways, in several rows.
    Fans,
    /// Spread sideways, on both sides of the foundations.
    Wings,
    /// In a block of several rows.
    Grid,
    /// In a circle, as the hours of a clock.
    Ring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Centre {
    /// A column like the others.
    Pile,
    /// One card, which comes from the waste and goes only to a foundation or a space. No other column's
    /// card may then fill a space.
    Reserve,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reserve {
    /// Every card is face up, and plays.
    #[default]
    Open,
    /// Only the top card is face up, and plays.
    Stacked,
    /// Stacked, and its top card at once fills any empty column.
    Filling,
}
