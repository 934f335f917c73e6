//! The positions that a player got wrong, kept to be tried again.

use rusqlite::Row;

use super::ids::RulebookId;
use super::{Json, PlayId, PlayerId, Result, Store, Timestamp};
use crate::rules::{Game, Move};

pub(crate) struct Puzzle {
    pub(crate) id: i64,
    pub(crate) play: PlayId,
    pub(crate) started_at: Timestamp,
    pub(crate) moves: Vec<Move>,
    pub(crate) played: Move,
    pub(crate) better: Move,
    pub(crate) solved: bool,
    rulebook: RulebookId,
}

const SELECT: &str = "SELECT puzzles.id, play, started_at, puzzles.moves, played, better, solved, rulebook
                      FROM puzzles JOIN plays ON plays.id = play WHERE player = ?";

fn read(row: &Row<'_>) -> rusqlite::Result<Puzzle> {
    let (id, play, started_at, Json(moves), Json(played), Json(better), solved, rulebook) = row.try_into()?;
    Ok(Puzzle { id, play, started_at, moves, played, better, solved, rulebook })
}

impl Store {
    /// Does nothing if the position is there already.
    pub(crate) fn add_puzzle(&self, play: PlayId, moves: &[Move], played: Move, better: Move) -> Result<()> {
        let sql = "INSERT INTO puzzles (play, moves, played, better) SELECT ?1, ?2, ?3, ?4
                   WHERE NOT EXISTS (SELECT 1 FROM puzzles WHERE play = ?1 AND moves = ?2)";
        self.execute(sql, (play, Json(moves), Json(played), Json(better)))
    }

    /// The unsolved ones first, and of those the newest.
    pub(crate) fn puzzles(&self, player: PlayerId, most: u32) -> Result<Vec<(Game, Puzzle)>> {
        let rows =
            self.rows(&format!("{SELECT} ORDER BY solved, puzzles.id DESC LIMIT ?"), (player, most), read)?;
        rows.into_iter().map(|puzzle| Ok((self.game(puzzle.rulebook)?, puzzle))).collect()
    }

    pub(crate) fn puzzle(&self, player: PlayerId, id: i64) -> Result<Option<Puzzle>> {
        self.row(&format!("{SELECT} AND puzzles.id = ?"), (player, id), read)
    }

    pub(crate) fn mark_solved(&self, puzzle: i64) -> Result<()> {
        self.execute("UPDATE puzzles SET solved = 1 WHERE id = ?", [puzzle])
    }
}
