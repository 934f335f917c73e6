//! Each deal's par, which never changes once it is stored.

use super::{Json, PlayId, Result, Store};
use crate::table::DealPar;

impl Store {
    /// That of this play, or of any other with the same cards and rules.
    pub(crate) fn deal_par(&self, play: PlayId) -> Result<Option<DealPar>> {
        let sql = "SELECT other.par FROM plays own JOIN plays other
                   ON other.rulebook = own.rulebook AND other.deal IS own.deal AND other.setup IS own.setup
                   WHERE own.id = ? AND other.par IS NOT NULL LIMIT 1";
        self.row(sql, [play], |row| row.get(0).map(|Json(par)| par))
    }

    /// Gives the par that was stored first.
    pub(crate) fn keep_deal_par(&self, play: PlayId, found: DealPar) -> Result<DealPar> {
        let par = self.deal_par(play)?.unwrap_or(found);
        self.execute("UPDATE plays SET par = ? WHERE id = ? AND par IS NULL", (Json(&par), play))?;
        Ok(par)
    }
}
