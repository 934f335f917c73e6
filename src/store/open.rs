//! Taking charge of a data folder: locking it, checking the database and bringing it up to date.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use rusqlite::backup::Progress;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags};
use rusqlite_migration::{M, Migrations};

use super::OpenError;
use super::privacy::{close_to_others, keep_private};

/// Schema version *n* is the result of the first *n* of these. A released one never changes.
pub(super) const MIGRATIONS: &[M<'static>] = &[
    M::up(include_str!("schema-1.sql")),
    M::up(include_str!("schema-2.sql")),
    M::up(include_str!("schema-3.sql")),
    M::up(include_str!("schema-4.sql")),
];

/// "Pati", in the file's header.
const APPLICATION_ID: i32 = 0x5061_7469;

/// Creates the folder if need be, and holds it until the returned file is closed or the process dies.
pub(super) fn lock(folder: &Path) -> Result<File, OpenError> {
    let file = fs::create_dir_all(folder)
        .and_then(|()| File::options().create(true).append(true).open(folder.join("lock")))
        .map_err(|cause| OpenError::unwritable(folder, cause))?;
    match file.try_lock() {
        Ok(()) => {
            close_to_others(folder).map(|()| file).map_err(|cause| OpenError::unwritable(folder, cause))
        }
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse { folder: folder.into() }),
        Err(TryLockError::Error(cause)) => Err(OpenError::unwritable(folder, cause)),
    }
}

pub(super) fn connect(path: &Path, migrations: &[M<'_>]) -> Result<Connection, OpenError> {
    let version = if path.exists() { inspect(path)? } else { 0 };
    if version as usize > migrations.len() {
        return Err(OpenError::Newer { path: path.into(), found: version, known: migrations.len() });
    }
    let unwritable = |cause| OpenError::unwritable(path, cause);
    let mut db = Connection::open(path).map_err(unwritable)?;
    if (1..migrations.len()).contains(&(version as usize)) {
        let backup = unused_name(&path.with_extension(format!("db.schema-{version}")));
        db.backup(MAIN_DB, &backup, None::<fn(Progress)>)
            .map_err(|cause| OpenError::unwritable(&backup, cause))?;
        keep_private(&backup);
    }
    // `synchronous = FULL` makes a commit outlast a power cut as well as a crash, on macOS only with `fullfsync`.
    db.execute_batch(&format!(
        "PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
         PRAGMA application_id = {APPLICATION_ID};"
    ))
    .map_err(unwritable)?;
    db.set_prepared_statement_cache_capacity(128);
    Migrations::from_slice(migrations)
        .to_latest(&mut db)
        .map_err(|cause| OpenError::unwritable(path, cause))?;
    Ok(db)
}

/// The name itself, or with the first number after it that no file has.
fn unused_name(path: &Path) -> PathBuf {
    let numbered = (2..).map(|number: u32| path.with_added_extension(number.to_string()));
    [path.to_owned()]
        .into_iter()
        .chain(numbered)
        .find(|name| !name.exists())
        .expect("the numbers do not run out")
}

/// The schema version of a sound database of ours, found without changing what it holds.
pub(super) fn inspect(path: &Path) -> Result<u32, OpenError> {
    // A kill during the very first start can leave a journal, which only a writer can roll back.
    let is_interrupted = path.with_extension("db-journal").exists();
    let access =
        if is_interrupted { OpenFlags::SQLITE_OPEN_READ_WRITE } else { OpenFlags::SQLITE_OPEN_READ_ONLY };
    let header = || {
        Connection::open_with_flags(path, access)?.query_row(
            "SELECT quick_check, application_id, user_version, (SELECT count(*) FROM sqlite_schema)
             FROM pragma_quick_check, pragma_application_id, pragma_user_version",
            [],
            |row| <(String, i32, u32, u32)>::try_from(row),
        )
    };
    let damaged = |cause: String| OpenError::Damaged { path: path.into(), cause: cause.replace('\n', " ") };
    // SQLite would take it for a new database, and delete the log with the latest games.
    let size = |path: &Path| fs::metadata(path).map_or(0, |metadata| metadata.len());
    if size(path) == 0 && size(&path.with_extension("db-wal")) > 0 {
        return Err(damaged("it is empty, but its log is not".into()));
    }
    match header() {
        Ok((check, ..)) if check != "ok" => Err(damaged(check)),
        Ok((_, APPLICATION_ID, version, _)) | Ok((_, 0, version @ 0, 0)) => Ok(version),
        Ok(_) => Err(OpenError::Foreign { path: path.into() }),
        Err(cause) => Err(match cause.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => damaged(cause.to_string()),
            _ => OpenError::unwritable(path, cause),
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::privacy::FILE_NAME;

    #[test]
    fn a_migration_backs_the_file_up_first_and_spares_an_earlier_backup() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE_NAME);
        connect(&path, MIGRATIONS).unwrap().execute("UPDATE players SET settings = 'kept'", []).unwrap();
        let earlier = path.with_extension(format!("db.schema-{}", MIGRATIONS.len()));
        fs::write(&earlier, "earlier").unwrap();

        let later = [MIGRATIONS, &[M::up("UPDATE players SET settings = 'migrated'")]].concat();
        let migrated = connect(&path, &later).unwrap();

        let settings = |db: &Connection| -> String {
            db.query_row("SELECT settings FROM players", [], |row| row.get(0)).unwrap()
        };
        assert_eq!(settings(&migrated), "migrated");
        assert_eq!(settings(&Connection::open(earlier.with_added_extension("2")).unwrap()), "kept");
        assert_eq!(fs::read_to_string(earlier).unwrap(), "earlier");
    }

    #[test]
    fn a_commit_reaches_the_disk_itself_on_macos_too() {
        let folder = tempfile::tempdir().unwrap();
        let db = connect(&folder.path().join(FILE_NAME), MIGRATIONS).unwrap();
        let setting = |name| db.pragma_query_value(None, name, |row| row.get::<_, u8>(0)).unwrap();
        assert_eq!(["synchronous", "fullfsync"].map(setting), [2, 1]);
    }
}
