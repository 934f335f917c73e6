//! Finds the game that an entry of a file is meant for.

use std::num::NonZeroUsize;

use lru::LruCache;
use serde_json::{Map, Value};

use super::{FormatError, ReadAs};
use crate::rules::Game;

/// Enough for a batch that goes round every game and its usual house rules.
const REMEMBERED: NonZeroUsize = NonZeroUsize::new(512).unwrap();

/// How a record names its game.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct Naming {
    pub(super) name: Option<String>,
    pub(super) definition: Value,
    pub(super) rules: Map<String, Value>,
}

/// What the caller said about the game, and the games met lately, since building one costs more than a deal.
pub(super) struct Games {
    pub(super) given: Option<Game>,
    /// These come after an entry's own house rules, and so prevail.
    pub(super) house_rules: Vec<(String, String)>,
    /// How boards are meant, where the caller has said.
    pub(super) read_as: Vec<ReadAs>,
    recent: LruCache<Naming, Game>,
    /// A definition may be as large as a record, so only the latest is kept.
    last_defined: Option<(Naming, Game)>,
}

impl Default for Games {
    fn default() -> Self {
        Self {
            given: None,
            house_rules: Vec::new(),
            read_as: Vec::new(),
            recent: LruCache::new(REMEMBERED),
            last_defined: None,
        }
    }
}

impl Games {
    pub(super) fn given(game: &Game) -> Self {
        Self { given: Some(game.clone()), ..Self::default() }
    }

    pub(super) fn resolve(&mut self, naming: Naming) -> Result<Game, FormatError> {
        let defined = self.last_defined.as_ref().filter(|(known, _)| *known == naming).map(|(_, game)| game);
        if let Some(game) = defined.or_else(|| self.recent.get(&naming)) {
            return Ok(game.clone());
        }
        let game = self.adjust(&self.named(&naming)?.with_choices(&naming.rules)?)?;
        if naming.definition.is_null() {
            self.recent.put(naming, game.clone());
        } else {
            self.last_defined = Some((naming, game.clone()));
        }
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
