//! A player's attempts at the daily deals and puzzles.

use super::history::OF_GAME;
use super::pars::PAR_OF_DEAL;
use super::plays::{SUMMARY, read_summary};
use super::{Json, PlayId, PlayerId, Result, Store};
use crate::rules::Game;
use crate::table::{DealPar, Summary};

pub(crate) struct Attempt {
    pub(crate) play: PlayId,
    pub(crate) game: Game,
    pub(crate) date: String,
    pub(crate) summary: Summary,
    /// None until it has been asked for, in any game of these cards.
    pub(crate) par: Option<DealPar>,
}

impl Store {
    /// Those at a game's deals, without the copies of won ones. With no game, those at the puzzles. Newest day first.
    pub(crate) fn daily_attempts(&self, player: PlayerId, game: Option<&str>) -> Result<Vec<Attempt>> {
        let sql = format!(
            "SELECT {SUMMARY}, id, rulebook, daily, {PAR_OF_DEAL} FROM plays
             WHERE player = ?1 AND daily IS NOT NULL AND outcome != 'untouched'
             AND iif(?2 IS NULL, deal IS NULL, NOT practice AND {OF_GAME}) ORDER BY daily DESC"
        );
        let rows = self.rows(&sql, (player, game), |row| {
            let par = row.get::<_, Option<Json<DealPar>>>(10)?.map(|Json(par)| par);
            Ok((read_summary(row)?, row.get(7)?, row.get(8)?, row.get(9)?, par))
        })?;
        let attempt = |(summary, play, rulebook, date, par)| {
            Ok(Attempt { play, game: self.game(rulebook)?, date, summary, par })
        };
        rows.into_iter().map(attempt).collect()
    }
}
