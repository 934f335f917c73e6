//! The best line, and not just any: the fewest moves, or the best score.
//!
//! `docs/researchers/solver/best-lines.md` gives the method, and why its proofs hold.

mod improver;
mod optimise;
mod optimum;
mod order;
mod plain;
#[cfg(test)]
mod tests;

pub use self::optimise::optimise;
pub use self::optimum::{Objective, Optimum, ParseObjectiveError};
pub(crate) use self::order::with_draws_last;
