//! The SQLite database: players, their games and settings, and matches.

mod alone;
#[cfg(feature = "server")]
mod backup;
mod challenges;
mod departures;
mod error;
mod history;
mod ids;
mod matches;
mod open;
mod players;
mod plays;
mod privacy;
mod recount;
mod rule_texts;
mod rulebooks;
mod tables;
mod tokens;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use rusqlite::{Connection, OptionalExtension, Params, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use alone::Keeping;
#[cfg(feature = "server")]
pub(crate) use backup::{PackedFile, copy_database};
pub(crate) use challenges::ChallengeRow;
pub(crate) use departures::Departure;
pub(crate) use error::{OpenError, StoreError};
pub(crate) use history::{Entry, Selection};
pub(crate) use ids::{GroupId, MatchId, PlayId, PlayerId, SeatId};
pub(crate) use matches::{Ending, Format, MatchRow, Seat, Terms};
pub(crate) use plays::{Log, Origin, Owner};
pub(crate) use rule_texts::RuleTexts;
pub(crate) use tables::{Placement, Unfinished};
pub(crate) use tokens::{Grant, TokenHash, random_text};

use crate::rules::Game;
use ids::RulebookId;

/// A time of day in milliseconds since 1970.
pub(crate) type Timestamp = i64;

const WAIT_FOR_A_WRITER: Duration = Duration::from_secs(5);

type Result<T, E = StoreError> = std::result::Result<T, E>;

/// The database of one data folder, which no other process can open meanwhile.
pub(crate) struct Store {
    db: Connection,
    games: RefCell<HashMap<RulebookId, Game>>,
    game_keys: RefCell<Option<Arc<HashSet<String>>>>,
    _lock: Option<File>,
}

impl Store {
    pub(crate) fn open(folder: &Path) -> Result<Self, OpenError> {
        let lock = open::lock(folder)?;
        let db = open::connect(&folder.join(open::FILE_NAME), open::MIGRATIONS)?;
        Self::over(db, Some(lock)).map_err(|cause| OpenError::unwritable(folder, cause))
    }

    /// For a browser, where the caller keeps other tabs off.
    pub(crate) fn open_alone(folder: &Path, keeping: Keeping) -> Result<Self, OpenError> {
        let db = alone::connect(&folder.join(open::FILE_NAME), open::MIGRATIONS, keeping)?;
        Self::over(db, None).map_err(|cause| OpenError::Unusable { cause: cause.to_string() })
    }

    fn over(db: Connection, lock: Option<File>) -> Result<Self> {
        let store = Self { db, games: RefCell::default(), game_keys: RefCell::default(), _lock: lock };
        store.recount().map(|()| store)
    }

    /// Starts a transaction, or one nested in the present one.
    pub(crate) fn begin(&self) -> Result<()> {
        self.execute("SAVEPOINT work", [])
    }

    pub(crate) fn commit(&self) -> Result<()> {
        self.execute("RELEASE work", [])
    }

    /// Takes back the innermost transaction.
    pub(crate) fn roll_back(&self) {
        if self.db.execute_batch("ROLLBACK TO work; RELEASE work").is_err() {
            // This fails only if SQLite has already rolled everything back by itself.
            let _ = self.db.execute_batch("ROLLBACK");
        }
    }

    /// False also after SQLite has given a transaction up, as it may on a full disk.
    pub(crate) fn in_transaction(&self) -> bool {
        !self.db.is_autocommit()
    }

    /// Moves SQLite's log into the database file, so that a copy of that file alone is whole.
    pub(crate) fn empty_log(&self) -> Result<()> {
        // Another program may be reading, and the next move must not wait for that to end.
        self.db.busy_timeout(Duration::ZERO)?;
        let moved = self.db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
        self.db.busy_timeout(WAIT_FOR_A_WRITER)?;
        Ok(moved?)
    }

    /// A count that grows with each write.
    pub(crate) fn writes(&self) -> u64 {
        self.db.total_changes()
    }

    fn execute(&self, sql: &str, params: impl Params) -> Result<()> {
        self.db.prepare_cached(sql)?.execute(params)?;
        Ok(())
    }

    fn value<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<T> {
        Ok(self.db.prepare_cached(sql)?.query_row(params, |row| row.get(0))?)
    }

    fn row<T>(&self, sql: &str, params: impl Params, read: Reader<T>) -> Result<Option<T>> {
        Ok(self.db.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    fn rows<T>(&self, sql: &str, params: impl Params, read: Reader<T>) -> Result<Vec<T>> {
        Ok(self.db.prepare_cached(sql)?.query_map(params, read)?.collect::<Result<_, _>>()?)
    }
}

type Reader<T> = fn(&Row<'_>) -> rusqlite::Result<T>;

/// A column of JSON text.
struct Json<T>(T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let text = serde_json::to_string(&self.0);
        text.map(Into::into).map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}
