//! Matches, their deals and seats, and the groups that play them.

use rusqlite::Row;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ids::RulebookId;
use super::{GroupId, Json, MatchId, PlayId, PlayerId, Result, SeatId, Store, Timestamp, plays};
use crate::cards::DealNumber;
use crate::rules::{Game, Setup};
use crate::table::Summary;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "MatchFormat")]
pub(crate) enum Format {
    /// Everyone starts together, when the host says.
    Race,
    /// Everyone plays when they like, until the time is up.
    Deadline,
    /// Everyone plays on their own copy, and results travel in links. It never ends.
    Challenge,
}

/// What ended a match while someone could still have played.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    Host,
    Time,
}

#[derive(Clone, Copy, Serialize, Deserialize, TS)]
pub(crate) struct Terms {
    pub(crate) format: Format,
    pub(crate) deals: u32,
    /// Whether only deals that are proven winnable are dealt.
    #[serde(default)]
    pub(crate) winnable: bool,
    #[serde(default)]
    pub(crate) undo: bool,
    /// How long the match lasts from its start. A race may have no limit.
    pub(crate) minutes: Option<u32>,
}

pub(crate) struct MatchRow {
    pub(crate) id: MatchId,
    pub(crate) group: GroupId,
    rulebook: RulebookId,
    pub(crate) terms: Terms,
    pub(crate) created_at: Timestamp,
    pub(crate) starts_at: Option<Timestamp>,
    pub(crate) ends_at: Option<Timestamp>,
    pub(crate) over: bool,
    pub(crate) ending: Option<Ending>,
    /// Why it was called off, if it was.
    pub(crate) trouble: Option<String>,
    pub(crate) rematch: Option<MatchId>,
    /// How many of its deals are ready.
    pub(crate) dealt: u32,
}

pub(crate) struct Seat {
    pub(crate) id: SeatId,
    pub(crate) match_id: MatchId,
    /// None for the adviser, and in a challenge for a result that came in a link.
    pub(crate) player: Option<PlayerId>,
    pub(crate) name: String,
    pub(crate) finished: bool,
}

const MATCHES: &str =
    "SELECT id, group_id, rulebook, terms, created_at, starts_at, ends_at, over, ending, trouble,
    rematch, (SELECT count(*) FROM match_deals WHERE match_id = matches.id) FROM matches";

const IS_CHALLENGE: &str = "id IN (SELECT match_id FROM challenges)";
const OF_PLAYER: &str = "(?1 = ?2 OR id IN (SELECT match_id FROM seats WHERE player = ?1)) ORDER BY id DESC";

fn read_match(row: &Row<'_>) -> rusqlite::Result<MatchRow> {
    let (
        id,
        group,
        rulebook,
        Json(terms),
        created_at,
        starts_at,
        ends_at,
        over,
        ending,
        trouble,
        rematch,
        dealt,
    ) = row.try_into()?;
    let ending = Option::map(ending, |Json(ending)| ending);
    Ok(MatchRow {
        id,
        group,
        rulebook,
        terms,
        created_at,
        starts_at,
        ends_at,
        over,
        ending,
        trouble,
        rematch,
        dealt,
    })
}

const SEATS: &str = "SELECT id, match_id, player, name, finished FROM seats";

fn read_seat(row: &Row<'_>) -> rusqlite::Result<Seat> {
    let (id, match_id, player, name, finished) = row.try_into()?;
    Ok(Seat { id, match_id, player, name, finished })
}

impl Store {
    pub(crate) fn add_group(&self, name: &str) -> Result<GroupId> {
        self.value("INSERT INTO groups (name) VALUES (?) RETURNING id", [name])
    }

    pub(crate) fn group_name(&self, group: GroupId) -> Result<Option<String>> {
        self.row("SELECT name FROM groups WHERE id = ?", [group], |row| row.get(0))
    }

    pub(crate) fn add_match(
        &self,
        group: GroupId,
        game: &Game,
        terms: Terms,
        now: Timestamp,
    ) -> Result<MatchId> {
        // A deleted match's number is not used again, since a page may still be showing it.
        self.value(
            "INSERT INTO matches (id, group_id, rulebook, terms, created_at)
             SELECT 1 + coalesce(max(id), 0), ?, ?, ?, ?
             FROM (SELECT id FROM matches UNION ALL SELECT match_id FROM departures) RETURNING id",
            (group, self.rulebook_for(game)?, Json(terms), now),
        )
    }

    pub(crate) fn find_match(&self, id: MatchId) -> Result<Option<MatchRow>> {
        self.row(&format!("{MATCHES} WHERE id = ?"), [id], read_match)
    }

    /// Newest first: every match for the host, and for a guest those that they have a seat in.
    pub(crate) fn matches_of(&self, player: PlayerId) -> Result<Vec<MatchRow>> {
        self.rows(
            &format!("{MATCHES} WHERE NOT {IS_CHALLENGE} AND {OF_PLAYER}"),
            [player, PlayerId::HOST],
            read_match,
        )
    }

    /// As `matches_of`.
    pub(crate) fn challenges_of(&self, player: PlayerId) -> Result<Vec<MatchRow>> {
        self.rows(
            &format!("{MATCHES} WHERE {IS_CHALLENGE} AND {OF_PLAYER}"),
            [player, PlayerId::HOST],
            read_match,
        )
    }

