//! A player's settings, whose meaning is the page's business.

use serde_json::{Map, Value};

use super::{Reply, Request};
use crate::app::base::{Code, Result, internal, limits};
use crate::app::context::App;
use crate::store::PlayerId;

pub(super) fn read(app: &App, request: &Request) -> Result<Reply> {
    let player = request.player()?;
    Reply::json(app.transact(move |desk| Ok(desk.store.settings(player)?))?)
}

pub(super) fn change(app: &App, request: &Request) -> Result<Reply> {
    Reply::json(store(app, request.player()?, request.json()?)?)
}

/// Gives all the settings as they then are.
pub(super) fn store(app: &App, player: PlayerId, changes: Map<String, Value>) -> Result<Map<String, Value>> {
    app.transact(move |desk| {
        let mut settings = desk.store.settings(player)?;
        settings.extend(changes);
        settings.retain(|_, value| !value.is_null());
        if serde_json::to_vec(&settings).map_err(internal)?.len() > limits::SETTINGS_BYTES {
            let kib = limits::SETTINGS_BYTES / 1024;
            return Err(Code::TooLarge.because(format!("Settings can take {kib} KiB at most.")));
        }
        desk.store.set_settings(player, &settings)?;
        Ok(settings)
    })
}
