//! Playing at a table.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Reply, Request};
use crate::app::base::{Code, Failure, Result};
use crate::app::catalogue::GameSheet;
use crate::app::context::App;
use crate::app::matches::{Seating, seat_named};
use crate::app::solo::Solo;
use crate::app::tables::{Clock, Policy, Table, TableView};
use crate::store::PlayerId;

/// A transaction at the player's table of this name.
pub(super) fn at_table<T: Send + 'static>(
    app: &App,
    player: PlayerId,
    name: &str,
    work: impl FnOnce(&mut Table<'_>, &mut dyn Policy) -> Result<T> + Send + 'static,
) -> Result<T> {
    let name = name.to_owned();
    let player = if seat_named(&name).is_some() { player.device() } else { player };
    app.with_catalogue(player, move |desk, catalogue| {
        let policy: &mut dyn Policy = match seat_named(&name) {
            Some(seat) => &mut Seating::find(desk, player, seat)?,
            None => &mut Solo { catalogue: &catalogue, player, game: &name },
        };
        work(&mut Table::open(desk, &catalogue, player, &name, policy)?, policy)
    })
}

pub(super) fn look(app: &App, request: &Request) -> Result<Reply> {
    Reply::json(view(app, request)?)
}

#[derive(Deserialize)]
struct Looking {
    /// The player is not at the table, so its clock does not start.
    #[serde(default)]
    glance: bool,
}

fn view(app: &App, request: &Request) -> Result<TableView> {
    let Looking { glance } = request.query()?;
    let snapshot = at_table(app, request.player()?, request.param("table"), move |table, policy| {
        if !glance {
            table.attend(true)?;
        }
        table.snapshot(policy)
    });
    snapshot.map(TableView::from)
}

pub(super) fn act(app: &App, request: &Request) -> Result<Reply> {
    let turn = request.json()?;
    match at_table(app, request.player()?, request.param("table"), |table, policy| {
        table.take_turn(policy, turn)
    }) {
        Ok(snapshot) => Reply::json(TableView::from(snapshot)),
        Err(failure @ Failure { code: Code::Stale | Code::Refused, .. }) => {
            let table = view(app, request).ok().and_then(|view| serde_json::to_value(view).ok());
            Err(Failure { table: table.map(Box::new), ..failure })
        }
        Err(failure) => Err(failure),
    }
}

/// The rules that the game on the table was dealt under, whatever has become of their file.
pub(super) fn rules(app: &App, request: &Request) -> Result<Reply> {
    let (name, game) = at_table(app, request.player()?, request.param("table"), |table, _| {
        let game = table.sitting()?.play.game().clone();
        Ok((table.catalogue.name_of(&game), game))
    })?;
    Reply::json(GameSheet::of(name, &game))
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

pub(super) fn attend(app: &App, request: &Request) -> Result<Reply> {
    let Presence { here } = request.json()?;
    let snapshot = at_table(app, request.player()?, request.param("table"), move |table, policy| {
        table.attend(here)?;
        table.snapshot(policy)
    })?;
    Reply::json(Pulse { seq: snapshot.seq, clock: snapshot.clock })
}
