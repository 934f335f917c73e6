//! Taking a history out as records, and bringing one in.

use std::iter;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::belongings::{self, Belongings};
use super::{Reply, Request};
use crate::app::base::{Result, bad_request, internal};
use crate::app::context::App;
use crate::app::history::{Archived, Arrival, Reception, readable_log};
use crate::formats;
use crate::store::{PlayId, PlayerId};

/// Small enough that a player's move never waits long behind one.
const GAMES_A_TRANSACTION: usize = 100;
const ERRORS_LISTED: usize = 20;

pub(super) fn record(app: &App, request: &Request) -> Result<Reply> {
    let (player, id) = (request.player()?, request.play()?);
    let log = app.transact(move |desk| readable_log(desk, player, id))?;
    let record = serde_json::to_vec(&Archived::of(&log)?).map_err(internal)?;
    Reply::file(format!("patience-{id}.json"), "application/json", record)
}

#[derive(Deserialize)]
struct Scope {
    /// Whether to add what is no record.
    #[serde(default)]
    everything: bool,
}

pub(super) fn export(app: &App, request: &Request) -> Result<Reply> {
    let (app, player, mut after) = (app.clone(), request.player()?, PlayId(0));
    let first = request.query::<Scope>()?.everything.then(|| belongings::export(&app, player));
    let records = iter::from_fn(move || next_lines(&app, player, &mut after).transpose());
    let chunks = Box::new(first.into_iter().chain(records));
    Ok(Reply::File { name: "patience-games.jsonl".into(), kind: "application/x-ndjson", chunks })
}

/// The games that follow `last` as lines of text. It moves on to the last of them.
fn next_lines(app: &App, player: PlayerId, last: &mut PlayId) -> Result<Option<Vec<u8>>> {
    let after = *last;
    let logs = app.transact(move |desk| {
        let plays = desk.store.plays_after(player, after, GAMES_A_TRANSACTION as u32)?;
        plays.into_iter().map(|id| Ok((id, desk.store.log(id)?))).collect::<Result<Vec<_>>>()
    })?;
    let mut lines = Vec::new();
    for (id, log) in &logs {
        serde_json::to_writer(&mut lines, &Archived::of(log)?).map_err(internal)?;
        lines.push(b'\n');
        *last = *id;
    }
    Ok((!logs.is_empty()).then_some(lines))
}

#[derive(Default, Serialize, TS)]
pub(crate) struct Imported {
    /// Games that were new, or had gone further than their copy here.
    added: usize,
    /// How many of those were of the second kind.
    updated: usize,
    /// Games that were here already.
    skipped: usize,
    /// Entries that could not be read.
    failed: usize,
    /// What was wrong with the first of those.
    errors: Vec<String>,
    /// Set if the file had nothing in it.
    warning: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    belongings: Option<Belongings>,
}

impl Imported {
    fn fail(&mut self, error: String) {
        self.failed += 1;
        self.errors.push(error);
        self.errors.truncate(ERRORS_LISTED);
    }
}

pub(super) fn import(app: &App, request: &Request) -> Result<Reply> {
    let (player, file, mut random) = (request.player()?, &request.body[..], app.random());
    let mut entries = formats::read(file, None).entries().enumerate().peekable();
    let mut report = Imported::default();
    report.belongings = belongings::import(app, player, file, |error| report.fail(error))?;
    report.warning =
        (entries.peek().is_none() && report.belongings.is_none()).then_some("The file holds no games.");
    while entries.peek().is_some() {
        let mut arrivals = Vec::new();
        for (index, entry) in entries.by_ref().take(GAMES_A_TRANSACTION) {
            let arrival = entry.map_err(|bad| bad_request(bad.cause)).and_then(|mut entry| {
                let played = entry.take("played").map_err(bad_request)?;
                Arrival::check(player, entry.record, played, app.platform.now(), &mut random)
            });
            match arrival {
                Ok(arrival) => arrivals.push(arrival),
                Err(failure) => report.fail(format!("record {}: {}", index + 1, failure.error)),
            }
        }
        let stored = app.transact(move |desk| {
            arrivals.iter().map(|arrival| arrival.store(desk)).collect::<Result<Vec<_>>>()
        });
        for reception in stored? {
            match reception {
                Reception::Added => report.added += 1,
                Reception::Updated => (report.added, report.updated) = (report.added + 1, report.updated + 1),
                Reception::Skipped => report.skipped += 1,
            }
        }
    }
    Reply::json(report)
}
