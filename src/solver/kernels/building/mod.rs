//! The building family: a general kernel for every rule file, and specialists that are asked before it.

mod florentine;
pub(super) mod general;
mod klondike;
mod open;
mod spider;
mod thieves;
mod yukon;

pub(crate) use self::spider::way_to_an_unseen_card;
use crate::rules::building::Model;
use crate::rules::{Move, Position};
use crate::solver::search::{Answer, Budget};

/// A kernel that is fast on some rules and positions, and declines the rest with `None`.
pub(super) type Specialised = fn(&Position, &mut Budget) -> Option<Answer<Vec<Move>>>;

/// Asked in order.
const SPECIALISTS: &[Specialised] =
    &[klondike::solve, florentine::solve, open::solve, spider::solve, yukon::solve, thieves::solve];

pub(super) fn solve(position: &Position, model: &Model, budget: &mut Budget) -> Answer<Vec<Move>> {
    let specialised = SPECIALISTS.iter().find_map(|kernel| kernel(position, budget));
    specialised.unwrap_or_else(|| general::solve(position, model, budget))
}
