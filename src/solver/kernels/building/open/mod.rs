//! The kernel for open games of one pack, with cells or a reserve: FreeCell, Penguin, Flower Garden and their kin.
//!
//! `docs/researchers/solver/open-games.md` gives the method.

mod board;
mod cells;
mod column;
mod keys;
mod line;
mod packing;
mod passes;
mod reserve;
mod score;
#[cfg(test)]
mod tests;
mod variant;
mod weights;

use self::line::Line;
use self::packing::Packed;
use crate::rules::{Move, Position};
use crate::solver::search::{Answer, Budget, Finding};

/// Declines other games, and a position that it finds lost under stricter rules than the real ones.
pub(super) fn solve(position: &Position, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    let Packed { field, mut board, ranks, is_exact } = Packed::of(position)?;
    let mut line = Line::new(position, field.variant, ranks);
    let mut record = |step| line.add(step);
    field.settle(&mut board, &mut record);
    match passes::search(&field, &board, budget) {
        Ok(Some(moves)) => {
            moves.into_iter().for_each(|chosen| field.play(&mut board, chosen, &mut record));
            Some(Ok(Finding::Win(line.into_moves())))
        }
        Ok(None) => is_exact.then_some(Ok(Finding::Loss)),
        Err(halt) => Some(Err(halt)),
    }
}
