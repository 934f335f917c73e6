//! Describes a board to a network. No feature names a suit.

mod common;
pub(super) mod endless;
pub(super) mod limited;
mod potential;
mod run_through;