    /// Newest first.
    pub(crate) fn matches_in(&self, group: GroupId) -> Result<Vec<MatchRow>> {
        self.rows(
            &format!("{MATCHES} WHERE group_id = ? AND NOT {IS_CHALLENGE} ORDER BY id DESC"),
            [group],
            read_match,
        )
    }

    pub(crate) fn update_match(&self, row: &MatchRow) -> Result<()> {
        self.execute(
            "UPDATE matches SET starts_at = ?, ends_at = ?, over = ?, ending = ?, trouble = ?, rematch = ? WHERE id = ?",
            (row.starts_at, row.ends_at, row.over, row.ending.map(Json), &row.trouble, row.rematch, row.id),
        )
    }

    /// Removes its deals, seats and plays with it.
    pub(crate) fn remove_match(&self, id: MatchId) -> Result<()> {
        [
            "UPDATE matches SET rematch = NULL WHERE rematch = ?",
            "DELETE FROM seats WHERE match_id = ?",
            "DELETE FROM match_deals WHERE match_id = ?",
            "DELETE FROM matches WHERE id = ?",
        ]
        .iter()
        .try_for_each(|sql| self.execute(sql, [id]))
    }

    pub(crate) fn game_of_match(&self, row: &MatchRow) -> Result<Game> {
        self.game(row.rulebook)
    }

    pub(crate) fn add_match_deal(
        &self,
        row: &mut MatchRow,
        setup: &Setup,
        number: Option<DealNumber>,
    ) -> Result<()> {
        let sql = "INSERT INTO match_deals (match_id, round, setup, number) VALUES (?, ?, ?, ?)";
        self.execute(sql, (row.id, row.dealt, Json(setup), number.map(Json)))?;
        row.dealt += 1;
        Ok(())
    }

    /// Rounds count from 0.
    pub(crate) fn match_deal(&self, id: MatchId, round: u32) -> Result<Setup> {
        let sql = "SELECT setup FROM match_deals WHERE match_id = ? AND round = ?";
        self.value(sql, (id, round)).map(|Json(setup)| setup)
    }

    pub(crate) fn par<T: DeserializeOwned>(&self, id: MatchId, round: u32) -> Result<Option<T>> {
        let sql = "SELECT par FROM match_deals WHERE match_id = ? AND round = ?";
        Ok(self.value::<Option<Json<T>>>(sql, (id, round))?.map(|Json(par)| par))
    }

    /// Returns the par that was stored first, so that every player is told the same.
    pub(crate) fn keep_par<T: Serialize + DeserializeOwned>(
        &self,
        id: MatchId,
        round: u32,
        par: &T,
    ) -> Result<T> {
        let sql =
            "UPDATE match_deals SET par = coalesce(par, ?) WHERE match_id = ? AND round = ? RETURNING par";
        self.value(sql, (Json(par), id, round)).map(|Json(par)| par)
    }

    pub(crate) fn add_seat(&self, id: MatchId, player: Option<PlayerId>, name: &str) -> Result<SeatId> {
        self.value(
            "INSERT INTO seats (match_id, player, name) VALUES (?, ?, ?) RETURNING id",
            (id, player, name),
        )
    }

    pub(crate) fn find_seat(&self, seat: SeatId) -> Result<Option<Seat>> {
        self.row(&format!("{SEATS} WHERE id = ?"), [seat], read_seat)
    }

    pub(crate) fn seats(&self, id: MatchId) -> Result<Vec<Seat>> {
        self.rows(&format!("{SEATS} WHERE match_id = ? ORDER BY id"), [id], read_seat)
    }

    pub(crate) fn is_seated(&self, player: PlayerId, id: MatchId) -> Result<bool> {
        self.value("SELECT EXISTS (SELECT 1 FROM seats WHERE player = ? AND +match_id = ?)", (player, id))
    }

    pub(crate) fn finish_seat(&self, seat: SeatId) -> Result<()> {
        self.execute("UPDATE seats SET finished = 1 WHERE id = ?", [seat])
    }

    /// Removes its plays with it.
    pub(crate) fn remove_seat(&self, seat: SeatId) -> Result<()> {
        self.execute("DELETE FROM seats WHERE id = ?", [seat])
    }

    pub(crate) fn remove_plays_at(&self, seat: SeatId) -> Result<()> {
        self.execute("DELETE FROM plays WHERE seat = ?", [seat])
    }

    pub(crate) fn deals_begun(&self, seat: SeatId) -> Result<u32> {
        self.value("SELECT count(*) FROM plays WHERE seat = ?", [seat])
    }

    /// Every play of a match, in the order that they were dealt.
    pub(crate) fn match_plays(&self, id: MatchId) -> Result<Vec<(SeatId, PlayId, Summary)>> {
        let sql = format!(
            "SELECT {}, seat, id FROM plays WHERE seat IN (SELECT id FROM seats WHERE match_id = ?) ORDER BY id",
            plays::SUMMARY
        );
        self.rows(&sql, [id], |row| Ok((row.get(7)?, row.get(8)?, plays::read_summary(row)?)))
    }
}
