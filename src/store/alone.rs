//! A database that one connection has to itself, as in a browser, whose storage has no shared memory and no locks.

use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;
use rusqlite::backup::Backup;
use rusqlite_migration::{M, Migrations};

use super::OpenError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keeping {
    Stored,
    /// In memory, beginning with what is stored.
    Copied,
    /// In memory.
    Empty,
}

pub(super) fn connect(path: &Path, migrations: &[M<'_>], keeping: Keeping) -> Result<Connection, OpenError> {
    let unusable = |cause: &dyn ToString| OpenError::Unusable { cause: cause.to_string() };
    let open = || -> rusqlite::Result<(Connection, u32)> {
        let db = match keeping {
            Keeping::Stored => exclusive(path)?,
            Keeping::Copied => copy(&exclusive(path)?, Connection::open_in_memory()?)?,
            Keeping::Empty => Connection::open_in_memory()?,
        };
        let version = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if keeping == Keeping::Stored && (1..migrations.len()).contains(&(version as usize)) {
            copy(&db, exclusive(&path.with_extension("db.before"))?)?;
        }
        Ok((db, version))
    };
    let (mut db, found) = open().map_err(|cause| unusable(&cause))?;
    if found as usize > migrations.len() {
        return Err(OpenError::Newer { path: path.into(), found, known: migrations.len() });
    }
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
        .map_err(|cause| unusable(&cause))?;
    db.set_prepared_statement_cache_capacity(128);
    Migrations::from_slice(migrations).to_latest(&mut db).map_err(|cause| unusable(&cause))?;
    Ok(db)
}

/// This mode keeps the log's index in ordinary memory.
fn exclusive(path: &Path) -> rusqlite::Result<Connection> {
    let db = Connection::open(path)?;
    db.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    Ok(db)
}

fn copy(from: &Connection, mut to: Connection) -> rusqlite::Result<Connection> {
    Backup::new(from, &mut to)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    Ok(to)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: M<'static> = M::up("CREATE TABLE notes (text); INSERT INTO notes VALUES ('old')");
    const SECOND: M<'static> = M::up("UPDATE notes SET text = 'new'");

    #[test]
    fn a_migration_keeps_a_copy_and_an_older_version_then_keeps_off() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("notes.db");
        let note = |path: &Path, migrations: &[M<'_>]| {
            let db = connect(path, migrations, Keeping::Stored)?;
            Ok::<String, OpenError>(db.query_row("SELECT text FROM notes", [], |row| row.get(0)).unwrap())
        };
        assert_eq!(note(&path, &[FIRST]).unwrap(), "old");
        assert_eq!(note(&path, &[FIRST, SECOND]).unwrap(), "new");
        assert_eq!(note(&path.with_extension("db.before"), &[FIRST]).unwrap(), "old");
        assert!(matches!(note(&path, &[FIRST]), Err(OpenError::Newer { found: 2, known: 1, .. })));
    }
}
