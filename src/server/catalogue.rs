//! The games that a player can be dealt.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};
use ts_rs::TS;

use super::error::{Code, Result, bad_request};
use super::own_games::OwnGames;
use crate::rules::Game;
use crate::store::PlayerId;

/// House rules by name.
#[derive(Default, Deserialize, TS)]
#[ts(rename = "HouseRuleChoices")]
pub(super) struct Choices(#[ts(type = "Record<string, string | number>")] pub(super) Map<String, Value>);

/// The built-in games, and for the host their own too.
pub(super) struct Catalogue {
    pub(super) own: OwnGames,
}

impl Catalogue {
    pub(super) fn new(data_folder: &Path) -> Self {
        Self { own: OwnGames::new(data_folder.join("games")) }
    }

    /// In the order of the home page. The disk is not read until the built-in games run out.
    pub(super) fn games(&self, player: PlayerId) -> impl Iterator<Item = Game> {
        let own = (player == PlayerId::HOST).then_some(&self.own);
        Game::builtins().chain(own.into_iter().flat_map(|own| own.contents().games().collect::<Vec<_>>()))
    }

    /// Only a game's own name finds it, so that it has one table.
    pub(super) fn game(&self, player: PlayerId, name: &str) -> Result<Game> {
        let game = self.games(player).find(|game| game.name() == name);
        game.ok_or_else(|| Code::NotFound.because(format!("There is no game called {name}.")))
    }

    pub(super) fn variant(&self, player: PlayerId, name: &str, choices: &Choices) -> Result<Game> {
        self.game(player, name)?.with_choices(&choices.0).map_err(bad_request)
    }

    /// The game of a table's next deal: its rule file as it is today, under the house rules given or else
    /// those on the table. A game that has no file here goes on as it was.
    pub(super) fn next_game(
        &self,
        player: PlayerId,
        name: &str,
        on_table: &Game,
        choices: Option<Choices>,
    ) -> Result<Game> {
        let file =
            self.game(player, name).or_else(|_| Game::from_definition(on_table.definition().clone().into()));
        let file = file.map_err(bad_request)?;
        match choices {
            Some(choices) => file.with_choices(&choices.0).map_err(bad_request),
            None => Ok(file.with_choices(&on_table.choices()).unwrap_or(file)),
        }
    }
}
