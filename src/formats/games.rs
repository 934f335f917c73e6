//! Finds the game that an entry of a file is meant for.

use std::collections::VecDeque;

use serde_json::{Map, Value};

use super::FormatError;
use crate::rules::Game;

/// Enough for a batch that goes round every game and its usual house rules.
const REMEMBERED: usize = 64;

/// How a record names its game.
#[derive(Default, PartialEq)]
pub(super) struct Naming {
    pub(super) name: Option<String>,
    pub(super) definition: Value,
    pub(super) rules: Map<String, Value>,
}

/// What the caller said about the game, and the games met lately, since building one costs more than a deal.
#[derive(Default)]
pub(super) struct Games {
    pub(super) given: Option<Game>,
    /// These come after an entry's own house rules, and so prevail.
    pub(super) house_rules: Vec<(String, String)>,
    recent: VecDeque<(Naming, Game)>,
}

impl Games {
    pub(super) fn resolve(&mut self, naming: Naming) -> Result<Game, FormatError> {
        if let Some((_, game)) = self.recent.iter().find(|(known, _)| *known == naming) {
            return Ok(game.clone());
        }
        let game = self.adjust(&self.named(&naming)?.with_choices(&naming.rules)?)?;
        // A definition may be as large as a record, so only the latest is kept.
        if !naming.definition.is_null() {
            self.recent.retain(|(known, _)| known.definition.is_null());
        }
        self.recent.truncate(REMEMBERED - 1);
        self.recent.push_front((naming, game.clone()));
        Ok(game)
    }

    fn named(&self, naming: &Naming) -> Result<Game, FormatError> {
        if !naming.definition.is_null() {
            return Ok(Game::from_definition(naming.definition.clone())?);
        }
        match (&naming.name, &self.given) {
            (Some(name), None) => Ok(Game::builtin(name)?),
            (None, None) => Err(FormatError::malformed("the record does not name its \"game\"")),
            (None, Some(given)) => Ok(given.clone()),
            (Some(name), Some(given)) => {
                let is_given = name == given.name() || Game::builtin(name)?.name() == given.name();
                let cause = || format!("this is a record of {name}, but {} was asked for", given.name());
                is_given.then(|| given.clone()).ok_or_else(|| FormatError::malformed(cause()))
            }
        }
    }

    /// A game with the caller's house rules.
    pub(super) fn adjust(&self, game: &Game) -> Result<Game, FormatError> {
        Ok(game.with_rules(self.house_rules.clone())?)
    }
}
