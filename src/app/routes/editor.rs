//! Inventing games: drafts of rules, how often they can be won, and the host's folder of them.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::tables::at_table;
use super::{Reply, Request};
use crate::app::base::unicode::nfc;
use crate::app::base::{Result, bad_request};
use crate::app::catalogue::{BrokenFile, Choices, GameSheet};
use crate::app::context::App;
use crate::app::jobs::{Counts, Task};
use crate::app::solo;
use crate::cards::DealNumber;
use crate::formats::{Record, Start};
use crate::rules::{Game, rule_file_schema};

/// A rule file as JSON.
#[derive(Serialize, Deserialize, TS)]
pub(crate) struct Definition(#[ts(type = "Record<string, any>")] Map<String, Value>);

impl Definition {
    /// A game's name follows from its title, and must not depend on how a keyboard writes accents.
    fn composed(mut self) -> Value {
        if let Some(Value::String(title)) = self.0.get_mut("title") {
            *title = nfc(title);
        }
        self.0.into()
    }

    fn game(self) -> Result<Game> {
        Game::from_definition(self.composed()).map_err(bad_request)
    }
}

pub(super) fn schema(_: &App, _: &Request) -> Result<Reply> {
    Ok(Reply::Json(rule_file_schema().into()))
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
    Reply::json(match Game::from_definition(request.json::<Definition>()?.composed()) {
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
    app.own_games.check_title(&game)?;
    app.own_games.add(&game)?;
    saved(app, request, game)
}

/// The name stays, whatever the new title, and so do the game's table and statistics.
pub(super) fn update(app: &App, request: &Request) -> Result<Reply> {
    let mut definition: Definition = request.json()?;
    definition.0.insert("name".into(), request.param("game").into());
    let game = definition.game()?;
    app.own_games.check_title(&game)?;
    app.own_games.update(&game)?;
    saved(app, request, game)
}

/// The game's table may hold its earlier rules, or those of a deleted game of its name.
fn saved(app: &App, request: &Request, game: Game) -> Result<Reply> {
    let (player, name, sheet) = (request.player()?, game.name().to_owned(), sheet_of(&game));
    if app.transact(move |desk| Ok(desk.store.placement(player, &name)?))?.is_some() {
        at_table(app, player, &game.key(), move |table, _| solo::deal_saved(table, &game))?;
    }
    Reply::json(sheet)
}

pub(super) fn remove(app: &App, request: &Request) -> Result<Reply> {
    app.own_games.remove(request.param("game"))?;
    folder(app, request)
}
