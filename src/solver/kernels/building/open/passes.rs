//! The searches of one position: a quick one for a win, then exact ones until a loss is proved.

use std::cell::Cell;

use super::board::{Board, Field, Move};
use super::score::Scorer;
use super::variant::Store;
use super::weights::Weights;
use super::{cells, keys, reserve};
use crate::cards::sets::Cards;
use crate::solver::search::{Budget, Halt, KeyTable, Space, Tier, best_first};

/// A winning line from a settled board, or `None` if there is none.
pub(super) fn search(field: &Field, board: &Board, budget: &mut Budget) -> Result<Option<Vec<Move>>, Halt> {
    let in_play = Cell::new(0);
    let mut line = Pass::run(field, board, |board| keys::sketch(field, board), &in_play, budget)?;
    let mut named = None;
    while line.is_none() && named != Some(in_play.get()) {
        let named = *named.insert(in_play.get());
        line = Pass::run(field, board, |board| keys::exact(field, board, named), &in_play, budget)?;
    }
    Ok(line)
}

/// One search, under one kind of key.
struct Pass<'a, Key, const WORDS: usize> {
    field: &'a Field,
    key: Key,
    visited: KeyTable<WORDS>,
    scorer: Scorer,
    unlikely_cost: i32,
    suits_in_play: &'a Cell<Cards>,
}

impl<'a, Key: Fn(&Board) -> [u64; WORDS], const WORDS: usize> Pass<'a, Key, WORDS> {
    /// Searches, and adds to `suits_in_play` those of every board searched.
    fn run(
        field: &'a Field,
        board: &Board,
        key: Key,
        suits_in_play: &'a Cell<Cards>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Halt> {
        let weights = Weights::of(&field.variant);
        let visited = KeyTable::with_capacity(1024, budget)?;
        let scorer = Scorer::new(field, board, weights);
        let mut pass = Self { field, key, visited, scorer, unlikely_cost: weights.unlikely, suits_in_play };
        best_first(&mut pass, *board, budget)
    }
}

impl<Key: Fn(&Board) -> [u64; WORDS], const WORDS: usize> Space for Pass<'_, Key, WORDS> {
    type State = Board;
    type Move = Move;

    #[inline]
    fn is_won(&self, board: &Board) -> bool {
        board.home == self.field.variant.pack
    }

    #[inline]
    fn moves(&self, board: &Board, tier: Tier, moves: &mut Vec<Move>) {
        self.suits_in_play.update(|cards| cards | keys::suits_in_play(self.field, board));
        match self.field.variant.store {
            Store::Cells(_) => cells::moves(self.field, board, tier, moves),
            Store::Reserve => reserve::moves(self.field, board, tier, moves),
        }
    }

    #[inline]
    fn play(&self, board: &mut Board, chosen: Move) {
        self.field.play(board, chosen, &mut |_| {});
    }

    #[inline]
    fn admit(&mut self, board: &Board, budget: &mut Budget) -> Result<Option<i32>, Halt> {
        if !self.visited.insert((self.key)(board), budget)? {
            return Ok(None);
        }
        Ok(Some(self.scorer.cost(self.field, board)))
    }

    fn unlikely_cost(&self) -> i32 {
        self.unlikely_cost
    }
}
