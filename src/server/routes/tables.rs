//! Playing at a table.

use axum::extract::State;
use axum::http::Method;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Route;
use crate::server::access::{Access, Caller};
use crate::server::error::{Code, Failure, Result, bad_request};
use crate::server::extract::{Json, Path};
use crate::server::tables::{Action, Table};
use crate::server::view::{Clock, Snapshot, TableView};
use crate::server::{App, compute, limits};
use crate::store::PlayerId;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(Access::Player, Method::GET, "/tables/{table}", look),
        Route::new(Access::Player, Method::POST, "/tables/{table}", act),
        Route::new(Access::Player, Method::POST, "/tables/{table}/presence", attend),
    ]
}

async fn look(
    State(app): State<App>,
    Caller(player): Caller,
    Path(name): Path<String>,
) -> Result<Json<TableView>> {
    view(&app, player, name).await.map(Json)
}

async fn view(app: &App, player: PlayerId, name: String) -> Result<TableView> {
    let snapshot =
        app.at_table(player, name, |table| table.attend(true).and_then(|()| table.snapshot())).await?;
    compute(|| snapshot.into_view()).await
}

#[derive(Deserialize, TS)]
pub(crate) struct Turn {
    /// That of the last view received.
    seq: u32,
    /// New for each action, and the same when one is sent again.
    id: String,
    action: Action,
}

async fn act(
    State(app): State<App>,
    Caller(player): Caller,
    Path(name): Path<String>,
    Json(turn): Json<Turn>,
) -> Result<Json<TableView>> {
    if turn.id.len() > limits::REQUEST_ID_BYTES {
        return Err(bad_request(format!(
            "An action's id can have {} bytes at most.",
            limits::REQUEST_ID_BYTES
        )));
    }
    match app.at_table(player, name.clone(), |table| take_turn(table, turn)).await {
        Ok(snapshot) => compute(|| Json(snapshot.into_view())).await,
        Err(failure @ Failure { code: Code::Stale | Code::Refused, .. }) => {
            Err(Failure { table: view(&app, player, name).await.ok().map(Box::new), ..failure })
        }
        Err(failure) => Err(failure),
    }
}

fn take_turn(table: &mut Table<'_>, turn: Turn) -> Result<Snapshot> {
    let placement = table.placement();
    match placement.seq.checked_sub(turn.seq) {
        Some(0) => table.act(turn.action, turn.id),
        Some(1) if placement.request == turn.id => table.snapshot(),
        _ => Err(Code::Stale.because("The game has moved on, perhaps in another tab.")),
    }
}

#[derive(Deserialize)]
struct Presence {
    here: bool,
}

#[derive(Serialize, TS)]
pub(crate) struct Pulse {
    seq: u32,
    clock: Clock,
}

async fn attend(
    State(app): State<App>,
    Caller(player): Caller,
    Path(name): Path<String>,
    Json(presence): Json<Presence>,
) -> Result<Json<Pulse>> {
    app.at_table(player, name, move |table| {
        table.attend(presence.here)?;
        Ok(Json(Pulse { seq: table.placement().seq, clock: table.snapshot()?.into_clock() }))
    })
    .await
}
