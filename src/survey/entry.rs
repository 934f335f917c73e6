//! One line of a results file: a record of a deal, with what came of it and all it takes to repeat that.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::totals::Fate;
use super::{DealRange, Limits};
use crate::cards::DealNumber;
use crate::rules::{Game, Settings};
use crate::solver::Verdict;

/// What is surveyed. Lines may be counted together only if they agree on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Subject {
    pub(super) game: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    definition: Option<Map<String, Value>>,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    rules: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) player: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    move_limit: Option<NonZeroUsize>,
}

impl Subject {
    pub(super) fn new(game: &Game, player: Option<String>, move_limit: Option<NonZeroUsize>) -> Self {
        let definition = (!game.is_builtin()).then(|| game.definition().clone());
        Self { game: game.name().to_owned(), definition, rules: game.choices(), player, move_limit }
    }

    /// The game with its house rules, and the player if there is one.
    pub(super) fn describe(&self) -> String {
        let player = self.player.as_ref().map_or(String::new(), |player| format!(", played by {player}"));
        let limit = self.move_limit.map_or(String::new(), |moves| format!(" up to move {moves}"));
        format!("{}{}{player}{limit}", self.game, self.house_rules())
    }

    /// Each after a space.
    pub(super) fn house_rules(&self) -> String {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        self.rules.iter().map(|(name, value)| format!(" {name}={}", text(value))).collect()
    }

    /// With the house rules among these settings named even where they are the defaults.
    pub(super) fn stating(&self, settings: &Settings) -> Self {
        let (mut subject, game) = (self.clone(), self.game());
        let is_offered = |name: &str| game.iter().flat_map(Game::house_rules).any(|rule| rule.name == name);
        subject.rules.extend(
            settings.values().filter(|(name, _)| is_offered(name)).map(|(name, value)| (name.into(), value)),
        );
        subject
    }

    pub(super) fn apart_from(&self, settings: &Settings) -> Self {
        let mut subject = self.clone();
        subject.rules.retain(|name, _| settings.names().all(|swept| swept != name));
        subject
    }

    fn is_played_like(&self, other: &Self) -> bool {
        (&self.player, self.move_limit) == (&other.player, other.move_limit)
    }

    fn game(&self) -> Option<Game> {
        let usual = match &self.definition {
            Some(definition) => Game::from_definition(definition.clone().into()),
            None => Game::builtin(&self.game),
        };
        usual.and_then(|game| game.with_choices(&self.rules)).ok()
    }
}

/// One subject, in each of the ways that it has been written. A rule file's title and wording may have changed.
pub(super) struct Spellings(Vec<Subject>);

impl Spellings {
    pub(super) fn of(subject: Subject) -> Self {
        Self(vec![subject])
    }

    /// Refuses other rules, or another player.
    pub(super) fn check(&mut self, other: Subject) -> anyhow::Result<()> {
        if !self.0.contains(&other) {
            let first = &self.0[0];
            let plays_alike =
                first.game().zip(other.game()).is_some_and(|(ours, theirs)| ours.rules() == theirs.rules());
            if !plays_alike || !first.is_played_like(&other) {
                let (ours, theirs) = (first.describe(), other.describe());
                anyhow::ensure!(ours == theirs, "mixed rules: this is {theirs}, but the survey is of {ours}");
                anyhow::bail!("mixed rules: this is {theirs} from another rule file");
            }
            self.0.push(other);
        }
        Ok(())
    }

    /// Refuses a line that cannot be of another value of the same sweep.
    pub(super) fn check_sibling(&self, settings: &Settings, other: &Entry) -> anyhow::Result<()> {
        let describe = |subject: &Subject, settings: &Settings| {
            let names = settings.names().collect::<Vec<_>>().join(" and ");
            let sweep = if names.is_empty() { "no sweep".into() } else { format!("a sweep of {names}") };
            format!("{} with {sweep}", subject.apart_from(settings).describe())
        };
        let first = &self.0[0];
        anyhow::ensure!(
            first.game == other.subject.game
                && first.is_played_like(&other.subject)
                && settings.names().eq(other.sweep.names()),
            "mixed rules: this is {}, but the survey is of {}",
            describe(&other.subject, &other.sweep),
            describe(first, settings),
        );
        Ok(())
    }

    pub(super) fn into_first(mut self) -> Subject {
        self.0.swap_remove(0)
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

    /// The score of a game that was played to its end.
    pub(super) const fn score(&self) -> Option<i64> {
        if let Self::Played { score, out_of_time: None, .. } = *self { Some(score) } else { None }
    }

    /// The limits that left the deal undecided, if they did.
    pub(super) fn too_low(&self) -> Option<&Limits> {
        match self {
            Self::Solved { limits, .. } | Self::Played { out_of_time: Some(limits), .. } => {
                Some(limits).filter(|_| self.fate() == Fate::Unknown)
            }
            Self::Played { .. } => None,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Entry<S = Subject> {
    #[serde(flatten)]
    pub(super) subject: S,
    #[serde(default, skip_serializing_if = "Settings::is_empty")]
    pub(super) sweep: Settings,
    pub(super) deal: DealNumber,
    #[serde(flatten)]
    pub(super) result: DealResult,
    /// The whole range, before sharding, so that a merge can tell when a first or last shard is missing.
    pub(super) survey: DealRange,
    /// The key `version` is the record format's.
    pub(super) program_version: String,
}
