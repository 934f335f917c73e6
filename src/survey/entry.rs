//! One line of a results file: a record of a deal, with what came of it and all it takes to repeat that.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::totals::Fate;
use super::{DealRange, Limits};
use crate::cards::DealNumber;
use crate::rules::Game;
use crate::solver::Verdict;

/// What is surveyed. Lines may be counted together only if they agree on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Subject {
    pub(crate) game: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    definition: Option<Map<String, Value>>,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    rules: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) player: Option<String>,
}

impl Subject {
    pub(super) fn new(game: &Game, player: Option<String>) -> Self {
        let definition = (!game.is_builtin()).then(|| game.definition().clone());
        Self { game: game.name().to_owned(), definition, rules: game.choices(), player }
    }

    /// The game with its house rules, and the player if there is one.
    pub(crate) fn describe(&self) -> String {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let rules: String =
            self.rules.iter().map(|(name, value)| format!(" {name}={}", text(value))).collect();
        let player = self.player.as_ref().map_or(String::new(), |player| format!(", played by {player}"));
        format!("{}{rules}{player}", self.game)
    }

    pub(super) fn check_same(&self, other: &Self) -> anyhow::Result<()> {
        let (ours, theirs) = (self.describe(), other.describe());
        anyhow::ensure!(ours == theirs, "mixed rules: this is {theirs}, but the survey is of {ours}");
        anyhow::ensure!(self == other, "mixed rules: this is {theirs} from another rule file");
        Ok(())
    }
}

/// What came of a deal. The solver gives a verdict, and a player wins or not.
#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "a line has a \"verdict\" and \"limits\", or \"won\"")]
pub(super) enum DealResult {
    Solved {
        verdict: Verdict,
        #[serde(skip_serializing_if = "Option::is_none")]
        best: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        best_proven: Option<bool>,
        nodes: u64,
        cpu_ms: f64,
        limits: Limits,
    },
    Played {
        won: bool,
        score: i64,
        turns: usize,
        /// The limits, if one of our players ran out of time under them.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        out_of_time: Option<Limits>,
    },
}

impl DealResult {
    pub(super) const fn fate(&self) -> Fate {
        match self {
            Self::Solved { verdict: Verdict::Winnable, .. } | Self::Played { won: true, .. } => Fate::Won,
            Self::Solved { verdict: Verdict::Unknown, .. } | Self::Played { out_of_time: Some(_), .. } => {
                Fate::Unknown
            }
            _ => Fate::Lost,
        }
    }

    /// Whether it was found under these very limits.
    pub(super) fn repeats(&self, earlier: Option<&Limits>) -> bool {
        matches!(self, Self::Solved { limits, .. } | Self::Played { out_of_time: Some(limits), .. } if Some(limits) == earlier)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Entry<S = Subject> {
    #[serde(flatten)]
    pub(super) subject: S,
    pub(super) deal: DealNumber,
    #[serde(flatten)]
    pub(super) result: DealResult,
    /// The whole range, before sharding, so that a merge can tell when a first or last shard is missing.
    pub(super) survey: DealRange,
    /// The key `version` is the record format's.
    pub(super) program_version: String,
}
