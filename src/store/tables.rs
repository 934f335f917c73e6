//! Which play lies on each of a player's tables.

use super::{PlayId, PlayerId, Result, Store};
use crate::table::Turns;

pub(crate) struct Placement {
    pub(crate) play: PlayId,
    pub(crate) turns: Turns,
}

impl Store {
    pub(crate) fn placement(&self, player: PlayerId, table: &str) -> Result<Option<Placement>> {
        self.row(
            "SELECT play, seq, request FROM tables WHERE player = ? AND name = ?",
            (player, table),
            |row| {
                Ok(Placement { play: row.get(0)?, turns: Turns { seq: row.get(1)?, request: row.get(2)? } })
            },
        )
    }

    pub(crate) fn place(&self, player: PlayerId, table: &str, placement: &Placement) -> Result<()> {
        let Placement { play, turns: Turns { seq, request } } = placement;
        self.execute(
            "INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?, ?)",
            (player, table, play, seq, request),
        )
    }

    pub(super) fn plays_on_tables(&self, player: PlayerId) -> Result<Vec<PlayId>> {
        self.rows("SELECT play FROM tables WHERE player = ?", [player], |row| row.get(0))
    }

    /// The tables whose game is begun and not finished.
    pub(crate) fn tables_in_play(&self, player: PlayerId) -> Result<Vec<String>> {
        self.rows(
            "SELECT name FROM tables JOIN plays ON plays.id = play WHERE tables.player = ? AND outcome = 'open'",
            [player],
            |row| row.get(0),
        )
    }
}
