//! The games on offer, and their rules.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Reply, Request};
use crate::app::base::{Result, bad_request};
use crate::app::catalogue::{GameSheet, Odds, Sample};
use crate::app::context::App;
use crate::rules::Game;

#[derive(Serialize, TS)]
pub(crate) struct GameEntry {
    name: String,
    title: String,
    about: String,
    shelf: Shelf,
    /// The player has begun a game of it and not finished.
    in_play: bool,
    /// Only the built-in games have been surveyed.
    odds: Option<Odds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    sample: Option<Sample>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
enum Shelf {
    Front,
    More,
    Own,
}

#[derive(Deserialize)]
struct Wanted {
    #[serde(default)]
    samples: bool,
}

pub(super) fn list(app: &App, request: &Request) -> Result<Reply> {
    let (player, Wanted { samples }) = (request.player()?, request.query()?);
    let (catalogue, in_play) = app
        .with_catalogue(player, move |desk, catalogue| Ok((catalogue, desk.store.tables_in_play(player)?)))?;
    let entry = |game: Game| GameEntry {
        name: catalogue.name_of(&game),
        title: game.title().into(),
        about: game.about().into(),
        shelf: match (game.is_main(), game.is_builtin()) {
            (true, _) => Shelf::Front,
            (_, true) => Shelf::More,
            _ => Shelf::Own,
        },
        in_play: in_play.contains(&game.key()),
        odds: Odds::of(&game),
        sample: samples.then(|| Sample::of(&game)),
    };
    Reply::json(catalogue.games().map(entry).collect::<Vec<_>>())
}

pub(super) fn describe(app: &App, request: &Request) -> Result<Reply> {
    let (player, name) = (request.player()?, request.param("game"));
    let catalogue = app.catalogue(player)?;
    let game = catalogue.game(name).or_else(|unknown| {
        // The host's own game in a guest's match, or one whose file has gone.
        let key = catalogue.key_of(name);
        app.transact(move |desk| desk.store.last_dealt(player, &key)?.ok_or(unknown))
    })?;
    let game = game.with_choices(&request.query()?).map_err(bad_request)?;
    Reply::json(GameSheet::of(catalogue.name_of(&game), &game))
}
