//! The building family: a general kernel for every rule file, and specialists that are asked before it.

mod florentine;
pub(super) mod general;
mod klondike;
mod open;
pub(super) mod spider;
mod thieves;
mod yukon;

use crate::rules::building::Model;
use crate::rules::{Move, Position};
use crate::solver::search::{Answer, Budget};

/// A kernel that is fast on some rules and positions, and declines the rest with `None`.
pub(super) type Specialised = fn(&Position, &mut Budget) -> Option<Answer<Vec<Move>>>;

/// Those with a single search. They work in the first lane, and leave any others to the general kernel.
const LONE_SPECIALISTS: &[Specialised] = &[klondike::solve, open::solve];
const RACING_SPECIALISTS: &[Specialised] = &[florentine::solve, spider::solve, yukon::solve, thieves::solve];

pub(super) fn solve(position: &Position, model: &Model, budget: &mut Budget) -> Answer<Vec<Move>> {
    #[cfg(feature = "tuning")]
    if general::lessons::width().is_some() {
        return general::solve(position, model, budget);
    }
    let lone = if budget.lane().index == 0 { LONE_SPECIALISTS } else { &[] };
    let specialised = RACING_SPECIALISTS.iter().chain(lone).find_map(|kernel| kernel(position, budget));
    specialised.unwrap_or_else(|| general::solve(position, model, budget))
}
