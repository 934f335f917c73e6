//! Deleting a match, and telling guests of the seats that they have lost.

use serde::Serialize;
use ts_rs::TS;

use super::gone::cause;
use super::lifecycle::Match;
use crate::app::base::{Code, Desk, Result};
use crate::store::{Departure, Grant, PlayerId, Seat, Timestamp};

/// How long a guest's list of matches tells of one that is gone.
const LISTED_MS: i64 = 30 * 24 * 60 * 60 * 1000;

#[derive(Serialize, TS)]
pub(crate) struct LostMatch {
    title: String,
    /// A sentence.
    cause: &'static str,
    at: Timestamp,
}

pub(crate) fn lost_matches(desk: &Desk, player: PlayerId) -> Result<Vec<LostMatch>> {
    let departures = desk.store.departures_since(player, desk.now - LISTED_MS)?;
    let told = departures.into_iter().filter(|_| player != PlayerId::HOST);
    Ok(told
        .map(|departure| LostMatch { cause: cause(&departure), title: departure.title, at: departure.at })
        .collect())
}

impl Match {
    pub(crate) fn delete(self, desk: &Desk) -> Result<()> {
        let departure = self.departure(desk, true)?;
        desk.store.add_departure(PlayerId::HOST, None, &departure)?;
        for seat in desk.store.seats(self.row.id)? {
            note(desk, &seat, &departure)?;
        }
        desk.store.withdraw_all(Grant::Invitation(self.row.id))?;
        Ok(desk.store.remove_match(self.row.id)?)
    }

    pub(super) fn note_removal(&self, desk: &Desk, seat: &Seat) -> Result<()> {
        note(desk, seat, &self.departure(desk, false)?)
    }

    fn departure(&self, desk: &Desk, with_match: bool) -> Result<Departure> {
        let group = desk.store.group_name(self.row.group)?.filter(|name| !name.is_empty());
        let game = desk.store.game_of_match(&self.row)?;
        let title = group.map_or_else(|| game.title().into(), |group| format!("{group}: {}", game.title()));
        Ok(Departure { match_id: self.row.id, title, with_match, at: desk.now })
    }

    /// A guest who was removed can come back only by an invitation that was issued since.
    pub(crate) fn check_welcome(
        &self,
        desk: &Desk,
        player: PlayerId,
        invited_at: Option<Timestamp>,
    ) -> Result<()> {
        match desk.store.departure_from(player, self.row.id)? {
            Some(departure) if invited_at < Some(departure.at) => {
                Err(Code::Forbidden.because(format!("{} Ask for a new invitation.", cause(&departure))))
            }
            _ => Ok(()),
        }
    }
}

fn note(desk: &Desk, seat: &Seat, departure: &Departure) -> Result<()> {
    match seat.player {
        Some(guest) if guest != PlayerId::HOST => {
            Ok(desk.store.add_departure(guest, Some(seat.id), departure)?)
        }
        _ => Ok(()),
    }
}
