//! Building: down on columns, up on foundations. This file holds the family's words.

mod deal;
mod describe;
mod play;
mod setup;
mod validate;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::deal::{DealStep, Target};
use crate::cards::{ACE, Card, Pack};
use crate::rules::{Face, Passes, Piles};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Building {
    /// The steps of the deal, in order. The cards left over are the stock.
    pub deal: Vec<DealStep>,
    /// The columns.
    pub tableau: Tableau,
    /// The piles that the game is won on.
    pub foundations: Foundations,
    /// How many cells there are. Each holds any one card.
    pub cells: usize,
    /// What the reserve is like, if the deal makes one.
    pub reserve: Reserve,
    /// What becomes of the cards left over from the deal.
    pub stock: Stock,
    /// How the game is scored.
    pub scoring: Scoring,
    /// Whether time counts, under the standard scoring.
    pub timed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Tableau {
    /// How many columns there are.
    pub piles: usize,
    /// Which card of the next rank up a card may go on.
    pub build: Build,
    /// Whether a King may go on an Ace.
    pub wrap: bool,
    /// What may move from column to column.
    pub runs: Runs,
    /// What may enter an empty column.
    pub spaces: Spaces,
    /// How the columns are laid out.
    pub shape: Shape,
    /// What the middle pile is.
    pub centre: Centre,
}

impl Default for Tableau {
    fn default() -> Self {
        Self {
            piles: 7,
            build: Build::Alternate,
            wrap: false,
            runs: Runs::Single,
            spaces: Spaces::Any,
            shape: Shape::Row,
            centre: Centre::Pile,
        }
    }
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shape {
    /// Side by side.
    Row,
    /// Five piles: top, left, centre, right, bottom.
    Cross,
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
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Foundations {
    /// How many there are: four to a pack unless stated. Fewer go round from King to Ace again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piles: Option<usize>,
    /// How they begin.
    pub bases: Bases,
    /// What they take.
    pub take: Take,
    /// Whether a complete suit leaves the columns by itself.
    pub discard: Discard,
    /// Whether a foundation's top card may return to a column.
    pub worry_back: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Bases {
    /// Empty, until the Aces come free.
    #[default]
    Found,
    /// With Aces taken out of the pack.
    Dealt,
    /// With the first card of the pack, whose rank is the base of all.
    FirstCard,
    /// With the cards of the first card's rank, but for the last of them, which is dealt first.
    Beak,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Take {
    /// One card at a time, up in suit.
    #[default]
    Cards,
    /// Only a complete suit, from King down to Ace, off the top of a column.
    Suits,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Stock {
    /// Where its cards go.
    pub deals: Deals,
    /// How many cards are turned onto the waste at a time.
    #[schemars(range(min = 1, max = 10))]
    pub draw: usize,
    /// How often the player may go through the stock and the waste.
    pub passes: Passes,
    /// Whether a round may be dealt to the columns while one is empty.
    pub deal_on_empty: bool,
}

impl Default for Stock {
    fn default() -> Self {
        Self { deals: Deals::None, draw: 1, passes: Passes::Limited(1), deal_on_empty: false }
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

impl Tableau {
    /// Whether `card` may be built on `parent`.
    pub fn builds_on(&self, pack: &Pack, card: Card, parent: Card) -> bool {
        let suits_fit = match self.build {
            Build::Alternate => card.is_red() != parent.is_red(),
            Build::Suit => card.suit() == parent.suit(),
            Build::Colour => card.is_red() == parent.is_red(),
            Build::Any => true,
        };
        suits_fit && pack.is_next_below(card.rank(), parent.rank(), self.wrap)
    }

    /// Whether `card` goes along when the card `under` it moves to another column.
    pub fn goes_along(&self, pack: &Pack, card: Card, under: Card) -> bool {
        match self.runs {
            Runs::Single => false,
            Runs::Heap => true,
            Runs::Suit => card.suit() == under.suit() && self.builds_on(pack, card, under),
            Runs::Any | Runs::Whole | Runs::Supermove => self.builds_on(pack, card, under),
        }
    }

    /// The pile that holds a single card in reserve, if the game has one.
    pub fn reserve_pile(&self) -> Option<usize> {
        (self.centre == Centre::Reserve).then_some(self.piles / 2)
    }
}

impl Foundations {
    pub fn count(&self, pack: &Pack) -> usize {
        self.piles.unwrap_or(pack.sequences())
    }

    /// How many cards a complete foundation holds.
    pub fn capacity(&self, pack: &Pack) -> usize {
        pack.size() / self.count(pack)
    }

    /// Whether the deal fixes the base rank. A foundation's first card then never comes back.
    pub const fn base_varies(&self) -> bool {
        matches!(self.bases, Bases::FirstCard | Bases::Beak)
    }

    /// The rank that every foundation starts with.
    pub fn base(&self, piles: &Piles) -> u8 {
        let first = piles.foundations.iter().find_map(|foundation| foundation.first());
        first.filter(|_| self.base_varies()).map_or(ACE, |laid| laid.card.rank())
    }

    /// The single card that a foundation takes when it holds `height` cards.
    pub fn wanted(&self, pack: &Pack, base: u8, foundation: usize, height: usize) -> Option<Card> {
        (height < self.capacity(pack))
            .then(|| Card::new(pack.rank_above(base, height), pack.suit_of(foundation)))
    }
}

impl Building {
    pub fn has_reserve(&self) -> bool {
        self.deal.iter().any(|step| step.to == Target::Reserve)
    }

    /// Whether any card is dealt face down to the columns.
    pub fn deals_down(&self) -> bool {
        self.deal.iter().any(|step| step.to == Target::Tableau && step.face == Face::Down)
    }

    /// The only rank that fills a space under [`Spaces::Kings`].
    pub fn highest_rank(&self, pack: &Pack, piles: &Piles) -> u8 {
        pack.rank_above(self.foundations.base(piles), usize::from(pack.ranks) - 1)
    }
}
