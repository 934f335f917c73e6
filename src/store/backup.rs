//! A backup is a copy of the database, with one more table that holds the user's rule files.

use std::path::Path;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags};

use super::open::inspect;
use super::privacy::FILE_NAME;
use super::{OpenError, Result, Store};

/// A rule file's name and contents.
pub(crate) type PackedFile = (String, Vec<u8>);

const EVERY_PAGE: i32 = -1;

/// Copies a data folder's database, as it stood at one moment, into an empty file. A server may be using it.
pub(crate) fn copy_database(folder: &Path, copy: &Path, rule_files: &[PackedFile]) -> Result<(), OpenError> {
    let path = folder.join(FILE_NAME);
    if !path.is_file() {
        return Err(OpenError::Missing { folder: folder.into() });
    }
    inspect(&path)?;
    let fill = || {
        // A connection that may write takes its log away again, if no server has it open.
        let source = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        let mut copy = Connection::open(copy)?;
        if Backup::new(&source, &mut copy)?.step(EVERY_PAGE)? != StepResult::Done {
            return Err("another program has it locked".into());
        }
        copy.execute_batch(
            "PRAGMA journal_mode = DELETE;
             CREATE TABLE IF NOT EXISTS packed_files (name TEXT PRIMARY KEY, contents BLOB NOT NULL) STRICT",
        )?;
        for (name, contents) in rule_files {
            copy.execute("INSERT OR REPLACE INTO packed_files VALUES (?, ?)", (name, contents))?;
        }
        Ok(())
    };
    fill()
        .map_err(|cause: Box<dyn std::error::Error>| OpenError::NotCopied { path, cause: cause.to_string() })
}

impl Store {
    /// Those that a restored backup still holds.
    pub(crate) fn packed_files(&self) -> Result<Vec<PackedFile>> {
        if !self.db.table_exists(None, "packed_files")? {
            return Ok(Vec::new());
        }
        self.rows("SELECT name, contents FROM packed_files", [], |row| row.try_into())
    }

    pub(crate) fn forget_packed_files(&self) -> Result<()> {
        Ok(self.db.execute_batch("DROP TABLE IF EXISTS packed_files")?)
    }
}
