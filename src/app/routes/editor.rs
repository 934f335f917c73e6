//! Inventing games: drafts of rules, how often they can be won, and the host's folder of them.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::{Reply, Request};
use crate::app::base::{Result, bad_request};
use crate::app::catalogue::{BrokenFile, Choices, GameSheet};
use crate::app::context::App;
use crate::app::jobs::{Counts, Task};
use crate::cards::DealNumber;
use crate::formats::{Record, Start};
use crate::rules::Game;

/// A rule file as JSON.
#[derive(Serialize, Deserialize, TS)]
pub(crate) struct Definition(#[ts(type = "Record<string, any>")] Map<String, Value>);

impl Definition {
    fn game(self) -> Result<Game> {
        Game::from_definition(self.0.into()).map_err(bad_request)
    }
}

pub(super) fn draft(app: &App, request: &Request) -> Result<Reply> {
    let game =
        app.catalogue(request.player()?)?.game_with(request.param("game"), &Choices(request.query()?))?;
    Reply::json(Definition(game.spelt_out()))
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Preview {
    Game {
        sheet: Box<GameSheet>,
        /// The text of its rule file.
        file: String,
    },
    Mistake {
        /// Such as "tableau.piles" or "deal.0". It is empty if no one key is at fault.
        key: String,
        cause: String,
    },
}

pub(super) fn preview(_: &App, request: &Request) -> Result<Reply> {
    let Definition(definition) = request.json()?;
    Reply::json(match Game::from_definition(definition.into()) {
        Ok(game) => Preview::Game { sheet: Box::new(sheet_of(&game)), file: game.to_toml() },
        Err(error) => Preview::Mistake { key: error.key().into(), cause: error.cause().into() },
    })
}

fn sheet_of(own: &Game) -> GameSheet {
    GameSheet::of(own.name().into(), own)
}

#[derive(Deserialize)]
struct Question {
    definition: Definition,
    #[serde(default)]
    so_far: Counts,
}

pub(super) fn estimate(_: &App, request: &Request) -> Result<Reply> {
    let Question { definition, so_far } = request.json()?;
    let first = Record::new(definition.game()?, Start::Deal(DealNumber::FIRST));
    Reply::answer_of(Task::Estimate(first, so_far).for_player(request.player()?))
}

#[derive(Serialize, TS)]
pub(crate) struct OwnFolder {
    path: String,
    /// The names of the games in it.
    games: Vec<String>,
    broken: Vec<BrokenFile>,
}

pub(super) fn folder(app: &App, _: &Request) -> Result<Reply> {
    let contents = app.own_games.contents();
    Reply::json(OwnFolder {
        path: app.own_games.place(),
        games: contents.games().map(|game| game.name().into()).collect(),
        broken: contents.broken.clone(),
    })
}

pub(super) fn add(app: &App, request: &Request) -> Result<Reply> {
    let game = request.json::<Definition>()?.game()?;
    app.own_games.add(&game)?;
    Reply::json(sheet_of(&game))
}

/// The name stays, whatever the new title, and so do the game's table and statistics.
pub(super) fn update(app: &App, request: &Request) -> Result<Reply> {
    let mut definition: Definition = request.json()?;
    definition.0.insert("name".into(), request.param("game").into());
    let game = definition.game()?;
    app.own_games.update(&game)?;
    Reply::json(sheet_of(&game))
}

pub(super) fn remove(app: &App, request: &Request) -> Result<Reply> {
    app.own_games.remove(request.param("game"))?;
    folder(app, request)
}
