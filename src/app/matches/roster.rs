//! Who has a seat in a match, and under what name.

use super::adviser;
use super::lifecycle::{Match, Phase};
use super::names::{clean_name, look_alike, name_key};
use crate::app::base::{Code, Desk, Result, limits};
use crate::store::{Format, PlayerId, SeatId, Timestamp};

impl Match {
    /// Why nobody can join now, if that is so.
    pub(super) fn why_closed(&self) -> Option<&'static str> {
        match (self.phase(), self.row.terms.format) {
            (Phase::Over, _) => Some("This match is over."),
            (Phase::Countdown | Phase::Live, Format::Race) => {
                Some("This race has started, so nobody else can join.")
            }
            _ => None,
        }
    }

    /// Gives a player a seat. Asking again under the same name gives the same seat.
    pub(crate) fn join(
        &self,
        desk: &Desk,
        player: PlayerId,
        name: &str,
        invited_at: Option<Timestamp>,
    ) -> Result<()> {
        self.check_welcome(desk, player, invited_at)?;
        desk.store.forget_departures(player, self.row.id)?;
        let name = clean_name(name)?;
        if look_alike(&name, adviser::NAME) {
            return Err(Code::Refused.because("That is the adviser's name. Choose another."));
        }
        self.add_seat(desk, Some(player), &name)
    }

    pub(crate) fn seat_adviser(&mut self, desk: &Desk) -> Result<()> {
        self.check_refereed()?;
        self.add_seat(desk, None, adviser::NAME)
    }

    fn add_seat(&self, desk: &Desk, player: Option<PlayerId>, name: &str) -> Result<()> {
        let seats = desk.store.seats(self.row.id)?;
        if seats.iter().any(|seat| seat.player == player && name_key(&seat.name) == name_key(name)) {
            return Ok(());
        }
        match (seats.iter().find(|seat| look_alike(&seat.name, name)), self.why_closed()) {
            (_, Some(reason)) => Err(Code::Refused.because(reason)),
            (Some(seat), _) if name_key(&seat.name) == name_key(name) => {
                Err(Code::Refused.because("Someone here already has that name."))
            }
            (Some(_), _) => Err(Code::Refused.because("That name looks too like someone else's here.")),
            _ if seats.len() >= limits::SEATS_A_MATCH => {
                Err(Code::TooMany.because(format!("This match is full: it has {} players.", seats.len())))
            }
            _ if seats.iter().filter(|seat| seat.player == player).count() >= limits::SEATS_A_DEVICE => {
                Err(Code::TooMany
                    .because(format!("One device can hold {} seats at most.", limits::SEATS_A_DEVICE)))
            }
            _ => Ok(desk.store.add_seat(self.row.id, player, name).map(drop)?),
        }
    }

    /// The host can remove any seat. A guest can leave only before seeing a card, or leaving and joining
    /// again would be a second attempt.
    pub(crate) fn remove_seat(&mut self, desk: &Desk, player: PlayerId, seat: SeatId) -> Result<()> {
        let is_host = player == PlayerId::HOST;
        let found = desk.store.find_seat(seat)?.filter(|seat| seat.match_id == self.row.id);
        let found = found.ok_or_else(|| Code::NotFound.because("There is no such seat."))?;
        if !is_host && (found.player != Some(player) || self.row.over || desk.store.deals_begun(seat)? > 0) {
            return Err(Code::Forbidden.because("Only the host can remove that seat."));
        }
        if is_host {
            self.note_removal(desk, &found)?;
        }
        desk.store.remove_seat(seat)?;
        self.end_if_all_finished(desk)
    }

    /// Seats the host of a new match under this name, in place of the one carried over. With none, the host watches.
    pub(crate) fn seat_host(&self, desk: &Desk, name: &str) -> Result<()> {
        let (mut own, watches) = (desk.store.seats(self.row.id)?, name.trim().is_empty());
        own.retain(|seat| seat.player == Some(PlayerId::HOST));
        if own.iter().any(|seat| name_key(&seat.name) == name_key(name)) {
            return Ok(());
        }
        // Any seats after the first are those of others who play on the host's device.
        for seat in own.iter().take(if watches { own.len() } else { 1 }) {
            desk.store.remove_seat(seat.id)?;
        }
        if watches { Ok(()) } else { self.join(desk, PlayerId::HOST, name, None) }
    }

    /// A group's new match starts with the players of its last.
    pub(super) fn carry_over_seats(&self, desk: &Desk) -> Result<()> {
        let Some(last) = desk.store.matches_in(self.row.group)?.into_iter().nth(1) else { return Ok(()) };
        for seat in desk.store.seats(last.id)? {
            desk.store.add_seat(self.row.id, seat.player, &seat.name)?;
        }
        Ok(())
    }
}
