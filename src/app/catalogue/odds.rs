//! What the atlas found for each built-in game under its usual rules. `atlas/publish.py` writes the file.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::rules::Game;

/// Each is a share of all deals, from 0 to 1.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
pub(crate) struct Odds {
    /// Proven winnable with every card known.
    winnable: f64,
    /// Left undecided by the solver.
    unknown: f64,
    /// Won by the adviser, which does not peek.
    fair: f64,
    /// Won by random play.
    random: f64,
    kind: Kind,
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

static BY_GAME: LazyLock<HashMap<String, Odds>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../atlas/odds.json")).expect("a test reads the built-in odds")
});

impl Odds {
    pub(crate) fn of(game: &Game) -> Option<Self> {
        BY_GAME.get(game.name()).copied().filter(|_| game.is_builtin())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_main_game_has_odds() {
        let missing: Vec<Game> =
            Game::builtins().filter(|game| game.is_main() && Odds::of(game).is_none()).collect();
        assert_eq!(missing.iter().map(Game::name).collect::<Vec<_>>(), [""; 0]);
        let clock = Odds::of(&Game::builtin("clock").unwrap()).unwrap();
        assert!((clock.winnable - 1.0 / 13.0).abs() < 0.003 && matches!(clock.kind, Kind::Luck));
    }
}
