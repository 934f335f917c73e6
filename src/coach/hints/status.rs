//! What the coach says of a game: how it stands, and what to play.

use serde::Serialize;

use super::TurningPoint;
use crate::rules::Move;
use crate::solver::Best;

/// Whether a game can be won, with every card known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Prospect {
    /// It still can.
    Winnable,
    /// It could, until a move was played.
    NoLongerWinnable,
    /// It was lost from the start.
    NeverWinnable,
    /// It cannot now, and whether it ever could is undecided.
    Unwinnable,
    /// The solver could not tell.
    Unknown,
}

impl Prospect {
    pub(super) fn of(point: TurningPoint, moves_played: usize) -> Self {
        match (point.last_winnable, point.first_lost) {
            (Some(winnable), _) if winnable == moves_played => Self::Winnable,
            (_, None) => Self::Unknown,
            (_, Some(0)) => Self::NeverWinnable,
            (Some(_), Some(_)) => Self::NoLongerWinnable,
            (None, Some(_)) => Self::Unwinnable,
        }
    }
}

/// The fewest piles that a folding game such as Accordion can still come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS), ts(rename = "FewestPiles"))]
#[non_exhaustive]
pub struct Par {
    /// Some line leaves this many.
    pub piles: usize,
    /// Whether no line leaves fewer.
    pub proven: bool,
}

impl From<&Best> for Par {
    fn from(best: &Best) -> Self {
        Self { piles: best.piles, proven: best.proven }
    }
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Status {
    /// Whether it can be won.
    pub prospect: Prospect,
    /// How many moves lead to the latest position that is known to be winnable.
    pub last_winnable: Option<usize>,
    /// The number, from 1, of the move that is proven to have lost the game.
    pub lost_at: Option<usize>,
    /// Only in a folding game.
    pub par: Option<Par>,
}

/// A move to play next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    pub advised: Move,
    /// What it achieves, such as "turns up a card". The wording may change.
    pub purpose: String,
    /// Where it leads.
    pub aim: Aim,
    /// A more tempting move, which is proven to lose.
    pub passed_over: Option<Move>,
}

/// Where following hints leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Aim {
    /// To a win.
    Win,
    /// To the fewest piles found, in a folding game with no known win.
    Par,
    /// No win is known: the quickest way to turn up or clear another card.
    Progress,
    /// To the best score found, in a game that is played for one and cannot be won.
    Score,
}
