//! Rule files in a database of their own, for a browser, which has no folder for them.

use std::path::Path;

use rusqlite::Connection;
use rusqlite_migration::M;

use super::{Keeping, OpenError, Result, alone};

/// A file gets a new version each time that it is written. A released migration never changes.
const MIGRATIONS: &[M<'static>] = &[M::up(
    "CREATE TABLE files (version INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, text TEXT NOT NULL) STRICT",
)];

pub(crate) struct RuleTexts(Connection);

impl RuleTexts {
    pub(crate) fn open(folder: &Path, keeping: Keeping) -> Result<Self, OpenError> {
        alone::connect(&folder.join("games.db"), MIGRATIONS, keeping).map(Self)
    }

    /// Each file's name and version, in the order of the names.
    pub(crate) fn versions(&self) -> Result<Vec<(String, u32)>> {
        let mut query = self.0.prepare_cached("SELECT name, version FROM files ORDER BY name")?;
        Ok(query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    pub(crate) fn read(&self, name: &str) -> Result<String> {
        Ok(self.0.query_row("SELECT text FROM files WHERE name = ?", [name], |row| row.get(0))?)
    }

    pub(crate) fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(self.0.execute("REPLACE INTO files (name, text) VALUES (?, ?)", [name, text]).map(drop)?)
    }

    pub(crate) fn remove(&self, name: &str) -> Result<()> {
        Ok(self.0.execute("DELETE FROM files WHERE name = ?", [name]).map(drop)?)
    }
}
