//! What the solver can be asked to make the best of, and what it answers.

use std::fmt;
use std::str::FromStr;

use crate::rules::Move;
use crate::solver::outcome::{Limit, Verdict};

/// What makes one line better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// A win in fewer moves, counted as a record counts them.
    Shortest,
    /// A better untimed score: among wins if the position can be won, and otherwise wherever the player gives up.
    Score,
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Shortest => "shortest",
            Self::Score => "score",
        })
    }
}

/// Text that names no [`Objective`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an aim: write shortest or score")]
pub struct ParseObjectiveError(String);

impl FromStr for Objective {
    type Err = ParseObjectiveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |objective: &Self| text.trim().eq_ignore_ascii_case(&objective.to_string());
        [Self::Shortest, Self::Score]
            .into_iter()
            .find(is_named)
            .ok_or_else(|| ParseObjectiveError(text.into()))
    }
}

/// The best line that was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Optimum {
    /// Whether the position can be won. If it can, the line wins.
    pub verdict: Verdict,
    /// The moves, which the rules have replayed. With [`Objective::Shortest`] and no win there are none.
    pub line: Vec<Move>,
    /// The untimed score after them.
    pub score: i64,
    /// Whether a complete search has shown that no line is better.
    pub proven: bool,
    /// How many positions were examined.
    pub nodes: u64,
    /// The limit that ended the search, if one did.
    pub halted_by: Option<Limit>,
}
