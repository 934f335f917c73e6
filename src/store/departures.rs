//! Seats that the host has taken away, and matches that the host has deleted.

use rusqlite::Row;

use super::{MatchId, PlayerId, Result, SeatId, Store, Timestamp};

pub(crate) struct Departure {
    pub(crate) match_id: MatchId,
    pub(crate) title: String,
    /// Whether the whole match went.
    pub(crate) with_match: bool,
    pub(crate) at: Timestamp,
}

const DEPARTURES: &str = "SELECT match_id, title, with_match, max(at) FROM departures WHERE player = ?1";

fn read_departure(row: &Row<'_>) -> rusqlite::Result<Departure> {
    let (match_id, title, with_match, at) = row.try_into()?;
    Ok(Departure { match_id, title, with_match, at })
}

impl Store {
    pub(crate) fn add_departure(
        &self,
        player: PlayerId,
        seat: Option<SeatId>,
        departure: &Departure,
    ) -> Result<()> {
        let Departure { match_id, title, with_match, at } = departure;
        self.execute(
            "INSERT INTO departures VALUES (?, ?, ?, ?, ?, ?)",
            (match_id, player, seat, title, with_match, at),
        )
    }

    /// The player's latest from this match.
    pub(crate) fn departure_from(&self, player: PlayerId, id: MatchId) -> Result<Option<Departure>> {
        self.row(&format!("{DEPARTURES} AND match_id = ?2 GROUP BY match_id"), (player, id), read_departure)
    }

    pub(crate) fn departure_of(&self, player: PlayerId, seat: SeatId) -> Result<Option<Departure>> {
        self.row(&format!("{DEPARTURES} AND seat = ?2 GROUP BY match_id"), (player, seat), read_departure)
    }

    /// Newest first, one for each match in which the player has no seat left.
    pub(crate) fn departures_since(&self, player: PlayerId, since: Timestamp) -> Result<Vec<Departure>> {
        let sql = format!(
            "{DEPARTURES} AND at >= ?2 AND match_id NOT IN (SELECT match_id FROM seats WHERE player = ?1)
             GROUP BY match_id ORDER BY 4 DESC"
        );
        self.rows(&sql, (player, since), read_departure)
    }

    pub(crate) fn forget_departures(&self, player: PlayerId, id: MatchId) -> Result<()> {
        self.execute("DELETE FROM departures WHERE player = ? AND match_id = ?", (player, id))
    }
}
