//! The data folder: where it is, and its backup as one file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::formats::MAX_BYTES;
use crate::store::{PackedFile, Store, copy_database};

/// Holds the host's own rule files.
pub(super) const GAMES: &str = "games";

pub(super) fn chosen_or_usual(chosen: Option<PathBuf>) -> Result<PathBuf> {
    let usual = || Some(directories::ProjectDirs::from("", "", "patience")?.data_dir().into());
    chosen.or_else(usual).context("there is no home folder to keep games in: name one with --data")
}

/// Copies the database and the rule files to a file that is new or empty. Gives the number of rule files.
pub(crate) fn back_up(folder: Option<PathBuf>, file: &Path) -> Result<usize> {
    let (folder, name) = (chosen_or_usual(folder)?, file.display());
    let is_empty = fs::symlink_metadata(file).ok().map(|there| there.is_file() && there.len() == 0);
    ensure!(is_empty != Some(false), "{name} exists, and was left untouched. Choose another name");
    let games = folder.join(GAMES);
    let rule_files = rule_files(&games).with_context(|| format!("cannot read {}", games.display()))?;

    let cannot_write = || format!("cannot write {name}");
    let draft = tempfile::NamedTempFile::new_in(file.with_file_name(".")).with_context(cannot_write)?;
    copy_database(&folder, draft.path(), &rule_files)?;
    if is_empty.is_some() { draft.persist(file) } else { draft.persist_noclobber(file) }
        .with_context(cannot_write)?;
    Ok(rule_files.len())
}

/// Every file that could be a game or its parent.
fn rule_files(games: &Path) -> io::Result<Vec<PackedFile>> {
    let mut files = Vec::new();
    for entry in games.exists().then(|| fs::read_dir(games)).transpose()?.into_iter().flatten() {
        let (path, name) =
            entry.map(|entry| (entry.path(), entry.file_name().to_string_lossy().into_owned()))?;
        let fits = fs::metadata(&path).is_ok_and(|file| file.is_file() && file.len() <= 2 * MAX_BYTES as u64);
        if fits && !name.starts_with('.') && !name.ends_with(".bak") {
            files.push((name, fs::read(path)?));
        }
    }
    Ok(files)
}

/// Puts back the rule files of a backup that has been restored, but for those whose names are in use.
pub(super) fn unpack_rule_files(store: &Store, folder: &Path) -> Result<()> {
    let games = folder.join(GAMES);
    for (name, contents) in store.packed_files()? {
        let path = games.join(Path::new(&name).file_name().unwrap_or_default());
        if !path.exists() {
            let write = |mut file: File| file.write_all(&contents).and_then(|()| file.sync_all());
            let written = fs::create_dir_all(&games).and_then(|()| File::create_new(&path)).and_then(write);
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    Ok(store.forget_packed_files()?)
}
