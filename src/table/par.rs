//! A deal's par: the best that the solver did with it, in moves or in score.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::summary::Scale;
use crate::rules::{Position, count};
use crate::solver::{Objective, Optimum, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Measure {
    Moves,
    Score,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct DealPar {
    /// The score in a game that is played for one, and wherever no win was found.
    pub(crate) measure: Measure,
    /// The moves, or the untimed score.
    pub(crate) value: i64,
    pub(crate) lower_is_better: bool,
    /// Whether it is that of a win.
    pub(crate) wins: bool,
    /// Whether no play does better.
    pub(crate) proven: bool,
    /// "par 98", "par 219 points".
    pub(crate) words: String,
}

impl DealPar {
    pub(crate) fn of(objective: Objective, best: &Optimum, scale: Scale) -> Self {
        let (measure, value, lower_is_better, words) = match objective {
            Objective::Shortest => {
                (Measure::Moves, best.line.len() as i64, true, best.line.len().to_string())
            }
            Objective::Score => {
                (Measure::Score, best.score, scale.lower_is_better(), scale.describe(best.score))
            }
        };
        let (wins, proven) = (best.verdict == Verdict::Winnable, best.proven);
        Self { measure, value, lower_is_better, wins, proven, words: format!("par {words}") }
    }

    /// What a game that came here in so many moves has to set beside this. Moves count only in a win.
    pub(crate) fn own(&self, end: &Position, moves: usize) -> Option<i64> {
        match self.measure {
            Measure::Moves => end.is_won().then_some(moves as i64),
            Measure::Score => Some(end.score()),
        }
    }

    /// "112 moves; par 98".
    pub(crate) fn against(&self, own: Option<i64>, scale: Scale) -> String {
        match (self.measure, own) {
            (Measure::Moves, Some(own)) => format!("{}; {}", count(own as usize, "move"), self.words),
            (Measure::Score, Some(own)) => format!("{}; {}", scale.describe(own), self.words),
            (_, None) => format!("par is a win in {}", count(self.value as usize, "move")),
        }
    }
}
