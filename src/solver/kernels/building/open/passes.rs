//! The searches of one position: a quick one for a win, then exact ones until a loss is proved.

use std::cell::Cell;

use super::board::{Board, Field, Move};
use super::score::Scorer;
use super::variant::Store;
use super::weights::Weights;
use super::{cells, keys, reserve};
use crate::cards::sets::Cards;
use crate::solver::search::{Budget, Halt, KeyTable, Moves, Puzzle, Tier, best_first};

/// A winning line from a settled board, or `None` if there is none.
pub(super) fn search(field: &Field, board: &Board, budget: &mut Budget) -> Result<Option<Vec<Move>>, Halt> {
    let in_play = Cell::new(0);
    let game = OpenGame { field, suits_in_play: &in_play };
    let mut line = game.pass(board, |board| keys::sketch(field, board), budget)?;
    let mut named = None;
    while line.is_none() && named != Some(in_play.get()) {
        let named = *named.insert(in_play.get());
        line = game.pass(board, |board| keys::exact(field, board, named), budget)?;
    }
    Ok(line)
}

struct OpenGame<'a> {
    field: &'a Field,
    /// Those of every board searched.
    suits_in_play: &'a Cell<Cards>,
}

impl OpenGame<'_> {
    /// One search, under one kind of key.
    fn pass<const WORDS: usize>(
        &self,
        start: &Board,
        key: impl Fn(&Board) -> [u64; WORDS],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Halt> {
        let weights = Weights::of(&self.field.variant);
        let mut visited = KeyTable::with_capacity(1024, budget)?;
        let mut scorer = Scorer::new(self.field, start, weights);
        let admit = |board: &Board, budget: &mut Budget| {
            Ok(visited.insert(key(board), budget)?.then(|| scorer.cost(self.field, board)))
        };
        best_first(self, *start, admit, weights.unlikely, budget)
    }

    #[inline]
    fn list(&self, board: &Board, tier: Tier, moves: &mut Moves<Move>) {
        self.suits_in_play.update(|cards| cards | keys::suits_in_play(self.field, board));
        match self.field.variant.store {
            Store::Cells(_) => cells::moves(self.field, board, tier, moves),
            Store::Reserve => reserve::moves(self.field, board, tier, moves),
        }
    }
}

impl Puzzle for OpenGame<'_> {
    type State = Board;
    type Move = Move;

    #[inline]
    fn is_won(&self, board: &Board) -> bool {
        board.home == self.field.variant.pack
    }

    #[inline]
    fn moves(&self, board: &Board, moves: &mut Moves<Move>) {
        self.list(board, Tier::Likely, moves);
    }

    #[inline]
    fn unlikely_moves(&self, board: &Board, moves: &mut Moves<Move>) {
        self.list(board, Tier::Unlikely, moves);
    }

    #[inline]
    fn play(&self, board: &mut Board, chosen: Move) {
        self.field.play(board, chosen, &mut |_| {});
    }
}
