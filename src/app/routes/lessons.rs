//! What a played game has to teach: its review, its par, and each move beside the best.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{Reply, Request};
use crate::app::base::{Result, internal};
use crate::app::context::App;
use crate::app::history::readable_log;
use crate::app::jobs::Task;
use crate::formats::Record;
use crate::rules::Move;
use crate::store::{Log, Owner, PlayId};
use crate::table::{DealPar, Scale};

fn log_of(app: &App, request: &Request) -> Result<(PlayId, Log)> {
    let (player, id) = (request.player()?, request.play()?);
    Ok((id, app.transact(move |desk| readable_log(desk, player, id))?))
}

/// The game's start with the moves that count.
fn counted_record(log: Log) -> Result<Record> {
    let moves = log.replay()?.counted_line().iter().map(|timed| timed.played).collect();
    Ok(Record { moves, ..log.transcript.dealt })
}

/// What makes a puzzle of a review's slip.
#[derive(Deserialize)]
struct Slip {
    earlier: Vec<Move>,
    played: Move,
    better: Move,
    blame: String,
}

#[derive(Deserialize)]
struct Slips {
    slip: Option<Slip>,
    taken_back: Vec<Slip>,
}

pub(super) fn review(app: &App, request: &Request) -> Result<Reply> {
    let (app, player, (id, log)) = (app.clone(), request.player()?, log_of(app, request)?);
    Reply::after(Task::Review(log.transcript).for_player(player), move |review: Result<Value>| {
        let review = review?;
        let Slips { slip, taken_back } = Slips::deserialize(&review).map_err(internal)?;
        let mut avoidable =
            slip.into_iter().chain(taken_back).filter(|slip| slip.blame == "could-have-known");
        app.transact(move |desk| {
            if desk.store.owner_of(id)? == Some(Owner::Player(player)) {
                avoidable.try_for_each(|slip| {
                    desk.store.add_puzzle(id, &slip.earlier, slip.played, slip.better)
                })?;
            }
            Ok(())
        })?;
        Reply::json(review)
    })
}

pub(super) fn costs(app: &App, request: &Request) -> Result<Reply> {
    Reply::answer_of(Task::Costs(counted_record(log_of(app, request)?.1)?).for_player(request.player()?))
}

#[derive(Serialize, TS)]
pub(crate) struct ParReply {
    par: DealPar,
    /// The game's own moves or untimed score. Null for moves that have not won.
    own: Option<i64>,
    /// "112 moves; par 98".
    against: String,
}

pub(super) fn par(app: &App, request: &Request) -> Result<Reply> {
    let (id, log) = log_of(app, request)?;
    let (app, dealt, record) = (app.clone(), log.transcript.dealt.clone(), counted_record(log)?);
    let (stored, end) =
        (app.transact(move |desk| Ok(desk.store.deal_par(id)?))?, record.position().map_err(internal)?);
    let keep = move |found: Result<DealPar>| {
        let par = app.transact(move |desk| Ok(desk.store.keep_deal_par(id, found?)?))?;
        let own = par.own(&end, record.moves.len());
        Reply::json(ParReply { against: par.against(own, Scale::of(&record.game)), par, own })
    };
    match stored {
        Some(par) => keep(Ok(par)),
        None => Reply::after(Task::DealPar(dealt).for_player(request.player()?), keep),
    }
}

#[derive(Deserialize)]
struct WhichMove {
    /// From 1.
    number: usize,
}

pub(super) fn compare(app: &App, request: &Request) -> Result<Reply> {
    let (record, WhichMove { number }) = (counted_record(log_of(app, request)?.1)?, request.query()?);
    Reply::answer_of(Task::Compare(record, number).for_player(request.player()?))
}
