//! What an export of everything has besides its records: the settings, and the host's own games and challenges.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::carried::Carried;
use super::{household, settings};
use crate::app::base::{Code, Result, bad_request, internal};
use crate::app::context::App;
use crate::formats;
use crate::rules::Game;
use crate::store::PlayerId;

#[derive(Serialize, Deserialize)]
struct Line {
    belonging: Belonging,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Belonging {
    Settings(Map<String, Value>),
    /// A rule file as JSON.
    Game(Map<String, Value>),
    Challenge(Carried),
}

/// One on each line.
pub(super) fn export(app: &App, player: PlayerId) -> Result<Vec<u8>> {
    let settings = app.transact(move |desk| Ok(desk.store.settings(player)?))?;
    let mut all = Vec::from_iter((!settings.is_empty()).then_some(Belonging::Settings(settings)));
    if player.device() == PlayerId::HOST {
        all.extend(app.own_games.contents().games().map(|game| Belonging::Game(game.definition().clone())));
        all.extend(Carried::all(app)?.into_iter().map(Belonging::Challenge));
    }
    let mut lines = Vec::new();
    for belonging in all {
        serde_json::to_writer(&mut lines, &Line { belonging }).map_err(internal)?;
        lines.push(b'\n');
    }
    Ok(lines)
}

/// What an import found of these.
#[derive(Default, Serialize, TS)]
pub(crate) struct Belongings {
    /// Own games that were not here already.
    new_games: usize,
    new_challenges: usize,
    settings: bool,
}

/// Takes in a file's belongings, if it has any. `note` hears what is wrong with each that cannot be read.
pub(super) fn import(
    app: &App,
    player: PlayerId,
    file: &[u8],
    mut note: impl FnMut(String),
) -> Result<Option<Belongings>> {
    let mut found = None;
    for (line, json) in formats::belongings(file) {
        match found.get_or_insert_with(Belongings::default).take(app, player, &json) {
            Err(failure) if failure.code != Code::NotSaved => note(format!("line {line}: {}", failure.error)),
            taken => taken?,
        }
    }
    Ok(found)
}

impl Belongings {
    fn take(&mut self, app: &App, player: PlayerId, json: &[u8]) -> Result<()> {
        match serde_json::from_slice::<Line>(json).map_err(bad_request)?.belonging {
            Belonging::Settings(mut changes) => {
                // Whoever takes in another's history keeps their own name.
                changes.remove(household::NAME);
                settings::store(app, player, changes)?;
                self.settings = true;
            }
            Belonging::Game(definition) => {
                let game = Game::from_definition(definition.into()).map_err(bad_request)?;
                let before = app.own_games.contents().games().count();
                // It keeps its name where it can, since its history goes by that.
                app.own_games.add(&game).or_else(|_| app.own_games.adopt(&game).map(drop))?;
                self.new_games += app.own_games.contents().games().count().saturating_sub(before);
            }
            Belonging::Challenge(carried) => self.new_challenges += usize::from(carried.take_in(app)?),
        }
        Ok(())
    }
}
