//! The packed position, and the playing of moves on it.

use super::column::{Column, Layers};
use super::variant::{Store, Variant};
use crate::cards::sets::{Cards, RANK, each, forerunners, lowest};

pub(super) const MOST_COLUMNS: usize = 10;

/// A position in which every safe card is home and every card in a cell that has a free parent lies on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub(super) columns: [Column; MOST_COLUMNS],
    /// The cards in the cells or the reserve.
    pub(super) loose: Cards,
    pub(super) home: Cards,
    /// The top card of each column.
    pub(super) tops: Cards,
    /// [`Variant::safe`] of `home`.
    safe: Cards,
    pub(super) free_cells: u32,
    pub(super) cards_home: u32,
}

impl Board {
    /// The column whose top run holds the card, or 0 if none does.
    #[inline]
    pub(super) fn column_of(&self, card: Cards) -> usize {
        let bit = card.trailing_zeros();
        self.columns.iter().zip(0..).map(|(column, index)| (column.run() >> bit & 1) * index).sum::<u64>()
            as usize
    }

    #[inline]
    fn replace(&mut self, index: usize, column: Column) {
        self.tops ^= self.columns[index].top() ^ column.top();
        self.columns[index] = column;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    Column(u8),
    Loose,
    Home,
}

impl Spot {
    #[inline]
    pub(super) fn column(index: usize) -> Self {
        Self::Column(index as u8)
    }
}

/// Cards that go from one spot to another: a run between columns, or else one by one in the order that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) cards: Cards,
    pub(super) count: u32,
    pub(super) from: Spot,
    pub(super) to: Spot,
}

impl Step {
    #[inline]
    pub(super) fn single(card: Cards, from: Spot, to: Spot) -> Self {
        Self { cards: card, count: 1, from, to }
    }

    #[inline]
    pub(super) fn parking((cards, count): (Cards, u32), column: usize) -> Self {
        Self { cards, count, from: Spot::column(column), to: Spot::Loose }
    }

    /// Plays the reserve cards that must go home before `card` can.
    pub(super) fn forerunners_home(card: Cards, board: &Board) -> Self {
        let cards = forerunners(card) & !board.home;
        Self { cards, count: cards.count_ones(), from: Spot::Loose, to: Spot::Home }
    }
}

/// A move of the search: one step, and perhaps another before it that prepares the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) preparation: Option<Step>,
    pub(super) step: Step,
}

impl Move {
    #[inline]
    pub(super) fn plain(step: Step) -> Self {
        Self { preparation: None, step }
    }

    #[inline]
    pub(super) fn prepared(preparation: Step, step: Step) -> Self {
        Self { preparation: (preparation.count > 0).then_some(preparation), step }
    }
}

/// What stays the same throughout a search.
pub(super) struct Field {
    pub(super) variant: Variant,
    pub(super) layers: Layers,
}

impl Field {
    /// The field and the board for some piles, each from the bottom up. The board has yet to [`Self::settle`].
    pub(super) fn lay_out<Pile: Iterator<Item = Cards>>(
        variant: Variant,
        piles: impl Iterator<Item = Pile>,
        loose: Cards,
        home: Cards,
    ) -> (Self, Board) {
        let mut layers = Layers::new();
        let free_cells = match variant.store {
            Store::Cells(cells) => cells - loose.count_ones(),
            Store::Reserve => 0,
        };
        let (columns, safe, cards_home) = (Default::default(), variant.safe(home), home.count_ones());
        let mut board = Board { columns, loose, home, tops: 0, safe, free_cells, cards_home };
        for (index, pile) in piles.enumerate() {
            board.replace(index, layers.stack(pile, &variant));
        }
        (Self { variant, layers }, board)
    }

    /// The board's columns, less the places that this variant leaves unused.
    #[inline]
    pub(super) fn columns<'a>(&self, board: &'a Board) -> &'a [Column] {
        &board.columns[..self.variant.columns]
    }

    #[inline]
    pub(super) fn buried(&self, board: &Board) -> Cards {
        self.columns(board).iter().fold(0, |cards, &column| cards | self.layers.buried(column))
    }

    /// Plays a move and what follows from it, telling `record` of each step.
    #[inline]
    pub(super) fn play(&self, board: &mut Board, chosen: Move, record: &mut impl FnMut(Step)) {
        if let Some(preparation) = chosen.preparation {
            self.apply(board, preparation, record);
        }
        self.apply(board, chosen.step, record);
        self.settle(board, record);
    }

    /// Makes the moves that cannot spoil a position.
    #[inline]
    pub(super) fn settle(&self, board: &mut Board, record: &mut impl FnMut(Step)) {
        self.send_safe_cards_home(board, record);
        if self.variant.store != Store::Reserve {
            self.empty_cells_onto_parents(board, record);
        }
    }

    #[inline]
    fn send_safe_cards_home(&self, board: &mut Board, record: &mut impl FnMut(Step)) {
        while let Some(card) = each(board.safe & (board.tops | board.loose)).next() {
            let from =
                if board.loose & card != 0 { Spot::Loose } else { Spot::column(board.column_of(card)) };
            self.apply(board, Step::single(card, from, Spot::Home), record);
        }
    }

    /// Sound because the cell stays free for the card to go back, and the moves in [`super::cells`] take it
    /// back whenever it is in the way. It is off for a reserve, to which no card returns.
    #[inline]
    fn empty_cells_onto_parents(&self, board: &mut Board, record: &mut impl FnMut(Step)) {
        while let Some(card) = each(board.loose & self.variant.children(board.tops)).next() {
            let parent = lowest(self.variant.parents(card) & board.tops);
            self.apply(board, Step::single(card, Spot::Loose, Spot::column(board.column_of(parent))), record);
        }
    }

    #[inline(always)]
    fn apply(&self, board: &mut Board, step: Step, record: &mut impl FnMut(Step)) {
        let Step { cards, count, from, to } = step;
        record(step);
        match from {
            Spot::Column(index) => {
                let index = usize::from(index);
                board.replace(index, self.layers.minus(board.columns[index], cards, count));
            }
            Spot::Loose => {
                board.loose ^= cards;
                board.free_cells += if self.variant.store == Store::Reserve { 0 } else { count };
            }
            Spot::Home => self.set_home(board, board.home ^ cards, board.cards_home - count),
        }
        match to {
            Spot::Column(index) => {
                let index = usize::from(index);
                board.replace(index, board.columns[index].plus(cards, count));
            }
            Spot::Loose => {
                board.loose |= cards;
                board.free_cells -= count;
            }
            Spot::Home => self.set_home(board, board.home | cards, board.cards_home + count),
        }
    }

    #[inline]
    fn set_home(&self, board: &mut Board, home: Cards, cards_home: u32) {
        *board = Board { home, cards_home, safe: self.variant.safe(home), ..*board };
    }

    /// The foundation tops that are worth taking down: one that would be safe has no use in a column.
    pub(super) fn worth_worrying_back(&self, board: &Board) -> impl Iterator<Item = Cards> {
        let home = board.home;
        let foundation_tops = if self.variant.worry_back { home & !(home >> RANK) } else { 0 };
        each(foundation_tops).filter(move |card| self.variant.safe(home ^ card) & card == 0)
    }
}
