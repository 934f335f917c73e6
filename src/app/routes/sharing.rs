//! A game as links and small files for another copy to open.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Reply, Request};
use crate::app::base::{Result, internal};
use crate::app::context::App;
use crate::app::history::readable_log;
use crate::formats::Record;
use crate::store::Log;

/// One record in two forms. It holds the rules, the cards and the moves, and nothing about the player.
#[derive(Serialize, TS)]
struct Share {
    link: String,
    file: String,
}

#[derive(Serialize, TS)]
pub(crate) struct Shares {
    deal: Share,
    position: Share,
    game: Share,
}

#[derive(Deserialize)]
struct Moment {
    /// A frame of the replay. Without one, the game is taken as it stands on its table.
    step: Option<usize>,
}

pub(super) fn shares(app: &App, request: &Request) -> Result<Reply> {
    let (player, id, Moment { step }) = (request.player()?, request.play()?, request.query()?);
    let log = app.transact(move |desk| readable_log(desk, player, id))?;
    Reply::json(Shares::of(&log, step)?)
}

impl Shares {
    fn of(log: &Log, step: Option<usize>) -> Result<Self> {
        let play = log.replay()?;
        let line = if step.is_some() { play.counted_line() } else { play.line().collect() };
        let deal = &log.transcript.dealt;
        let after = |moves: usize| Record {
            moves: line.iter().take(moves).map(|timed| timed.played).collect(),
            ..deal.clone()
        };
        let position = after(step.unwrap_or(line.len())).position().map_err(internal)?;
        Ok(Self {
            deal: Share::of(deal)?,
            position: Share::of(&Record::at(&position))?,
            game: Share::of(&after(line.len()))?,
        })
    }
}

impl Share {
    fn of(record: &Record) -> Result<Self> {
        Ok(Self { link: record.to_link(), file: serde_json::to_string(record).map_err(internal)? + "\n" })
    }
}
