//! What a newcomer to one of the main games is offered. `guides/README.md` describes the files.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use crate::app::base::{Code, Result, internal};
use crate::cards::DealNumber;
use crate::rules::{Game, Move};

#[derive(rust_embed::Embed)]
#[folder = "guides/"]
struct Files;

static GUIDES: LazyLock<HashMap<String, Guide>> = LazyLock::new(|| {
    let read = |file: &str| {
        let name = file.strip_suffix(".toml")?.to_owned();
        let guide = toml::from_str(&String::from_utf8_lossy(&Files::get(file)?.data));
        Some((name, guide.unwrap_or_else(|cause| panic!("guides/{file}: {cause}"))))
    };
    Files::iter().filter_map(|file| read(&file)).collect()
});

#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(crate) struct Guide {
    /// Easiest first. Empty if the game has no main choice.
    #[serde(default)]
    pub(crate) levels: Vec<Level>,
    /// The guided deal, which is played at the first level.
    deal: String,
    steps: Vec<Step>,
    /// What is said after the last step.
    parting: String,
    #[serde(skip_serializing)]
    #[ts(skip)]
    strategy: Vec<Maxim>,
}

/// A line of strategy.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Maxim {
    says: String,
    /// For each house rule that it depends on, the values under which it holds.
    #[serde(default)]
    when: HashMap<String, Vec<String>>,
}

impl Maxim {
    fn holds_in(&self, game: &Game) -> bool {
        let mut in_force = game.house_rules().iter();
        in_force.all(|rule| self.when.get(&rule.name).is_none_or(|values| values.contains(&rule.value)))
    }
}

/// One answer to a game's main choice, such as how many cards to draw.
#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(crate) struct Level {
    pub(crate) name: String,
    pub(crate) label: String,
    about: String,
    /// Empty at the usual level.
    #[serde(default)]
    #[ts(type = "Record<string, string | number>")]
    pub(crate) rules: Map<String, Value>,
}

#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "GuidedStep")]
struct Step {
    #[serde(rename = "move")]
    #[ts(type = "string")]
    played: Move,
    says: String,
}

impl Guide {
    pub(crate) fn of(game: &Game) -> Option<&'static Self> {
        GUIDES.get(game.name()).filter(|_| game.is_main())
    }

    /// The lines that hold under the house rules in force.
    pub(crate) fn strategy(game: &Game) -> Vec<&'static str> {
        let maxims = Self::of(game).into_iter().flat_map(|guide| &guide.strategy);
        maxims.filter(|maxim| maxim.holds_in(game)).map(|maxim| maxim.says.as_str()).collect()
    }

    /// The guided deal of a game, and the rules that it is played under.
    pub(crate) fn deal(game: &Game) -> Result<(Game, DealNumber)> {
        let guide = Self::of(game).ok_or_else(|| Code::NotFound.because("This game has no guided deal."))?;
        let usual = Game::builtin(game.name()).map_err(internal)?;
        let easiest = guide.levels.first().map_or(Ok(usual.clone()), |level| level.applied_to(&usual))?;
        Ok((easiest, guide.deal.parse().map_err(internal)?))
    }

    /// How many of a line's first moves are the guide's.
    pub(crate) fn steps_taken(&self, line: impl Iterator<Item = Move>) -> usize {
        self.steps.iter().zip(line).take_while(|(step, played)| step.played == *played).count()
    }
}

impl Level {
    pub(crate) fn all_of(game: &Game) -> &'static [Self] {
        Guide::of(game).map_or(&[], |guide| &guide.levels)
    }

    /// The level whose house rules are just those in force.
    pub(crate) fn of(game: &Game) -> Option<&'static Self> {
        Self::all_of(game).iter().find(|level| level.rules == game.choices())
    }

    pub(crate) fn is_usual(&self) -> bool {
        self.rules.is_empty()
    }

    pub(crate) fn applied_to(&self, usual: &Game) -> Result<Game> {
        usual.with_choices(&self.rules).map_err(internal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::{Limits, Verdict, solve};

    #[test]
    fn each_main_game_has_a_guide_whose_moves_keep_the_win_and_whose_levels_are_known_again() {
        for game in Game::builtins().filter(Game::is_main) {
            let (guide, name) = (Guide::of(&game).unwrap(), game.name());
            let (easiest, deal) = Guide::deal(&game).unwrap();
            let mut position = easiest.deal(deal);
            for step in &guide.steps {
                assert!(position.legal_moves().contains(&step.played), "{name}: {}", step.played);
                position.play(step.played).unwrap();
            }
            assert_eq!(solve(&position, Limits::default()).verdict, Verdict::Winnable, "{name}");
            assert!(guide.levels.is_empty() || guide.levels.iter().any(Level::is_usual), "{name}");
            for level in &guide.levels {
                assert_eq!(Level::of(&level.applied_to(&game).unwrap()).unwrap().name, level.name);
            }
        }
    }

    #[test]
    fn strategy_depends_only_on_rules_that_are_offered_and_is_a_few_lines_under_each() {
        for game in Game::builtins().filter(Game::is_main) {
            for (name, values) in Guide::of(&game).unwrap().strategy.iter().flat_map(|maxim| &maxim.when) {
                let rule = game.house_rules().iter().find(|rule| rule.name == *name).unwrap();
                assert!(values.iter().all(|value| rule.values.contains(value)), "{}: {name}", game.name());
            }
            for rule in game.house_rules() {
                for changed in rule.values.iter().flat_map(|value| game.with_rules([(&rule.name, value)])) {
                    let lines = Guide::strategy(&changed).len();
                    assert!((1..=6).contains(&lines), "{} has {lines} by {}", game.name(), rule.name);
                }
            }
        }
    }
}
