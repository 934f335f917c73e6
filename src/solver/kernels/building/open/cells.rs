//! The moves of a game with cells.
//!
//! A board stands for every position that differs from it only in that built cards wait in cells. So a move
//! may first park the cards that lie on its target, or on a card bound for home, and there is no move that
//! parks part of a run for its own sake. Whatever one of those positions can do, a move here does too, up to
//! cards that could return to the cells.

use super::board::{Board, Field, Move, Spot, Step};
use crate::cards::sets::{Cards, each, rank, ranks_below};
use crate::solver::search::{Moves, Tier};

/// Adds one tier of moves. The likely ones move whole runs and lift nothing.
pub(super) fn moves(field: &Field, board: &Board, tier: Tier, moves: &mut Moves<Move>) {
    let mut list = List::new(field, board, moves);
    match tier {
        Tier::Likely => list.likely(),
        Tier::Unlikely => list.unlikely(),
    }
}

struct List<'a> {
    field: &'a Field,
    board: &'a Board,
    moves: &'a mut Moves<Move>,
    spaces: u32,
    /// Any one space will do, since columns differ in nothing but their cards.
    space: Option<usize>,
}

impl<'a> List<'a> {
    fn new(field: &'a Field, board: &'a Board, moves: &'a mut Moves<Move>) -> Self {
        let columns = field.columns(board);
        let spaces = columns.iter().filter(|column| column.is_space()).count() as u32;
        let space = if spaces > 0 { columns.iter().position(|column| column.is_space()) } else { None };
        Self { field, board, moves, spaces, space }
    }

    fn likely(&mut self) {
        let Self { field, board, .. } = *self;
        let fits = field.variant.children(board.tops);
        for card in each(board.loose) {
            self.fill_space(card, 1, card, Spot::Loose);
        }
        for (index, column) in field.columns(board).iter().enumerate() {
            let (run, length, foot, from) =
                (column.run(), column.length(), column.foot(), Spot::column(index));
            if fits & foot != 0 {
                self.build(run, length, foot, from, board.tops);
            } else if (1..=board.free_cells).contains(&length) {
                self.moves.push(Move::plain(Step::parking((run, length), index)));
            }
            if column.covers_cards() {
                self.fill_space(run, length, foot, from);
            }
        }
        self.send_home(board.tops | board.loose);
    }

    fn unlikely(&mut self) {
        let Self { field, board, .. } = *self;
        let covered = self.within_reach() & !board.tops;
        let fits = field.variant.children(board.tops | covered);
        for (index, column) in field.columns(board).iter().enumerate() {
            let from = Spot::column(index);
            for (card, length) in each(column.run()).zip(1..) {
                let run = column.above(card).0 | card;
                let is_whole = length == column.length();
                if fits & card != 0 {
                    let targets = if is_whole { covered } else { covered | board.tops };
                    self.build(run, length, card, from, targets & !column.run());
                }
                if !is_whole {
                    self.fill_space(run, length, card, from);
                }
            }
        }
        for card in each(board.loose & fits) {
            self.build(card, 1, card, Spot::Loose, covered);
        }
        for card in field.worth_worrying_back(board) {
            self.build(card, 1, card, Spot::Home, covered | board.tops);
            self.fill_space(card, 1, card, Spot::Home);
        }
        self.send_home(covered);
    }

    /// The cards in top runs that parking could bring to the top.
    fn within_reach(&self) -> Cards {
        let Self { field, board, .. } = *self;
        let reach = |run| run & ranks_below(rank(run) + board.free_cells + 1);
        field.columns(board).iter().fold(0, |cards, column| cards | reach(column.run()))
    }

    /// Moves a run onto each parent of its foot among the `targets`.
    #[inline]
    fn build(&mut self, cards: Cards, count: u32, foot: Cards, from: Spot, targets: Cards) {
        for parent in each(self.field.variant.parents(foot) & targets) {
            let index = self.board.column_of(parent);
            let parking = Step::parking(self.board.columns[index].above(parent), index);
            if count <= self.field.variant.longest_run(self.board.free_cells - parking.count, self.spaces) {
                self.moves
                    .push(Move::prepared(parking, Step { cards, count, from, to: Spot::column(index) }));
            }
        }
    }

    #[inline]
    fn fill_space(&mut self, cards: Cards, count: u32, foot: Cards, from: Spot) {
        let variant = &self.field.variant;
        if let Some(space) = self.space
            && foot & variant.fills_space != 0
            && count <= variant.longest_run(self.board.free_cells, self.spaces - 1)
        {
            self.moves.push(Move::plain(Step { cards, count, from, to: Spot::column(space) }));
        }
    }

    fn send_home(&mut self, candidates: Cards) {
        for card in each(self.field.variant.wanted(self.board.home) & candidates) {
            self.moves.push(if self.board.loose & card != 0 {
                Move::plain(Step::single(card, Spot::Loose, Spot::Home))
            } else {
                let index = self.board.column_of(card);
                let parking = Step::parking(self.board.columns[index].above(card), index);
                Move::prepared(parking, Step::single(card, Spot::column(index), Spot::Home))
            });
        }
    }
}
