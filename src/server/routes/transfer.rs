//! Taking a history out as records, and bringing one in.

use std::collections::HashMap;
use std::io;

use axum::body::Body;
use axum::extract::State;
use axum::http::Method;
use axum::response::Response;
use futures_util::{TryStreamExt, stream};
use serde::{Deserialize, Serialize};
use tokio::runtime::Handle;
use ts_rs::TS;

use super::{Route, download};
use crate::formats;
use crate::server::access::{Access, Caller};
use crate::server::archive::{Archived, Arrival, Circumstances};
use crate::server::error::{Result, bad_request, internal};
use crate::server::extract::{Bytes, Json, Path};
use crate::server::{App, compute, limits, now};
use crate::store::{PlayId, PlayerId};

/// Small enough that a player's move never waits long behind one.
const GAMES_A_TRANSACTION: usize = 100;
const ERRORS_LISTED: usize = 20;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(Access::Player, Method::GET, "/plays/{play}/record", record),
        Route::new(Access::Player, Method::GET, "/export", export),
        Route::new(Access::Host, Method::POST, "/import", import).taking(limits::IMPORT_BYTES),
    ]
}

async fn record(State(app): State<App>, Caller(player): Caller, Path(id): Path<PlayId>) -> Result<Response> {
    let log = app.transact(move |desk| desk.readable_log(player, id)).await?;
    let record = compute(move || Archived::of(id, &log)).await??;
    Ok(download(&format!("patience-{id}.json"), "application/json", Json(record)))
}

/// A failure breaks the download off, so that a part is never taken for the whole.
async fn export(State(app): State<App>, Caller(player): Caller) -> Response {
    let batches = stream::try_unfold(PlayId(0), move |after| next_lines(app.clone(), player, after));
    let body = Body::from_stream(batches.map_err(|failure| io::Error::other(failure.error)));
    download("patience-games.jsonl", "application/x-ndjson", body)
}

/// The next games as lines of text, and the last one's number.
async fn next_lines(app: App, player: PlayerId, after: PlayId) -> Result<Option<(Vec<u8>, PlayId)>> {
    let logs = app.transact(move |desk| {
        let plays = desk.store.plays_after(player, after, GAMES_A_TRANSACTION as u32)?;
        plays.into_iter().map(|id| Ok((id, desk.store.log(id)?))).collect::<Result<Vec<_>>>()
    });
    let logs = logs.await?;
    compute(move || {
        let mut lines = Vec::new();
        for (id, log) in &logs {
            serde_json::to_writer(&mut lines, &Archived::of(*id, log)?).map_err(internal)?;
            lines.push(b'\n');
        }
        Ok(logs.last().map(|&(last, _)| (lines, last)))
    })
    .await?
}

#[derive(Default, Serialize, TS)]
pub(crate) struct Imported {
    added: usize,
    /// Games that were here already.
    skipped: usize,
    /// Entries that could not be read.
    failed: usize,
    /// What was wrong with the first of those.
    errors: Vec<String>,
}

async fn import(
    State(app): State<App>,
    Caller(player): Caller,
    Bytes(file): Bytes,
) -> Result<Json<Imported>> {
    compute(move || bring_in(&app, player, &file).map(Json)).await?
}

fn bring_in(app: &App, player: PlayerId, file: &[u8]) -> Result<Imported> {
    let circumstances = circumstances_by_id(file);
    let mut entries = formats::read(file, None).enumerate().peekable();
    let mut report = Imported::default();
    while entries.peek().is_some() {
        let mut arrivals = Vec::new();
        for (index, entry) in entries.by_ref().take(GAMES_A_TRANSACTION) {
            let arrival = entry.map_err(|bad| bad_request(bad.cause)).and_then(|record| {
                let played = record.id.as_ref().and_then(|id| circumstances.get(id)).cloned();
                Arrival::check(player, record, played, now())
            });
            match arrival {
                Ok(arrival) => arrivals.push(arrival),
                Err(failure) => {
                    report.failed += 1;
                    report.errors.push(format!("record {}: {}", index + 1, failure.error));
                    report.errors.truncate(ERRORS_LISTED);
                }
            }
        }
        let stored = app.transact(move |desk| {
            arrivals.iter().map(|arrival| arrival.store(desk)).collect::<Result<Vec<_>>>()
        });
        for is_new in Handle::current().block_on(stored)? {
            *if is_new { &mut report.added } else { &mut report.skipped } += 1;
        }
    }
    Ok(report)
}

/// What an export wrote beside each record, which the reader of records passes over.
fn circumstances_by_id(file: &[u8]) -> HashMap<String, Circumstances> {
    #[derive(Deserialize)]
    struct Line {
        id: String,
        played: Circumstances,
    }
    let lines = file.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(file).split(|&byte| byte == b'\n');
    lines
        .filter_map(|line| serde_json::from_slice(line).ok())
        .map(|Line { id, played }| (id, played))
        .collect()
}
