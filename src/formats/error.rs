//! What can be wrong with a file.

use std::{fmt, io};

use super::{MAX_BYTES, MAX_MOVES, ReadAs};
use crate::rules::{Move, Refusal, RuleError, SetupError};

/// Why something cannot be read, replayed or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The text does not follow its format.
    #[error("{0}")]
    Malformed(String),
    /// The bytes are not text in an encoding that can be told for certain.
    #[error("this is not UTF-8 or UTF-16 text: save it as UTF-8")]
    Encoding,
    /// The bytes are not text at all.
    #[error(
        "this is a picture, or some other file that is not text: only cards that are written out can be read"
    )]
    NotText,
    /// It passes [`MAX_BYTES`].
    #[error("this is too large: the limit for a record, board or rule file is {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// It passes [`MAX_MOVES`].
    #[error("{0} moves are too many: the limit for a record is {MAX_MOVES}")]
    TooManyMoves(usize),
    /// A link does not hold a whole record.
    #[error("this link is damaged or cut short: copy the whole of it again")]
    BrokenLink,
    /// The game or a house rule is unknown, or cannot work.
    #[error(transparent)]
    Rules(#[from] RuleError),
    /// The piles are not a position of the game.
    #[error(transparent)]
    Position(#[from] SetupError),
    /// The text can be read in more ways than one. [`Reader::reading_as`](super::Reader::reading_as) chooses.
    #[error("{}", ReadAs::doubt(.choices))]
    #[non_exhaustive]
    Ambiguous {
        /// The ways. A single one is a reading that play could not lead to.
        choices: Vec<ReadAs>,
    },
    /// The piles hold `??`, and so are no one position. [`Record::guess`](super::Record::guess) fills them.
    #[error("this needs every card, but the table has unknown ones (??)")]
    UnknownCards,
    /// A move is illegal.
    #[error("move {number} ({played}) is illegal: {reason}")]
    #[non_exhaustive]
    Illegal {
        /// Its place among the moves, from 1.
        number: usize,
        /// The move.
        played: Move,
        /// What the rules say.
        reason: Refusal,
    },
    /// Another program's format has no way to say it.
    #[error("{format} cannot hold {what}")]
    #[non_exhaustive]
    Inexpressible {
        /// The format.
        format: &'static str,
        /// What it lacks.
        what: String,
    },
    /// The source of the bytes failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl FormatError {
    pub(super) fn malformed(cause: impl ToString) -> Self {
        Self::Malformed(cause.to_string())
    }

    pub(super) const fn illegal(index: usize, played: Move, reason: Refusal) -> Self {
        Self::Illegal { number: index + 1, played, reason }
    }

    pub(super) fn inexpressible(format: &'static str, what: impl Into<String>) -> Self {
        Self::Inexpressible { format, what: what.into() }
    }
}

pub(super) const fn check_length(moves: usize) -> Result<(), FormatError> {
    if moves > MAX_MOVES { Err(FormatError::TooManyMoves(moves)) } else { Ok(()) }
}

/// One entry of a file that could not be read. The entries after it still can.
#[derive(Debug)]
#[non_exhaustive]
pub struct BadInput {
    /// The record's `id`, if that much could be made out.
    pub id: Option<String>,
    /// The line where it begins, from 1, unless it is the whole file.
    pub line: Option<u64>,
    /// What is wrong.
    pub cause: FormatError,
}

impl From<FormatError> for BadInput {
    fn from(cause: FormatError) -> Self {
        Self { id: None, line: None, cause }
    }
}

impl fmt::Display for BadInput {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        self.cause.fmt(formatter)
    }
}

impl std::error::Error for BadInput {}
