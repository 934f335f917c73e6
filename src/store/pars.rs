//! Each deal's par, which never changes once it is stored.

use super::{Json, PlayId, Result, Store};
use crate::table::DealPar;

/// For a row of `plays`, the par that any game of its cards and rules has.
pub(super) const PAR_OF_DEAL: &str = "(SELECT other.par FROM plays other
    WHERE other.rulebook = plays.rulebook AND other.deal IS plays.deal AND other.setup IS plays.setup
    AND other.par IS NOT NULL LIMIT 1)";

impl Store {
    /// That of this play, or of any other with the same cards and rules.
    pub(crate) fn deal_par(&self, play: PlayId) -> Result<Option<DealPar>> {
        let sql = format!("SELECT {PAR_OF_DEAL} AS found FROM plays WHERE id = ? AND found IS NOT NULL");
        self.row(&sql, [play], |row| row.get(0).map(|Json(par)| par))
    }

    /// Gives the par that was stored first.
    pub(crate) fn keep_deal_par(&self, play: PlayId, found: DealPar) -> Result<DealPar> {
        let par = self.deal_par(play)?.unwrap_or(found);
        self.execute("UPDATE plays SET par = ? WHERE id = ? AND par IS NULL", (Json(&par), play))?;
        Ok(par)
    }
}
