//! The games on offer, and their rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Reply, Request};
use crate::app::base::{Result, bad_request};
use crate::app::catalogue::{AtlasRow, GameSheet, Level, Odds, RulesInForce, Sample, Style};
use crate::app::context::App;
use crate::rules::Game;
use crate::store::Timestamp;

const SAMPLES_A_REPLY: usize = 64;

#[derive(Serialize, TS)]
pub(crate) struct GameEntry {
    name: String,
    title: String,
    about: String,
    aliases: Vec<String>,
    /// The names that it has under certain house rules.
    forms: Vec<NamedForm>,
    /// The answers to its main choice, easiest first, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    levels: Option<Vec<Level>>,
    shelf: Shelf,
    style: Style,
    packs: usize,
    /// When the player was last dealt it, if they have played it.
    dealt_at: Option<Timestamp>,
    /// The player has begun a game of it and not finished.
    in_play: bool,
    /// Null if the atlas has not surveyed it.
    odds: Option<Odds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    sample: Option<Sample>,
}

#[derive(Serialize, TS)]
struct NamedForm {
    title: &'static str,
    rules: RulesInForce,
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
    let (catalogue, in_play, played) = app.with_catalogue(player, move |desk, catalogue| {
        Ok((catalogue, desk.store.tables_in_play(player)?, desk.store.tables_played_at(player)?))
    })?;
    let forms: Vec<_> = Game::named_forms().map(|(title, form)| (form.key(), title, form)).collect();
    let entry = |key: String, game: Game| GameEntry {
        name: catalogue.name_of(&game),
        title: game.title().into(),
        about: game.about().into(),
        aliases: game.aliases().into(),
        forms: forms
            .iter()
            .filter(|(parent, ..)| *parent == key)
            .map(|(_, title, form)| NamedForm { title, rules: RulesInForce::of(form) })
            .collect(),
        levels: Some(Level::all_of(&game).to_vec()).filter(|levels| !levels.is_empty()),
        style: Style::of(&game),
        packs: game.rules().pack.decks,
        dealt_at: played.get(&key).copied(),
        shelf: match (game.is_main(), game.is_builtin()) {
            (true, _) => Shelf::Front,
            (_, true) => Shelf::More,
            _ => Shelf::Own,
        },
        in_play: in_play.contains(&key),
        odds: Odds::usual(&game),
        sample: samples.then(|| Sample::of(&game)),
    };
    Reply::json(catalogue.games().map(|game| entry(game.key(), game)).collect::<Vec<_>>())
}

pub(super) fn atlas(app: &App, request: &Request) -> Result<Reply> {
    Reply::json(AtlasRow::all(&app.catalogue(request.player()?)?))
}

#[derive(Deserialize)]
struct Pictured {
    /// Names, with commas between them.
    games: String,
}

/// A game that is not there is left out.
pub(super) fn samples(app: &App, request: &Request) -> Result<Reply> {
    let (catalogue, Pictured { games }) = (app.catalogue(request.player()?)?, request.query()?);
    if games.split(',').count() > SAMPLES_A_REPLY {
        return Err(bad_request(format!("Ask for {SAMPLES_A_REPLY} games at most.")));
    }
    let sample = |name| Some((name, Sample::of(&catalogue.game(name).ok()?)));
    Reply::json(games.split(',').filter_map(sample).collect::<BTreeMap<_, _>>())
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
