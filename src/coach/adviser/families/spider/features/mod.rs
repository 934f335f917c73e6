//! What the network is told of a board. A *stack* is cards in sequence, whatever their suits.

mod column;
mod kinds;
mod whole;

pub(super) use self::column::{Outline, describe_column};
#[cfg(test)]
pub(super) use self::kinds::{ROWS, STAGES};
pub(super) use self::whole::{describe_whole, gates};
