//! Verdicts with every card known.
//!
//! "Winnable" comes with a line that the rules have replayed, "unwinnable" only from a complete search, and
//! anything else is "unknown". A later release may find another line, in another number of nodes.
//!
//! ```
//! use patience::rules::Game;
//! use patience::solver::{Limits, Solver, Verdict};
//!
//! let mut position = Game::builtin("tri-peaks")?.deal("1".parse()?);
//! let outcome = Solver::new().solve(&position, Limits::nodes(1_000_000));
//! assert_eq!(outcome.verdict, Verdict::Winnable);
//! for played in outcome.solution.unwrap_or_default() {
//!     position.play(played)?;
//! }
//! assert!(position.is_won());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aims;
mod allowance;
mod intent;
mod kernels;
mod outcome;
mod replay;
mod search;
mod share;
mod shorten;
mod solve;
mod team;
#[cfg(test)]
mod tests;

pub(crate) use self::aims::with_draws_last;
pub use self::aims::{Objective, Optimum, ParseObjectiveError, optimise};
pub(crate) use self::allowance::{Allowance, Meter, Stopped, to_the_end};
pub(crate) use self::kernels::spider_rules;
pub(crate) use self::kernels::{
    BlankBoard, BlankStep, Blanks, ByCard, CardSet, DOWN, GapsState, GapsStep, GroupRules, Row, Rows, Spot,
    TURNED, code_of, face, has, lay_out, of_rank, of_suit, only, union,
};
pub use self::outcome::{Best, Limit, Limits, Outcome, Verdict};
pub(crate) use self::search::{Bits, Moves, Puzzle, Tier, hash_words, mix};
pub(crate) use self::share::winnable_share;
pub use self::shorten::shorten;
pub(crate) use self::shorten::shorten_within;
pub use self::solve::{Solver, solve};
pub(crate) use self::team::Team;
