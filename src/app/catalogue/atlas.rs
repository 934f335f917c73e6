//! What the atlas found for the built-in games. `atlas/publish.py` writes the file.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::Catalogue;
use crate::rules::Game;

/// Shares are of all deals, from 0 to 1.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
pub(crate) struct Odds {
    /// Proven winnable with every card known.
    winnable: f64,
    /// Left undecided by the solver.
    unknown: f64,
    /// Won by the best player surveyed that does not peek. The best possible play wins at least this.
    fair: f64,
    /// Won by random play.
    random: f64,
    /// What that player wins beyond random play. Skill is worth at least this.
    skill: f64,
    kind: Kind,
    /// How many the solver was given.
    deals: u64,
}

/// What decides a game. docs/researchers/atlas.md gives the bounds.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "GameKind")]
enum Kind {
    Luck,
    Skill,
    Puzzle,
}

/// A game under one set of house rules.
#[derive(Clone, Serialize, Deserialize, TS)]
pub(crate) struct AtlasRow {
    game: String,
    /// Empty under the usual rules.
    #[ts(type = "Record<string, string | number>")]
    rules: Map<String, Value>,
    /// Each of those, as in "Cards drawn: 1".
    #[serde(default)]
    rules_in_words: Vec<String>,
    odds: Odds,
    /// No player wins more than this share beyond random play.
    most_skill: f64,
    /// No card is hidden, so the adviser follows the solver and is not surveyed.
    open: bool,
    /// The solver's limit for each deal.
    nodes: u64,
    solver: SurveyCount,
    adviser: Option<SurveyCount>,
    greedy: Option<SurveyCount>,
    random: SurveyCount,
    published: Vec<PublishedFigure>,
}

/// One player's deals, with the 95% interval of its share.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
struct SurveyCount {
    deals: u64,
    won: u64,
    undecided: u64,
    low: f64,
    high: f64,
}

/// The percent winnable by somebody else's count, with its digits as they gave them.
#[derive(Clone, Serialize, Deserialize, TS)]
struct PublishedFigure {
    percent: String,
    margin: String,
    source: String,
    /// How their rules were not ours, if they were not.
    differs: Option<String>,
}

static ROWS: LazyLock<Vec<AtlasRow>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../atlas/odds.json")).expect("a test reads the built-in odds")
});

impl AtlasRow {
    pub(crate) fn all(catalogue: &Catalogue) -> Vec<Self> {
        let named = |row: &Self| {
            let game = row.surveyed()?;
            let chosen = game.house_rules().iter().filter(|rule| row.rules.contains_key(&rule.name));
            let rules_in_words = chosen.map(|rule| format!("{}: {}", rule.label, rule.value)).collect();
            Some(Self { game: catalogue.name_of(&game), rules_in_words, ..row.clone() })
        };
        ROWS.iter().filter_map(named).collect()
    }

    fn surveyed(&self) -> Option<Game> {
        Game::builtin_named(&self.game)?.with_choices(&self.rules).ok()
    }

    fn of(game: &Game) -> impl Iterator<Item = &'static Self> {
        ROWS.iter().filter(|row| row.game == game.name() && game.is_builtin())
    }

    /// Under any rules.
    pub(crate) fn exists_for(game: &Game) -> bool {
        Self::of(game).next().is_some()
    }
}

impl Odds {
    /// Under the game's usual rules.
    pub(crate) fn usual(game: &Game) -> Option<Self> {
        AtlasRow::of(game).find(|row| row.rules.is_empty()).map(|row| row.odds)
    }

    /// Under just the house rules in force.
    pub(crate) fn of(game: &Game) -> Option<Self> {
        AtlasRow::of(game).find(|row| row.rules == game.choices()).map(|row| row.odds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::DealNumber;

    #[test]
    fn every_game_has_odds() {
        let missing: Vec<Game> = Game::builtins().filter(|game| Odds::usual(game).is_none()).collect();
        assert_eq!(missing.iter().map(Game::name).collect::<Vec<_>>(), [""; 0]);
        let clock = Odds::usual(&Game::builtin("clock").unwrap()).unwrap();
        assert!((clock.winnable - 1.0 / 13.0).abs() < 0.003 && matches!(clock.kind, Kind::Luck));
    }

    #[test]
    fn each_row_is_found_by_its_rules_and_is_open_only_if_nothing_is_hidden() {
        for row in ROWS.iter() {
            let game = row.surveyed().unwrap();
            assert_eq!(game.choices(), row.rules, "{}", row.game);
            let hides = game.deal(DealNumber::FIRST).piles().cards().any(|laid| !laid.seen);
            assert_eq!(row.open, !(hides || game.reshuffles()), "{}", row.game);
        }
    }

    #[test]
    fn rules_that_were_not_surveyed_have_no_odds() {
        let under = |rule| Odds::of(&Game::builtin("klondike").unwrap().with_rules([rule]).unwrap());
        assert!(under(("draw", "1")).unwrap().winnable > under(("draw", "3")).unwrap().winnable);
        assert!(under(("runs", "whole")).is_none());
    }
}
