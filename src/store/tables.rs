//! Which play lies on each of a player's tables, and which wait beside them.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Map, Value};
use ts_rs::TS;

use super::history::OF_GAME;
use super::{Json, PlayId, PlayerId, Result, Store, Timestamp};
use crate::table::Turns;

pub(crate) struct Placement {
    pub(crate) play: PlayId,
    pub(crate) turns: Turns,
    /// The player's own, while the table holds a game that came with others, such as a daily deal.
    pub(crate) house_rules: Option<Map<String, Value>>,
}

impl Placement {
    pub(crate) fn new(play: PlayId) -> Self {
        Self { play, turns: Turns::default(), house_rules: None }
    }
}

/// A game that is begun and not finished.
#[derive(Serialize, TS)]
pub(crate) struct Unfinished {
    pub(crate) play: PlayId,
    pub(crate) deal: Option<String>,
    daily: Option<String>,
    moves: u32,
}

impl Store {
    pub(crate) fn placement(&self, player: PlayerId, table: &str) -> Result<Option<Placement>> {
        let sql = "SELECT play, seq, request, house_rules FROM tables WHERE player = ? AND name = ?";
        self.row(sql, (player, table), |row| {
            let turns = Turns { seq: row.get(1)?, request: row.get(2)? };
            let house_rules = row.get::<_, Option<Json<_>>>(3)?.map(|Json(rules)| rules);
            Ok(Placement { play: row.get(0)?, turns, house_rules })
        })
    }

    pub(crate) fn place(&self, player: PlayerId, table: &str, placement: &Placement) -> Result<()> {
        let Placement { play, turns: Turns { seq, request }, house_rules } = placement;
        self.execute(
            "INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?, ?, ?)",
            (player, table, play, seq, request, house_rules.as_ref().map(Json)),
        )
    }

    /// The newest of a player's games with this key that have a move and no outcome, other than `except`.
    pub(crate) fn unfinished(
        &self,
        player: PlayerId,
        key: &str,
        except: PlayId,
        limit: u32,
    ) -> Result<Vec<Unfinished>> {
        let sql = format!(
            "SELECT id, deal, daily, moves FROM plays INDEXED BY plays_unfinished
             WHERE player = ?1 AND outcome = 'open' AND {OF_GAME} AND id != ?3 AND moves > 0 ORDER BY id DESC LIMIT ?4"
        );
        self.rows(&sql, (player, key, except, limit), |row| {
            Ok(Unfinished { play: row.get(0)?, deal: row.get(1)?, daily: row.get(2)?, moves: row.get(3)? })
        })
    }

    /// A player's attempts at a day's deal, newest first.
    pub(crate) fn attempts(&self, player: PlayerId, key: &str, date: &str) -> Result<Vec<PlayId>> {
        let sql = format!(
            "SELECT id FROM plays WHERE player = ?1 AND {OF_GAME} AND daily = ?3
             AND outcome != 'untouched' AND NOT practice ORDER BY id DESC"
        );
        self.rows(&sql, (player, key, date), |row| row.get(0))
    }

    pub(super) fn plays_on_tables(&self, player: PlayerId) -> Result<Vec<PlayId>> {
        self.rows("SELECT play FROM tables WHERE player = ?", [player], |row| row.get(0))
    }

    /// When each table that has seen play was last dealt.
    pub(crate) fn tables_played_at(&self, player: PlayerId) -> Result<HashMap<String, Timestamp>> {
        let sql = "SELECT name, started_at FROM tables JOIN plays ON plays.id = play
                   WHERE tables.player = ? AND (outcome != 'untouched' OR previous IS NOT NULL)";
        Ok(HashMap::from_iter(self.rows(sql, [player], |row| row.try_into())?))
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
