//! Plans on the plain engine, by rules of thumb and the solver's hindsight, for games that no family packs.

mod evaluator;
mod groups;
pub(super) mod hindsight;
pub(super) mod routes;
