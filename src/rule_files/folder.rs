//! The host's own games, as a folder on disk.

use std::fs::{self, DirEntry};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use super::load::load;
use crate::app::{FileStamp, RuleFolder};
use crate::rules::Game;

/// A file that is replaced or removed is kept beside the others, as `NAME.toml.bak`.
pub(crate) struct DiskFolder(pub(crate) PathBuf);

impl RuleFolder for DiskFolder {
    fn place(&self) -> String {
        self.0.display().to_string()
    }

    fn list(&self) -> Vec<FileStamp> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut stamps: Vec<FileStamp> = entries.filter_map(stamp_of).collect();
        stamps.sort();
        stamps
    }

    fn load(&self, file: &str) -> Result<Game, String> {
        let path = self.0.join(file);
        load(&path).map_err(|error| without_path(&format!("{error:#}"), &path))
    }

    /// By way of another file, so that a full disk or a power cut leaves the old text whole.
    fn write(&self, file: &str, text: &str) -> io::Result<()> {
        let path = self.0.join(file);
        fs::create_dir_all(&self.0)?;
        if path.exists() {
            fs::copy(&path, backup_of(&path))?;
        }
        let partial = path.with_extension("part");
        let mut file = fs::File::create(&partial)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        fs::rename(&partial, path)
    }

    fn remove(&self, file: &str) -> io::Result<()> {
        let path = self.0.join(file);
        fs::rename(&path, backup_of(&path))
    }
}

fn stamp_of(entry: DirEntry) -> Option<FileStamp> {
    let file = Some(entry.file_name().to_string_lossy().into_owned()).filter(|file| is_rule_file(file))?;
    let metadata = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?;
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Some(FileStamp { file, version: modified.unwrap_or_default().as_nanos(), bytes: metadata.len() })
}

/// Editors and file managers leave hidden companions beside a file. Notepad adds ".txt" to its name.
fn is_rule_file(file: &str) -> bool {
    let name = file.to_lowercase();
    !name.starts_with('.') && (name.ends_with(".toml") || name.ends_with(".toml.txt"))
}

fn backup_of(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

/// What a message says after it has named this file.
fn without_path(message: &str, path: &Path) -> String {
    let rest = message.split_once(&path.display().to_string()).map_or(message, |(_, rest)| rest);
    rest.trim_start_matches([',', ':', ' ']).into()
}
