//! The simplest building games, as the specialists know them: columns built down, four kinds of build, foundations
//! built up in suit or by whole suits, cells, one reserve and a stock. The deal may be any.

use super::model::Faces;
use super::{
    Bases, Build, Building, Centre, Deals, Discard, FoundationWords, Gather, Goal, PileWords, Reserve, Runs,
    Scoring, Shape, Spaces, StockWords, Take,
};
use crate::cards::{ACE, Card, Pack};
use crate::rules::{Passes, Piles};

/// Its words have only the choices that [`Plain::of`] lets through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plain {
    pub deal: Dealt,
    pub tableau: Tableau,
    pub foundations: Foundations,
    pub cells: usize,
    pub reserve: Reserve,
    pub stock: Stock,
    pub scoring: Scoring,
    pub timed: bool,
}

/// What matters of the deal once it is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dealt {
    reserve: bool,
    down: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tableau {
    pub piles: usize,
    pub build: Build,
    pub wrap: bool,
    pub runs: Runs,
    pub spaces: Spaces,
    pub shape: Shape,
    pub centre: Centre,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Foundations {
    pub piles: Option<usize>,
    pub bases: Bases,
    pub take: Take,
    pub discard: Discard,
    pub worry_back: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stock {
    pub deals: Deals,
    pub draw: usize,
    pub passes: Passes,
    pub deal_on_empty: bool,
}

impl Plain {
    /// Each part is written back as words and compared, so a word that is added later makes a game not plain.
    pub(super) fn of(words: &Building, faces: Faces) -> Option<Self> {
        let Building {
            deal: _,
            tableau,
            groups,
            foundations,
            more_foundations,
            cells,
            reserve,
            stock,
            redeal,
            bars,
            goal,
            scoring,
            timed,
        } = words;
        let PileWords { piles, build, wrap, runs, spaces, shape, centre, .. } = *tableau;
        let name = tableau.name.clone();
        let tableau_is_plain = *tableau
            == PileWords { name, piles, build, wrap, runs, spaces, shape, centre, ..PileWords::default() }
            && piles > 0
            && matches!(build, Build::Alternate | Build::Suit | Build::Colour | Build::Any)
            && matches!(
                runs,
                Runs::Single | Runs::Any | Runs::Whole | Runs::Suit | Runs::Supermove | Runs::Heap
            )
            && matches!(spaces, Spaces::Any | Spaces::Kings | Spaces::None)
            && faces != Faces::Mixed;
        let tableau = Tableau { piles, build, wrap, runs, spaces, shape, centre };

        let FoundationWords { piles, bases, take, discard, worry_back, shape, .. } = *foundations;
        let foundations_are_plain = *foundations
            == FoundationWords {
                piles,
                bases,
                take,
                discard,
                worry_back,
                shape,
                ..FoundationWords::default()
            }
            && matches!(bases, Bases::Found | Bases::Dealt | Bases::FirstCard | Bases::Beak)
            && matches!(take, Take::Cards | Take::Suits);
        let foundations = Foundations { piles, bases, take, discard, worry_back };

        let StockWords { deals, passes, deal_on_empty, .. } = *stock;
        let draw = stock.draw.clone();
        let stock_is_plain = *stock
            == StockWords { deals, draw, passes, deal_on_empty, ..StockWords::default() }
            && stock.draw.by_pass().len() == 1
            && (words.passes() == Passes::Limited(1) || (redeal.gather == Gather::Waste && !redeal.shuffle));
        let stock = Stock { deals, draw: stock.draw.most(), passes, deal_on_empty };

        let has_no_more = groups.is_empty() && more_foundations.is_empty() && bars.is_empty();
        let deal = Dealt { reserve: words.has_reserve(), down: faces != Faces::Up };
        (tableau_is_plain
            && foundations_are_plain
            && stock_is_plain
            && has_no_more
            && *goal == Goal::Foundations)
            .then_some(Self {
                deal,
                tableau,
                foundations,
                cells: *cells,
                reserve: *reserve,
                stock,
                scoring: *scoring,
                timed: *timed,
            })
    }

    pub const fn has_reserve(&self) -> bool {
        self.deal.reserve
    }

    /// Whether any card is dealt face down to the columns.
    #[cfg(test)]
    pub const fn deals_down(&self) -> bool {
        self.deal.down
    }
}

impl Tableau {
    /// Whether `card` may be built on `parent`.
    pub fn builds_on(&self, pack: &Pack, card: Card, parent: Card) -> bool {
        self.build.allows(card, parent) && pack.is_next_below(card.rank(), parent.rank(), self.wrap)
    }

    /// The pile that holds a single card in reserve, if the game has one.
    #[cfg(test)]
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
