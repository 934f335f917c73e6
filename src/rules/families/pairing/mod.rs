//! Pairing: discard two cards that match, from a pyramid, columns or a grid.

mod deal;
mod describe;
pub(crate) mod matching;
mod play;
mod validate;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::cards::Pack;
use crate::rules::{Face, Laid, Passes, Peaks, Piles, Place};

pub(crate) const MOST_IN_A_GRID: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Pairing {
    /// How the cards are laid out.
    pub shape: Form,
    /// How many pyramids stand side by side, joined at the bottom row.
    pub pyramids: usize,
    /// How many rows a pyramid, a triangle or a grid has.
    pub rows: usize,
    /// How many places a row of a grid has.
    pub width: usize,
    /// How many cards each column is dealt. Any left over need reserves.
    pub columns: Vec<usize>,
    /// Which way up covered cards lie.
    pub covered: Face,
    /// What the deal keeps apart in a column.
    pub spread: Spread,
    /// How many face-up piles share the cards left over, in place of a stock.
    pub reserves: usize,
    /// What makes two cards a pair.
    #[serde(rename = "match")]
    pub likeness: Likeness,
    /// What a pair adds up to. By default it is the highest rank.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<u8>,
    /// Whether a card that makes the total by itself is discarded alone.
    pub alone: bool,
    /// Further pairs, of ranks too high for the total: [[11, 11], [12, 13]] is two Jacks, or a Queen and a King.
    pub also: Vec<[u8; 2]>,
    /// Where the two cards of a pair must lie in a grid.
    pub neighbours: Neighbours,
    /// When the stock fills a grid's gaps.
    pub refill: Refill,
    /// When a grid's cards move up into its gaps, in reading order.
    pub close_up: CloseUp,
    /// How many cards go to the waste at a time.
    pub draw: usize,
    /// How often the player may go through the stock.
    pub passes: Passes,
    /// What must be discarded to win.
    pub win: Win,
    /// Whether the top card of the stock can be played, where there is a waste.
    pub stock_top: StockTop,
    /// Whether a card may pair with the only card that still covers it.
    pub cover_pair: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Form {
    /// Two cards cover each one above them.
    Pyramid,
    /// A pyramid that stands on its point.
    Triangle,
    /// Columns, of which the top card plays.
    Columns,
    /// Rows of single cards, all in play.
    Grid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Spread {
    /// Nothing.
    None,
    /// Any two cards of one rank.
    Ranks,
    /// Three cards of a rank that pairs with itself, which could never all go.
    Triples,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Likeness {
    /// Their ranks add up to the total.
    Total,
    /// They have the same rank.
    Rank,
    /// They have the same suit.
    Suit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Neighbours {
    /// Anywhere.
    Any,
    /// Side by side, one above the other, or corner to corner.
    Touching,
    /// In one row or one column.
    InLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Refill {
    /// At once.
    Auto,
    /// When the player deals.
    Manual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum CloseUp {
    /// Each card keeps its place.
    Never,
    /// Before each refill.
    Always,
    /// Once the stock is out.
    AtEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Win {
    /// The pyramid, or whatever shape the tableau has.
    Pyramid,
    /// Every card that the pack has a partner for.
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum StockTop {
    /// It is face up, and plays.
    Open,
    /// It stays face down.
    Closed,
}

impl Default for Pairing {
    fn default() -> Self {
        Self {
            shape: Form::Pyramid,
            pyramids: 1,
            rows: 7,
            width: 5,
            columns: Vec::new(),
            covered: Face::Up,
            spread: Spread::None,
            reserves: 0,
            likeness: Likeness::Total,
            total: None,
            alone: true,
            also: Vec::new(),
            neighbours: Neighbours::Any,
            refill: Refill::Auto,
            close_up: CloseUp::Never,
            draw: 1,
            passes: Passes::Limited(3),
            win: Win::Pyramid,
            stock_top: StockTop::Open,
            cover_pair: false,
        }
    }
}

impl Pairing {
    pub const fn peaks(&self) -> Option<Peaks> {
        match self.shape {
            Form::Pyramid => Some(Peaks::upright(self.pyramids, self.rows)),
            Form::Triangle => Some(Peaks::inverted(self.rows)),
            Form::Columns | Form::Grid => None,
        }
    }

    /// How many piles the tableau has.
    pub fn piles(&self) -> usize {
        match self.shape {
            Form::Columns => self.columns.len(),
            _ => self.peaks().map_or(self.rows * self.width, Peaks::places),
        }
    }

    /// How many cards the tableau is dealt.
    fn dealt(&self) -> usize {
        if self.shape == Form::Columns { self.columns.iter().sum() } else { self.piles() }
    }

    pub const fn has_waste(&self) -> bool {
        self.reserves == 0 && self.peaks().is_some()
    }

    pub fn has_stock(&self) -> bool {
        self.shape == Form::Grid || self.has_waste()
    }

    pub fn reserve_places(&self) -> impl Iterator<Item = Place> + Clone + use<> {
        let is_lone = self.reserves == 1;
        (0..self.reserves as u8)
            .map(move |index| if is_lone { Place::Reserve } else { Place::ReservePile(index) })
    }

    pub fn total(&self, pack: &Pack) -> u8 {
        self.total.unwrap_or(pack.ranks)
    }

    /// How many of the cards on the table can yet be discarded.
    pub fn cards_to_go(&self, pack: &Pack, piles: &Piles) -> usize {
        piles.iter().map(|(_, pile)| pile.len()).sum::<usize>() - self.matching(pack).spare()
    }

    /// A pyramid with a stock is scored by its own cards, whatever must go for a win.
    fn scores_only_the_tableau(&self) -> bool {
        self.win == Win::Pyramid || self.has_waste()
    }

    /// Whether no other pile lies over this one of the tableau.
    pub fn is_uncovered(&self, tableau: &[Vec<Laid>], place: usize) -> bool {
        self.peaks().is_none_or(|peaks| peaks.is_uncovered(tableau, place))
    }

    /// Whether cards in these two places of a grid are near enough to pair.
    pub const fn are_neighbours(&self, one: usize, other: usize) -> bool {
        let down = (one / self.width).abs_diff(other / self.width);
        let across = (one % self.width).abs_diff(other % self.width);
        match self.neighbours {
            Neighbours::Any => true,
            Neighbours::Touching => down <= 1 && across <= 1,
            Neighbours::InLine => down == 0 || across == 0,
        }
    }
}
