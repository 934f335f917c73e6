//! Games in play: their starts, and their logs, which only grow.

use rand::CryptoRng;
use rusqlite::Row;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use serde::de::value::StrDeserializer;
use serde::{Deserialize, de};

use super::ids::RulebookId;
use super::tokens::random_text;
use super::{Json, PlayId, PlayerId, Result, SeatId, Store, StoreError, Timestamp};
use crate::cards::DealNumber;
use crate::formats::{Record, Start};
use crate::rules::Setup;
use crate::table::{Event, Play, PlayOutcome, Summary, Transcript};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Player(PlayerId),
    Seat(SeatId),
}

/// What is fixed about a play when it is dealt, besides its cards.
#[derive(Clone)]
pub(crate) struct Origin {
    pub(crate) owner: Owner,
    /// Tells this play from all others, on any copy.
    pub(crate) mark: String,
    pub(crate) deal: Option<DealNumber>,
    pub(crate) started_at: Timestamp,
    /// The play that this one replaced on its table.
    pub(crate) previous: Option<PlayId>,
    /// The date whose daily deal this is.
    pub(crate) daily: Option<String>,
    /// It began from someone else's moves, from a past win or in mid-game.
    pub(crate) practice: bool,
}

impl Origin {
    pub(crate) fn new(
        owner: Owner,
        deal: Option<DealNumber>,
        started_at: Timestamp,
        random: &mut impl CryptoRng,
    ) -> Self {
        Self {
            owner,
            mark: random_text(random),
            deal,
            started_at,
            previous: None,
            daily: None,
            practice: false,
        }
    }
}

/// A play as it is stored.
pub(crate) struct Log {
    pub(crate) origin: Origin,
    pub(crate) clock_ms: i64,
    /// When its outcome last changed.
    pub(crate) outcome_at: Timestamp,
    pub(crate) on_table: bool,
    /// See [`Store::is_practice`].
    pub(super) practice: bool,
    pub(crate) transcript: Transcript,
}

impl Log {
    pub(crate) fn replay(&self) -> Result<Play> {
        self.transcript.replay().map_err(StoreError::unreadable)
    }
}

/// The columns that `read_summary` expects first in its row.
pub(super) const SUMMARY: &str = "outcome, score, moves, elapsed_ms, undos, hints, undealt";

pub(super) fn read_summary(row: &Row<'_>) -> rusqlite::Result<Summary> {
    let (outcome, score, moves, elapsed_ms, undos, hints, undealt) = row.try_into()?;
    Ok(Summary { outcome, score, moves, elapsed_ms, undos, hints, undealt })
}

impl Store {
    pub(crate) fn add_play(&self, origin: &Origin, play: &Play) -> Result<PlayId> {
        let (player, seat) = match origin.owner {
            Owner::Player(player) => (Some(player), None),
            Owner::Seat(seat) => (None, Some(seat)),
        };
        let Origin { mark, deal, started_at, previous, daily, practice, .. } = origin;
        let rulebook = self.rulebook_for(play.game())?;
        let setup = deal.is_none().then(|| Json(play.start().setup()));
        let deal = deal.map(|deal| deal.to_string());
        self.value(
            "INSERT INTO plays
             (player, seat, mark, rulebook, deal, setup, started_at, previous, daily, practice, score, outcome_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?7) RETURNING id",
            (player, seat, mark, rulebook, deal, setup, started_at, previous, daily, practice, play.score_at(0)),
        )
    }

    /// Adds an event to a log. `summary` is the play's after that event.
    pub(crate) fn append(&self, play: PlayId, event: &Event, clock_ms: i64, summary: Summary) -> Result<()> {
        self.execute(
            "INSERT INTO events VALUES (?1, (SELECT coalesce(max(number), 0) + 1 FROM events WHERE play = ?1), ?2, ?3)",
            (play, clock_ms, Json(event)),
        )?;
        self.set_summary(play, summary, clock_ms)
    }

    pub(super) fn set_summary(&self, play: PlayId, summary: Summary, clock_ms: i64) -> Result<()> {
        let Summary { outcome, score, moves, elapsed_ms, undos, hints, undealt } = summary;
        self.execute(
            &format!("UPDATE plays SET ({SUMMARY}, clock_ms) = (?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?"),
            (outcome, score, moves, elapsed_ms, undos, hints, undealt, clock_ms, play),
        )
    }

    pub(crate) fn set_outcome_time(&self, play: PlayId, at: Timestamp) -> Result<()> {
        self.execute("UPDATE plays SET outcome_at = ? WHERE id = ?", (at, play))
    }

    pub(crate) fn set_clock(&self, play: PlayId, clock_ms: i64) -> Result<()> {
        self.execute("UPDATE plays SET clock_ms = ?1 WHERE id = ?2 AND clock_ms != ?1", (clock_ms, play))
    }

    pub(crate) fn owner_of(&self, play: PlayId) -> Result<Option<Owner>> {
        self.row("SELECT player, seat FROM plays WHERE id = ?", [play], read_owner)
    }

    pub(crate) fn log(&self, play: PlayId) -> Result<Log> {
        let sql = "SELECT player, seat, mark, deal, started_at, previous, daily, rulebook, setup, clock_ms,
                   outcome_at, practice FROM plays WHERE id = ?";
        let row = self.row(sql, [play], |row| {
            let origin = Origin {
                owner: read_owner(row)?,
                mark: row.get(2)?,
                deal: row
                    .get_ref(3)?
                    .as_str_or_null()?
                    .map(str::parse)
                    .transpose()
                    .map_err(FromSqlError::other)?,
                started_at: row.get(4)?,
                previous: row.get(5)?,
                daily: row.get(6)?,
                practice: row.get(11)?,
            };
            let setup: Option<Json<Setup>> = row.get(8)?;
            Ok((origin, row.get::<_, RulebookId>(7)?, setup, row.get(9)?, row.get(10)?))
        })?;
        let (origin, rulebook, setup, clock_ms, outcome_at) =
            row.ok_or_else(|| StoreError::unreadable("a missing game"))?;
        let sql = "SELECT event, clock_ms FROM events WHERE play = ? ORDER BY number";
        let events = self.rows(sql, [play], |row| Ok((row.get::<_, Json<Event>>(0)?.0, row.get(1)?)))?;
        let on_table = match origin.owner {
            Owner::Player(player) => self.plays_on_tables(player)?.contains(&play),
            Owner::Seat(_) => false,
        };
        let start = origin.deal.map(Start::Deal).or(setup.map(|Json(setup)| Start::Piles(setup)));
        let start = start.ok_or_else(|| StoreError::unreadable("a game with no start"))?;
        let transcript = Transcript { dealt: Record::new(self.game(rulebook)?, start), events };
        Ok(Log { origin, clock_ms, outcome_at, on_table, practice: self.is_practice(play)?, transcript })
    }
}

fn read_owner(row: &Row<'_>) -> rusqlite::Result<Owner> {
    match row.get(0)? {
        Some(player) => Ok(Owner::Player(player)),
        None => row.get(1).map(Owner::Seat),
    }
}

impl ToSql for PlayOutcome {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let word = match self {
            Self::Untouched => "untouched",
            Self::Open => "open",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Ended => "ended",
        };
        Ok(word.into())
    }
}

impl FromSql for PlayOutcome {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Self::deserialize(StrDeserializer::<de::value::Error>::new(value.as_str()?))
            .map_err(FromSqlError::other)
    }
}
