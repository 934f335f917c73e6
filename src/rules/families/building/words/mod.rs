//! The family's words, as a rule file states them.

mod deal;
mod foundations;
mod names;
mod piles;
mod stock;
mod which;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::deal::{Cards, DealStep, Side};
pub(crate) use self::foundations::{Bases, Discard, FoundationWords, Order, SuitRule, Take};
pub(super) use self::names::{CELLS, FOUNDATIONS, RESERVE, STOCK, TABLEAU, WASTE};
pub(crate) use self::piles::{Build, Centre, Direction, PileWords, Reserve, Runs, Shape, Spaces, Zone};
pub(crate) use self::stock::{Deals, Draws, End, Gather, RedealWords, StockWords};
pub(crate) use self::which::Which;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Building {
    /// The steps of the deal, in order. The cards left over are the stock.
    pub deal: Vec<DealStep>,
    /// The columns.
    pub tableau: PileWords<true>,
    /// Further groups of piles, each with its own rules.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<PileWords<false>>,
    /// The piles that the game is won on.
    pub foundations: FoundationWords,
    /// Further sets of foundations, which are built in other ways.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub more_foundations: Vec<FoundationWords>,
    /// How many cells there are. Each holds any one card.
    pub cells: usize,
    /// What the reserve is like, if the deal makes one and no group has that name.
    pub reserve: Reserve,
    /// What becomes of the cards left over from the deal.
    pub stock: StockWords,
    /// What starts each pass after the first.
    pub redeal: RedealWords,
    /// Moves that are forbidden, for good or for a while.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bars: Vec<BarWords>,
    /// How the game is won.
    pub goal: Goal,
    /// How the game is scored.
    pub scoring: Scoring,
    /// Whether time counts, under the standard scoring.
    pub timed: bool,
}

/// Forbids moves between some piles. Each is a group's name, `foundations`, `waste`, `stock`, a pile such as `t3`, or a
/// range such as `t1-t4`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct BarWords {
    /// Where the card lies: anywhere, unless stated. A bar from the stock stops it dealing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<String>,
    /// Where it would go: anywhere, unless stated.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub to: Vec<String>,
    /// Whether the pile that it would go to is empty.
    pub onto: Onto,
    /// What lifts the bar: the first `redeal`, the choice of a `base`, or the `stock` or a group being empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Onto {
    /// Empty or not.
    #[default]
    Any,
    /// Only into a space.
    Spaces,
    /// Only onto a card.
    Cards,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Goal {
    /// Every card is on the foundations, or these are full.
    #[default]
    Foundations,
    /// Every card is on the foundations or in a finished pile: a built run that fills it, or has every rank.
    Order,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Scoring {
    /// 1 for each card on the foundations.
    #[default]
    Cards,
    /// Points for progress, as in Windows Solitaire.
    Standard,
    /// The pack costs 1 a card, and each card on the foundations pays 5.
    Vegas,
    /// 500, less 1 a move, plus 100 a complete foundation, as in Windows Spider.
    Moves,
}
