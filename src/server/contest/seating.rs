//! A seat in a match as a table to play at, and what fair play allows there.

use serde::Serialize;
use ts_rs::TS;

use super::{Contest, Phase, no_such_match};
use crate::server::desk::Desk;
use crate::server::error::{Code, Result};
use crate::server::tables::Action;
use crate::store::{Format, MatchId, Origin, Owner, PlayId, PlayerId, Seat, SeatId};

/// The name of a seat's table.
pub(super) fn table_name(seat: SeatId) -> String {
    format!("@{seat}")
}

/// The seat that a table's name stands for. Only its one spelling does, or a seat would have many tables.
pub(in crate::server) fn seat_named(table: &str) -> Option<SeatId> {
    table.strip_prefix('@')?.parse().ok().map(SeatId).filter(|&seat| table_name(seat) == table)
}

pub(in crate::server) struct Seating {
    contest: Contest,
    seat: Seat,
}

/// Where a table stands in its match.
#[derive(Clone, Serialize, TS)]
pub(in crate::server) struct SeatView {
    #[serde(rename = "match")]
    contest: MatchId,
    name: String,
    /// Which of the match's deals this is, from 1.
    round: u32,
    rounds: u32,
    pub(in crate::server) undo: bool,
    /// This deal's result is final.
    pub(in crate::server) closed: bool,
    match_over: bool,
    ends_in_ms: Option<i64>,
}

impl Seating {
    pub(in crate::server) fn find(desk: &Desk, player: PlayerId, seat: SeatId) -> Result<Self> {
        let seat = desk
            .store
            .find_seat(seat)?
            .filter(|seat| seat.player == Some(player))
            .ok_or_else(no_such_match)?;
        Ok(Self { contest: Contest::find(desk, seat.contest)?, seat })
    }

    fn check_live(&self) -> Result<()> {
        match self.contest.phase() {
            Phase::Live => Ok(()),
            Phase::Over => Err(Code::Refused.because("the match is over")),
            Phase::Preparing | Phase::Lobby | Phase::Countdown => {
                Err(Code::Refused.because("the match has not started"))
            }
        }
    }

    /// Shows the seat its next deal, which starts that deal's clock.
    pub(in crate::server) fn deal(&self, desk: &mut Desk) -> Result<PlayId> {
        self.check_live()?;
        let row = &self.contest.row;
        let round = desk.store.deals_begun(self.seat.id)?;
        if round >= row.terms.deals {
            return Err(Code::Refused.because("that was the last deal"));
        }
        let common_start = row.starts_at.filter(|_| round == 0 && row.terms.format == Format::Race);
        let origin = Origin::new(Owner::Seat(self.seat.id), None, common_start.unwrap_or(desk.now));
        let start = self.contest.opening(desk, round)?;
        desk.begin_play(&origin, start)
    }

    pub(in crate::server) fn permit(&self, desk: &mut Desk, play: PlayId, action: &Action) -> Result<()> {
        self.check_live()?;
        let objection = match action {
            Action::Next => return Ok(()),
            Action::Pause | Action::Resume => "a match's clock does not stop",
            Action::Deal { .. } | Action::Daily { .. } => "a match deals its own cards",
            Action::Rewind { .. } | Action::Revisit { .. } => "a match is played without the coach",
            _ if self.is_closed(desk, play)? => "this deal is finished",
            Action::Undo | Action::Redo | Action::Restart if !self.contest.row.terms.undo => {
                "this match is played without undo"
            }
            Action::Undo | Action::Redo | Action::Restart => return Ok(()),
            Action::Move { .. } | Action::Carry { .. } | Action::Finish | Action::GiveUp => return Ok(()),
        };
        Err(Code::Refused.because(objection))
    }

    /// Where undo is allowed, running out of moves is not final until the player gives up.
    fn is_closed(&self, desk: &mut Desk, play: PlayId) -> Result<bool> {
        let play = &desk.sitting(play)?.play;
        let is_final = play.is_given_up() || play.position().is_won() || !self.contest.row.terms.undo;
        Ok(self.contest.row.over || (is_final && play.is_over()))
    }

    pub(in crate::server) fn finish_if_done(&mut self, desk: &mut Desk, play: PlayId) -> Result<()> {
        if self.is_closed(desk, play)? {
            self.contest.finish_if_last_deal(desk, self.seat.id)?;
        }
        Ok(())
    }

    pub(in crate::server) fn view(&self, desk: &mut Desk, play: PlayId) -> Result<SeatView> {
        let row = &self.contest.row;
        Ok(SeatView {
            contest: row.id,
            name: self.seat.name.clone(),
            round: desk.store.deals_begun(self.seat.id)?,
            rounds: row.terms.deals,
            undo: row.terms.undo,
            closed: self.is_closed(desk, play)?,
            match_over: row.over,
            ends_in_ms: self.contest.time_until(row.ends_at),
        })
    }
}
