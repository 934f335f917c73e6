//! What a challenge has besides its match.

use super::{Json, MatchId, Reader, Result, Store};
use crate::cards::DealNumber;

pub(crate) struct ChallengeRow {
    pub(crate) id: MatchId,
    /// The same in every link to it.
    pub(crate) mark: String,
    /// Whether it was set here.
    pub(crate) is_own: bool,
}

const CHALLENGES: &str = "SELECT match_id, mark, is_own FROM challenges";

const READ: Reader<ChallengeRow> =
    |row| Ok(ChallengeRow { id: row.get(0)?, mark: row.get(1)?, is_own: row.get(2)? });

impl Store {
    pub(crate) fn add_challenge(&self, ChallengeRow { id, mark, is_own }: &ChallengeRow) -> Result<()> {
        self.execute("INSERT INTO challenges VALUES (?, ?, ?)", (id, mark, is_own))
    }

    pub(crate) fn challenge(&self, id: MatchId) -> Result<Option<ChallengeRow>> {
        self.row(&format!("{CHALLENGES} WHERE match_id = ?"), [id], READ)
    }

    pub(crate) fn challenge_marked(&self, mark: &str) -> Result<Option<ChallengeRow>> {
        self.row(&format!("{CHALLENGES} WHERE mark = ?"), [mark], READ)
    }

    pub(crate) fn deal_numbers(&self, id: MatchId) -> Result<Vec<DealNumber>> {
        let sql = "SELECT number FROM match_deals WHERE match_id = ? ORDER BY round";
        self.rows(sql, [id], |row| row.get(0).map(|Json(number)| number))
    }

    /// Those of all its plays.
    pub(crate) fn marks_in(&self, id: MatchId) -> Result<Vec<String>> {
        let sql = "SELECT mark FROM plays WHERE seat IN (SELECT id FROM seats WHERE match_id = ?)";
        self.rows(sql, [id], |row| row.get(0))
    }
}
