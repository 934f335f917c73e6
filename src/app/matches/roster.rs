//! Who has a seat in a match, and under what name.

use super::lifecycle::{Match, Phase};
use crate::app::base::{Code, Desk, Result, bad_request, limits};
use crate::store::{Format, PlayerId, SeatId};

/// A name as typed, with its spaces tidied.
pub(crate) fn clean_name(typed: &str) -> Result<String> {
    // These show nothing or turn the text round, so one name could pass for another.
    let is_invisible = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}')
    };
    let visible = typed.replace(|letter: char| is_invisible(letter) && !letter.is_whitespace(), "");
    let name = visible.split_whitespace().collect::<Vec<_>>().join(" ");
    if !(1..=limits::NAME_CHARS).contains(&name.chars().count()) {
        return Err(bad_request(format!("A name has from 1 to {} characters.", limits::NAME_CHARS)));
    }
    Ok(name)
}

/// Names that differ only in case are the same player's.
pub(super) fn name_key(name: &str) -> String {
    name.to_lowercase()
}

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

    /// Gives a player, or else the adviser, a seat. Asking again under the same name gives the same seat.
    pub(crate) fn join(&self, desk: &Desk, player: Option<PlayerId>, name: &str) -> Result<SeatId> {
        let name = clean_name(name)?;
        let seats = desk.store.seats(self.row.id)?;
        let namesake = seats.iter().find(|seat| name_key(&seat.name) == name_key(&name));
        match (namesake, self.why_closed()) {
            (Some(seat), _) if seat.player == player => Ok(seat.id),
            (_, Some(reason)) => Err(Code::Refused.because(reason)),
            (Some(_), _) => Err(Code::Refused.because("Someone in this match already has that name.")),
            _ if seats.len() >= limits::SEATS_A_MATCH => {
                Err(Code::TooMany.because(format!("This match is full: it has {} players.", seats.len())))
            }
            _ if seats.iter().filter(|seat| seat.player == player).count() >= limits::SEATS_A_DEVICE => {
                Err(Code::TooMany
                    .because(format!("One device can hold {} seats at most.", limits::SEATS_A_DEVICE)))
            }
            _ => Ok(desk.store.add_seat(self.row.id, player, &name)?),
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
        desk.store.remove_seat(seat)?;
        self.end_if_all_finished(desk)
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
