//! Spider as the planner and its network ask about it.

use super::board::{Board, Setting};
use super::features::{self, Outline};
use super::notation::{face_of, moves_of};
use super::steps::Step;
use crate::cards::Card;
use crate::coach::adviser::planner::{Blindfold, Composed};
use crate::rules::{Move, Position};
use crate::solver::{Moves, Puzzle, mix};

/// With every card face up and so many spaces, the solver as good as always wins.
const AMPLE_SPACES: u32 = 3;
/// What a unit of disorder and a move cost. They settle what the network cannot tell apart, as in a game that is as
/// good as won or lost.
const DISORDER: f32 = 0.003;
const EFFORT: f32 = 0.002;
/// What a unit of disorder is worth in log odds, before the network has its say, and in doublings of the odds.
const HUNCH: f32 = 0.03;
const PROSPECT: f32 = 0.04;

impl Setting {
    /// About zero where a game is in the balance.
    fn tidiness(&self, board: &Board) -> f32 {
        2.0 * self.cards as f32 - f32::from(board.disorder.iter().sum::<u16>())
    }
}

impl Puzzle for Setting {
    type State = Board;
    type Move = Step;

    fn is_won(&self, board: &Board) -> bool {
        board.stock == 0
            && board.unseen == [0; 16]
            && (board.in_columns() == 0 || board.spaces(self).count_ones() >= AMPLE_SPACES)
    }

    fn moves(&self, board: &Board, moves: &mut Moves<Step>) {
        board.improvements(self, &mut |step| moves.push(step));
    }

    fn unlikely_moves(&self, board: &Board, moves: &mut Moves<Step>) {
        board.closings(self, &mut |step| moves.push(step));
    }

    fn play(&self, board: &mut Board, step: Step) {
        board.play(self, step);
    }
}

impl Blindfold for Setting {
    const HEFT: u64 = 3;

    fn is_turning(&self, board: &Board) -> bool {
        board.awaiting | board.turning != 0
    }

    fn show(&self, board: &mut Board, card: Card) {
        board.show(self, face_of(card));
    }

    /// The order of the columns is left out, since each is as likely as another to be dealt any card.
    fn key(&self, board: &Board) -> u64 {
        let stock = mix(u64::from(board.awaiting) << 8 | u64::from(board.stock));
        board.hashes.iter().fold(stock, |sum, hash| sum.wrapping_add(*hash))
    }

    /// Boards are akin if they differ only in which parent each card lies on.
    fn kinship(&self, board: &Board) -> u16 {
        board.shapes.iter().fold(board.awaiting, |sum, shape| sum.wrapping_add(*shape))
    }

    fn prospect(&self, board: &Board, step: Step) -> f32 {
        PROSPECT * board.prospect(step)
    }

    fn progress(&self, board: &Board) -> f32 {
        DISORDER * self.tidiness(board) - EFFORT * f32::from(board.effort)
    }

    fn spell(&self, _: &Position, start: Board, route: &[Step]) -> Option<Vec<Move>> {
        Some(moves_of(self, start, route))
    }
}

impl Composed for Setting {
    type Outline = Outline;

    #[cfg(test)]
    const ROWS: usize = features::ROWS;
    #[cfg(test)]
    const STAGES: usize = features::STAGES;

    fn parts<'a>(&self, board: &'a Board) -> &'a [u64] {
        &board.hashes[..self.columns]
    }

    fn describe_part(&self, board: &Board, column: usize, note: &mut impl FnMut(usize)) -> Outline {
        features::describe_column(board, column, note)
    }

    #[inline]
    fn describe_whole(&self, board: &Board, outlines: &[Outline], note: &mut impl FnMut(usize)) -> f32 {
        HUNCH * (self.tidiness(board) + features::describe_whole(self, board, outlines, note))
    }

    fn gates(&self, board: &Board) -> [usize; 3] {
        features::gates(self, board)
    }
}
