//! The ways to print a line of moves.

use anyhow::Result;
use clap::ValueEnum;

use crate::formats::{AutomaticMoves, write_standard};
use crate::rules::{Move, Position};

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Notation {
    /// FreeCell's standard notation with every move, as `fc-solve -m -snx` prints it
    Standard,
    /// The same without the moves that Windows FreeCell makes by itself
    StandardShort,
}

impl Notation {
    pub(super) fn write(self, start: &Position, moves: &[Move]) -> Result<String> {
        let automatic = match self {
            Self::Standard => AutomaticMoves::Listed,
            Self::StandardShort => AutomaticMoves::Omitted,
        };
        Ok(write_standard(start, moves, automatic)?)
    }
}
