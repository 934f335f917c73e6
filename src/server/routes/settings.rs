//! A player's settings, whose meaning is the page's business.

use axum::extract::State;
use axum::http::Method;
use serde_json::{Map, Value};

use super::Route;
use crate::server::access::{Access, Caller};
use crate::server::error::{Code, Result, internal};
use crate::server::extract::Json;
use crate::server::{App, limits};

type Settings = Map<String, Value>;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(Access::Player, Method::GET, "/settings", read),
        Route::new(Access::Player, Method::PATCH, "/settings", change),
    ]
}

async fn read(State(app): State<App>, Caller(player): Caller) -> Result<Json<Settings>> {
    app.transact(move |desk| Ok(Json(desk.store.settings(player)?))).await
}

async fn change(
    State(app): State<App>,
    Caller(player): Caller,
    Json(changes): Json<Settings>,
) -> Result<Json<Settings>> {
    app.transact(move |desk| {
        let mut settings = desk.store.settings(player)?;
        settings.extend(changes);
        settings.retain(|_, value| !value.is_null());
        if serde_json::to_vec(&settings).map_err(internal)?.len() > limits::SETTINGS_BYTES {
            let kib = limits::SETTINGS_BYTES / 1024;
            return Err(Code::TooLarge.because(format!("Settings can take {kib} KiB at most.")));
        }
        desk.store.set_settings(player, &settings)?;
        Ok(Json(settings))
    })
    .await
}
