//! The connection, its transactions and the shapes of query that every table uses.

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

use super::ids::RulebookId;
use super::privacy::FILE_NAME;
use super::{Keeping, OpenError, StoreError, alone, open};
use crate::rules::Game;

/// A time of day in milliseconds since 1970.
pub(crate) type Timestamp = i64;

const WAIT_FOR_A_WRITER: Duration = Duration::from_secs(5);

pub(super) type Result<T, E = StoreError> = std::result::Result<T, E>;

/// The database of one data folder, which no other process can open meanwhile.
pub(crate) struct Store {
    pub(super) db: Connection,
    pub(super) games: RefCell<HashMap<RulebookId, Game>>,
    pub(super) game_keys: RefCell<Option<Arc<HashSet<String>>>>,
    _lock: Option<File>,
}

impl Store {
    pub(crate) fn open(folder: &Path) -> Result<Self, OpenError> {
        let lock = open::lock(folder)?;
        let db = open::connect(&folder.join(FILE_NAME), open::MIGRATIONS)?;
        Self::over(db, Some(lock)).map_err(|cause| OpenError::unwritable(folder, cause))
    }

    /// For a browser, where the caller keeps other tabs off.
    pub(crate) fn open_alone(folder: &Path, keeping: Keeping) -> Result<Self, OpenError> {
        let db = alone::connect(&folder.join(FILE_NAME), open::MIGRATIONS, keeping)?;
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

    pub(super) fn execute(&self, sql: &str, params: impl Params) -> Result<()> {
        self.db.prepare_cached(sql)?.execute(params)?;
        Ok(())
    }

    pub(super) fn value<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<T> {
        Ok(self.db.prepare_cached(sql)?.query_row(params, |row| row.get(0))?)
    }

    pub(super) fn row<T>(&self, sql: &str, params: impl Params, read: Reader<T>) -> Result<Option<T>> {
        Ok(self.db.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    pub(super) fn rows<T>(&self, sql: &str, params: impl Params, read: Reader<T>) -> Result<Vec<T>> {
        Ok(self.db.prepare_cached(sql)?.query_map(params, read)?.collect::<Result<_, _>>()?)
    }
}

pub(super) type Reader<T> = fn(&Row<'_>) -> rusqlite::Result<T>;

/// A column of JSON text.
pub(super) struct Json<T>(pub T);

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
