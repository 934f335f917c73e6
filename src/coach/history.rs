//! A game so far, as the coach needs it: every position, not only the last.

use std::sync::OnceLock;

use crate::rules::{Move, Position, Refusal};

/// One position in so many is kept, and the others are played again when they are wanted.
const MOVES_BETWEEN_KEPT: usize = 64;

/// The moves of a game, and the position before and after each.
#[derive(Clone, Debug)]
pub struct History {
    moves: Vec<Move>,
    /// Some positions, from the start on, each with the number of moves before it.
    kept: Vec<(usize, Position)>,
    last: Position,
    all: OnceLock<Vec<Position>>,
}

impl History {
    /// A game with no move played.
    pub fn new(start: Position) -> Self {
        Self { moves: Vec::new(), kept: vec![(0, start.clone())], last: start, all: OnceLock::new() }
    }

    /// A game with these moves played.
    ///
    /// # Errors
    /// If one of them is illegal.
    pub fn of(start: Position, moves: &[Move]) -> Result<Self, Refusal> {
        let mut history = Self::new(start);
        moves.iter().try_for_each(|&played| history.play(played))?;
        Ok(history)
    }

    /// Adds a move.
    ///
    /// # Errors
    /// If it is illegal, which changes nothing.
    pub fn play(&mut self, played: Move) -> Result<(), Refusal> {
        self.last.play(played)?;
        self.moves.push(played);
        if self.moves.len().is_multiple_of(MOVES_BETWEEN_KEPT) {
            self.kept.push((self.moves.len(), self.last.clone()));
        }
        if let Some(all) = self.all.get_mut() {
            all.push(self.last.clone());
        }
        Ok(())
    }

    /// From here on the player also knows the cards seen in `other`, such as a position that was undone.
    pub(crate) fn remember(&mut self, other: &Position) {
        self.last.remember(other);
        self.kept.pop_if(|(index, _)| *index == self.moves.len());
        self.kept.push((self.moves.len(), self.last.clone()));
        self.all.take();
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The start, and then the position after each move.
    pub fn positions(&self) -> &[Position] {
        self.all.get_or_init(|| self.walk().collect())
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.last
    }

    /// The position after so many moves.
    pub(crate) fn at(&self, index: usize) -> Position {
        let stretch = self.kept.partition_point(|(first, _)| *first <= index) - 1;
        self.stretch(stretch).swap_remove(index - self.kept[stretch].0)
    }

    /// The same as [`History::positions`], with only a few in memory at a time.
    pub(crate) fn walk(&self) -> impl DoubleEndedIterator<Item = Position> {
        (0..self.kept.len()).flat_map(|stretch| self.stretch(stretch))
    }

    /// A kept position and those that follow it, short of the next one kept.
    fn stretch(&self, stretch: usize) -> Vec<Position> {
        let (first, start) = &self.kept[stretch];
        let end = self.kept.get(stretch + 1).map_or(self.moves.len(), |(next, _)| next - 1);
        let mut moves = self.moves[*first..end].iter();
        std::iter::successors(Some(start.clone()), |position| position.after(*moves.next()?).ok()).collect()
    }
}
