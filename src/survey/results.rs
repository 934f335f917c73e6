//! Results files: reading one, and carrying it on after a break.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::DealRange;
use super::entry::{Entry, Spellings, Subject};
use super::ledger::Ledger;
use crate::formats::MAX_BYTES;
use crate::rules::Settings;

/// A line holds a rule file at most, and a little more.
const MOST_LINE_BYTES: u64 = 2 * MAX_BYTES as u64;

/// How each line that a survey writes begins.
const LINE_START: &[u8] = br#"{"game":"#;

/// The part of a file that is worth keeping.
pub(super) struct Intact {
    bytes: u64,
    ends_in_newline: bool,
}

/// Passes on each entry and its text. A last line that was cut short is left out; any other bad line is an error.
pub(super) fn read_entries(
    path: &Path,
    file: &File,
    mut take: impl FnMut(Entry, &[u8]) -> Result<()>,
) -> Result<Intact> {
    let mut intact = Intact { bytes: 0, ends_in_newline: true };
    let (mut reader, mut line) = (BufReader::new(file), Vec::new());
    for number in 1_u64.. {
        let place = || format!("{}, line {number}", path.display());
        line.clear();
        if (&mut reader).take(MOST_LINE_BYTES).read_until(b'\n', &mut line).with_context(place)? == 0 {
            break;
        }
        // A machine that loses power may leave zeros where the last bytes were to go.
        let written = &line[..line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
        let text = written.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(written).trim_ascii();
        let begins_as_ours = text.iter().zip(LINE_START).all(|(found, ours)| found == ours);
        match serde_json::from_slice(text) {
            Ok(entry) => take(entry, text).with_context(place)?,
            Err(_) if text.is_empty() => {}
            Err(error) if error.is_eof() && begins_as_ours && reader.fill_buf()?.is_empty() => break,
            Err(error) => bail!("{}: this is not a survey's result: {error}", place()),
        }
        intact =
            Intact { bytes: intact.bytes + written.len() as u64, ends_in_newline: written.ends_with(b"\n") };
    }
    Ok(intact)
}

/// Opens a results file to add to it, and counts the deals of `range` that it already holds under these settings.
pub(super) fn resume(
    path: &Path,
    subject: &Subject,
    settings: &Settings,
    range: DealRange,
    ledger: &mut Ledger,
) -> Result<File> {
    let cannot_write = || format!("cannot write {}", path.display());
    let mut file = OpenOptions::new()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
        .with_context(cannot_write)?;
    if !file.metadata()?.is_file() {
        return Ok(file);
    }
    check_free(file.try_lock(), path)?;
    let mut spellings = Spellings::of(subject.clone());
    let intact = read_entries(path, &file, |entry, _| {
        if entry.sweep != *settings {
            return spellings.check_sibling(settings, &entry);
        }
        spellings.check(entry.subject)?;
        if range.contains(entry.deal) {
            ledger.enter(entry.deal, &entry.result);
        }
        Ok(())
    })?;
    file.set_len(intact.bytes).with_context(cannot_write)?;
    file.seek(SeekFrom::End(0))?;
    if !intact.ends_in_newline {
        file.write_all(b"\n").with_context(cannot_write)?;
    }
    Ok(file)
}

/// Refuses a file whose lock is taken. Some network file systems have no locks, and are still worth working on.
pub(super) fn check_free(lock: Result<(), TryLockError>, path: &Path) -> Result<()> {
    ensure!(!matches!(lock, Err(TryLockError::WouldBlock)), "another survey is writing {}", path.display());
    Ok(())
}
