//! Choosing a game by its name and house rules.
//!
//! A name that is not reserved is the user's once they have a file or a stored game of that name. The built-in game
//! then goes by its key, `builtin:NAME`, under which its tables and statistics are always kept.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::own_games::Contents;
use crate::app::base::{Code, Result, bad_request};
use crate::rules::Game;
use crate::rules::reserved::{BUILTIN_PREFIX, is_reserved_name};
use crate::store::PlayerId;

/// House rules by name.
#[derive(Default, Deserialize, TS)]
#[ts(rename = "HouseRuleChoices")]
pub(crate) struct Choices(#[ts(type = "Record<string, string | number>")] pub(crate) Map<String, Value>);

/// A game and the house rules in force.
#[derive(Clone, Serialize, TS)]
pub(crate) struct Variant {
    game: String,
    title: String,
    rules: RulesInForce,
}

/// The value of each of a game's house rules.
#[derive(Clone, Serialize, TS)]
pub(crate) struct RulesInForce(#[ts(type = "Record<string, string>")] Map<String, Value>);

impl RulesInForce {
    pub(crate) fn of(game: &Game) -> Self {
        Self(game.house_rules().iter().map(|rule| (rule.name.clone(), rule.value.as_str().into())).collect())
    }
}

/// The games as one player finds them during one request.
#[derive(Clone)]
pub(crate) struct Catalogue {
    player: PlayerId,
    own: Arc<Contents>,
    /// Those of every game in the database.
    stored_keys: Arc<HashSet<String>>,
}

impl Catalogue {
    pub(crate) const fn new(player: PlayerId, own: Arc<Contents>, stored_keys: Arc<HashSet<String>>) -> Self {
        Self { player, own, stored_keys }
    }

    /// In the order of the home page.
    pub(crate) fn games(&self) -> impl Iterator<Item = Game> {
        Game::builtins().chain(self.own_games())
    }

    fn own_games(&self) -> impl Iterator<Item = Game> {
        self.own.games().filter(|_| self.player.device() == PlayerId::HOST)
    }

    fn is_users(&self, name: &str) -> bool {
        !is_reserved_name(name) && (self.own.file_of(name).is_some() || self.stored_keys.contains(name))
    }

    /// What the routes call a game.
    pub(crate) fn name_of(&self, game: &Game) -> String {
        if self.is_users(game.name()) { game.key() } else { game.name().into() }
    }

    /// The key of what the routes call by this name.
    pub(crate) fn key_of(&self, name: &str) -> String {
        self.builtin(name).map_or_else(|| name.into(), |game| game.key())
    }

    /// No other spelling finds a game, so that it has one table.
    fn builtin(&self, name: &str) -> Option<Game> {
        let name = name.strip_prefix(BUILTIN_PREFIX).or((!self.is_users(name)).then_some(name))?;
        Game::builtin_named(name)
    }

    pub(crate) fn game(&self, name: &str) -> Result<Game> {
        let game = self.builtin(name).or_else(|| self.own_games().find(|game| game.name() == name));
        game.ok_or_else(|| Code::NotFound.because(format!("There is no game called {name}.")))
    }

    pub(crate) fn game_with(&self, name: &str, choices: &Choices) -> Result<Game> {
        self.game(name)?.with_choices(&choices.0).map_err(bad_request)
    }

    /// The game of a table's next deal: its rule file as it is today, under the house rules given or else
    /// those on the table. A game that has no file here goes on as it was.
    pub(crate) fn next_game(&self, on_table: &Game, choices: Option<Choices>) -> Result<Game> {
        let as_it_was = |_| Game::from_definition(on_table.definition().clone().into());
        let file = self.game(&on_table.key()).or_else(as_it_was).map_err(bad_request)?;
        match choices {
            Some(choices) => file.with_choices(&choices.0).map_err(bad_request),
            None => Ok(file.with_choices(&on_table.choices()).unwrap_or(file)),
        }
    }

    pub(crate) fn variant(&self, game: &Game) -> Variant {
        Variant { game: self.name_of(game), title: game.title().into(), rules: RulesInForce::of(game) }
    }
}
