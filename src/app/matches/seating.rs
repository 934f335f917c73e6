//! A seat in a match as a table to play at, and what fair play allows there.

use super::gone::gone;
use super::lifecycle::{Match, Phase};
use crate::app::base::{Code, Desk, Result};
use crate::app::tables::{Action, Policy, SeatView, Table};
use crate::store::{Format, Origin, Owner, PlayId, PlayerId, Seat, SeatId};
use crate::table::Event;

/// The name of a seat's table.
pub(super) fn table_name(seat: SeatId) -> String {
    format!("@{seat}")
}

/// The seat that a table's name stands for. Only its one spelling does, or a seat would have many tables.
pub(crate) fn seat_named(table: &str) -> Option<SeatId> {
    table.strip_prefix('@')?.parse().ok().map(SeatId).filter(|&seat| table_name(seat) == table)
}

pub(crate) struct Seating {
    joined: Match,
    seat: Seat,
}

impl Seating {
    pub(crate) fn find(desk: &Desk, player: PlayerId, seat: SeatId) -> Result<Self> {
        match desk.store.find_seat(seat)? {
            Some(seat) if seat.player == Some(player) => {
                Ok(Self { joined: Match::find(desk, seat.match_id)?, seat })
            }
            _ => Err(gone(desk.store.departure_of(player, seat)?)),
        }
    }

    fn check_live(&self) -> Result<()> {
        match self.joined.phase() {
            Phase::Live => Ok(()),
            Phase::Over => Err(Code::Refused.because(self.joined.ending().unwrap_or("the match is over"))),
            Phase::Preparing | Phase::Lobby | Phase::Countdown => {
                Err(Code::Refused.because("the match has not started"))
            }
        }
    }

    /// Where undo is allowed, running out of moves is not final until the player gives up.
    fn is_closed(&self, desk: &mut Desk, play: PlayId) -> Result<bool> {
        let play = &desk.sitting(play)?.play;
        let is_final = play.is_given_up() || play.position().is_won() || !self.joined.row.terms.undo;
        Ok(self.joined.row.over || (is_final && play.is_over()))
    }

    /// Shows the seat its next deal, which starts that deal's clock.
    fn deal(&self, desk: &Desk) -> Result<PlayId> {
        self.check_live()?;
        let row = &self.joined.row;
        let round = desk.store.deals_begun(self.seat.id)?;
        if round >= row.terms.deals {
            return Err(Code::Refused.because("that was the last deal"));
        }
        let common_start = row.starts_at.filter(|_| round == 0 && row.terms.format == Format::Race);
        let started_at = common_start.unwrap_or(desk.now);
        let origin = Origin { started_at, ..desk.origin(Owner::Seat(self.seat.id), None) };
        desk.begin_play(&origin, self.joined.opening(desk, round)?)
    }
}

impl Policy for Seating {
    fn first_play(&self, desk: &mut Desk) -> Result<PlayId> {
        self.deal(desk)
    }

    /// The only change that `permit` lets through is to the next deal.
    fn change_game(&self, table: &mut Table<'_>, _: Action) -> Result<()> {
        if !table.sitting()?.play.is_over() {
            table.record(&Event::GiveUp)?;
        }
        table.placement.play = self.deal(table.desk)?;
        Ok(())
    }

    fn permit(&self, desk: &mut Desk, play: PlayId, action: &Action) -> Result<()> {
        self.check_live()?;
        let objection = match action {
            Action::Next => return Ok(()),
            Action::Pause | Action::Resume => "a match's clock does not stop",
            Action::Deal { .. }
            | Action::Daily { .. }
            | Action::Puzzle { .. }
            | Action::GuidedDeal
            | Action::TakeUp { .. } => "a match deals its own cards",
            Action::Rewind { .. } | Action::Revisit { .. } => "a match is played without the coach",
            _ if self.is_closed(desk, play)? => "this deal is finished",
            Action::Undo | Action::Redo | Action::Restart if !self.joined.row.terms.undo => {
                "this match is played without undo"
            }
            Action::Undo | Action::Redo | Action::Restart => return Ok(()),
            Action::Move { .. } | Action::Carry { .. } | Action::Finish | Action::GiveUp => return Ok(()),
        };
        Err(Code::Refused.because(objection))
    }

    fn acted(&mut self, desk: &mut Desk, play: PlayId) -> Result<()> {
        if self.is_closed(desk, play)? {
            self.joined.finish_if_last_deal(desk, self.seat.id)?;
        }
        Ok(())
    }

    fn seat(&self, desk: &mut Desk, play: PlayId) -> Result<Option<SeatView>> {
        let row = &self.joined.row;
        Ok(Some(SeatView {
            match_id: row.id,
            name: self.seat.name.clone(),
            round: desk.store.deals_begun(self.seat.id)?,
            rounds: row.terms.deals,
            undo: row.terms.undo,
            closed: self.is_closed(desk, play)?,
            match_over: row.over,
            ends_in_ms: self.joined.time_until(row.ends_at),
        }))
    }
}
