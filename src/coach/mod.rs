//! What the solver means for a player.
//!
//! With every card known, a [`Coach`] gives a game's status and hints that win, [`review`] finds the move that
//! lost it, and a [`Picker`] finds winnable deals. An [`Adviser`] goes only by what the player has seen.

mod adviser;
mod deals;
mod hints;
mod history;
mod players;
mod progress;
#[cfg(test)]
mod tests;

pub use adviser::{Advice, Adviser, advise};
#[cfg(any(test, feature = "app", feature = "cli"))]
pub(crate) use deals::{DealSearch, Grading};
pub use deals::{Grade, Picker, Scarcity};
#[cfg(any(test, feature = "app"))]
pub(crate) use hints::purpose;
#[cfg(any(test, feature = "app", feature = "cli"))]
pub(crate) use hints::review_within;
pub use hints::{
    Aim, Blame, Coach, Hint, Par, Prospect, Review, Search, Slip, Status, TurningPoint, is_dead_end, review,
};
#[cfg(feature = "app")]
pub(crate) use hints::{best_play, counts_a_loss, find_slip, judge, objective_of};
pub use history::History;
#[cfg(feature = "app")]
pub(crate) use players::Referee;
pub use players::{GreedyPlayer, Player, PlayerError, Playthrough, RandomPlayer, play_out};

#[allow(unused_imports, reason = "not every build has a caller")]
pub(crate) use crate::solver::{Allowance, Stopped, shorten_within};
