//! What a game comes to, for statistics and standings.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::rules::{Family, Game, folding};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PlayOutcome {
    /// Dealt, and no more.
    Untouched,
    Open,
    Won,
    Lost,
    /// Over and not won, in a game that is played for its result.
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub(crate) struct Summary {
    pub(crate) outcome: PlayOutcome,
    pub(crate) score: i64,
    pub(crate) moves: u32,
    pub(crate) elapsed_ms: i64,
    /// Restarts count too, since they also take moves back.
    pub(crate) undos: u32,
    pub(crate) hints: u32,
    /// In a game that is played for its number of piles, the cards still in the stock. Each counts as a pile.
    pub(crate) undealt: u32,
}

impl Summary {
    /// Whether the game was won, or played to its end for the score.
    pub(crate) fn is_result(&self) -> bool {
        matches!(self.outcome, PlayOutcome::Won | PlayOutcome::Ended)
    }

    /// Whether it is a result of the whole pack.
    pub(crate) fn is_complete(&self) -> bool {
        self.is_result() && self.undealt == 0
    }

    /// Whether it had no undo, restart or hint.
    pub(crate) const fn is_unaided(&self) -> bool {
        self.undos == 0 && self.hints == 0
    }

    /// Orders attempts at one deal: wins, then other results, each by score.
    pub(crate) fn worth(&self, scale: Scale) -> (bool, bool, i64) {
        (self.outcome == PlayOutcome::Won, self.is_result(), scale.merit(self.score))
    }
}

/// How a game's scores are read and compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scale {
    Points,
    CardsLeft,
    PilesLeft,
    /// The number of piles is a result in itself: such a game is never lost.
    FinalPiles,
}

impl Scale {
    pub(crate) fn of(game: &Game) -> Self {
        match &game.rules().family {
            Family::Folding(rules) if rules.result == folding::Outcome::Piles => Self::FinalPiles,
            Family::Folding(_) => Self::PilesLeft,
            _ if game.lower_is_better() => Self::CardsLeft,
            _ => Self::Points,
        }
    }

    pub(crate) fn lower_is_better(self) -> bool {
        self != Self::Points
    }

    /// The score, signed so that more is always better.
    pub(crate) fn merit(self, score: i64) -> i64 {
        if self.lower_is_better() { -score } else { score }
    }

    /// What the score counts.
    pub(crate) fn unit(self) -> &'static str {
        match self {
            Self::Points => "points",
            Self::CardsLeft => "cards left",
            Self::PilesLeft | Self::FinalPiles => "piles",
        }
    }

    pub(crate) fn describe(self, score: i64) -> String {
        let plural = if score.abs() == 1 { "" } else { "s" };
        match self {
            Self::Points => format!("{score} point{plural}"),
            Self::CardsLeft if score < 0 => format!("{} card{plural} to spare", -score),
            Self::CardsLeft => format!("{score} card{plural} left"),
            Self::PilesLeft | Self::FinalPiles => format!("{score} pile{plural}"),
        }
    }
}
