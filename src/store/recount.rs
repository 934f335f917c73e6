//! The part of a migration that takes the rules: working out again what is derived from a play's log.

use super::{PlayId, Result, Store, StoreError};
use crate::table::is_opening;

impl Store {
    /// Brings the plays that a migration has listed up to date.
    pub(crate) fn recount(&self) -> Result<()> {
        let listed: Vec<PlayId> = self.rows("SELECT play FROM recounts", [], |row| row.get(0))?;
        if listed.is_empty() {
            return Ok(());
        }
        self.begin()?;
        for id in listed {
            match self.recount_play(id) {
                // It keeps its old figures, and must not keep the other games from opening.
                Ok(()) | Err(StoreError::Unreadable(_)) => {}
                Err(cause) => return Err(cause),
            }
        }
        self.execute("DELETE FROM recounts", [])?;
        self.commit()
    }

    fn recount_play(&self, id: PlayId) -> Result<()> {
        let log = self.log(id)?;
        let play = log.replay()?;
        if log.origin.deal.is_none() && !is_opening(play.start()) {
            self.execute("UPDATE plays SET practice = 1 WHERE id = ?", [id])?;
        }
        self.set_summary(id, play.summary(), log.clock_ms)
    }
}
