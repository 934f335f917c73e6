//! Results files: carrying one on after a break, and merging several.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::entry::{Entry, Subject};
use super::range::DealSet;
use super::totals::Fate;
use super::{DealRange, Ledger};
use crate::formats::MAX_BYTES;

/// A line holds a rule file at most, and a little more.
const MOST_LINE_BYTES: u64 = 2 * MAX_BYTES as u64;

/// The part of a file that is worth keeping.
struct Intact {
    bytes: u64,
    ends_in_newline: bool,
}

/// Passes on each entry and its text. A last line that was cut short is left out; any other bad line is an error.
fn read_entries(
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
        match serde_json::from_slice(text) {
            Ok(entry) => take(entry, text).with_context(place)?,
            Err(_) if text.is_empty() => {}
            Err(error) if error.is_eof() && reader.fill_buf()?.is_empty() => break,
            Err(error) => bail!("{}: this is not a survey's result: {error}", place()),
        }
        intact =
            Intact { bytes: intact.bytes + written.len() as u64, ends_in_newline: written.ends_with(b"\n") };
    }
    Ok(intact)
}

/// Opens a results file to add to it, and counts the deals of `range` that it already holds.
pub(super) fn resume(path: &Path, subject: &Subject, range: DealRange) -> Result<(File, Ledger)> {
    let cannot_write = || format!("cannot write {}", path.display());
    let mut file = OpenOptions::new()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
        .with_context(cannot_write)?;
    let mut ledger = Ledger::default();
    if !file.metadata()?.is_file() {
        return Ok((file, ledger));
    }
    // Some network file systems have no locks, and a survey is still worth running there.
    let is_busy = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    ensure!(!is_busy, "another survey is writing {}", path.display());
    let intact = read_entries(path, &file, |entry, _| {
        subject.check_same(&entry.subject)?;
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
    Ok((file, ledger))
}

/// Several results files taken together. A deal counts once however often it is there.
pub(crate) struct Merged {
    pub(crate) subject: Subject,
    pub(crate) ledger: Ledger,
    /// The deals that no file has.
    pub(crate) gaps: Vec<DealRange>,
    /// The deals that were done more than once, other than to retry an undecided one.
    pub(crate) overlaps: Vec<DealRange>,
}

fn read_all(paths: &[PathBuf], mut take: impl FnMut(Entry, &[u8]) -> Result<()>) -> Result<()> {
    paths.iter().try_for_each(|path| {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        read_entries(path, &file, &mut take).map(drop)
    })
}

/// Totals results files, and writes one line a deal to `out` if it is given.
pub(crate) fn merge(paths: &[PathBuf], out: Option<&Path>) -> Result<Merged> {
    let (mut first, mut surveys) = (None, Vec::new());
    let (mut ledger, mut overlaps) = (Ledger::default(), DealSet::default());
    read_all(paths, |Entry { subject, deal, result, survey, .. }, _| {
        let (first_subject, first_deal) = first.get_or_insert_with(|| (subject.clone(), deal));
        first_subject.check_same(&subject)?;
        ensure!(
            deal.is_microsoft() == first_deal.is_microsoft(),
            "deals {first_deal} and {deal} are from different series"
        );
        if !surveys.contains(&survey) {
            surveys.push(survey);
        }
        let repeats_undecided = result.repeats(ledger.open.get(&deal));
        if !ledger.enter(deal, &result) || repeats_undecided {
            overlaps.insert(deal);
        }
        Ok(())
    })?;
    let (subject, _) = first.context("the files hold no results")?;
    if let Some(out) = out {
        write_merged(paths, &ledger, out).with_context(|| format!("cannot write {}", out.display()))?;
    }
    Ok(Merged {
        subject,
        gaps: ledger.done.gaps_across(&surveys),
        overlaps: overlaps.runs().collect(),
        ledger,
    })
}

/// Copies the lines that count. `out` is replaced only once it is whole, so it may be one of the inputs.
fn write_merged(paths: &[PathBuf], ledger: &Ledger, out: &Path) -> Result<()> {
    let is_file = fs::metadata(out).map_or(true, |metadata| metadata.is_file());
    let draft = if is_file { out.with_added_extension("merging") } else { out.to_owned() };
    let (mut file, mut written) = (BufWriter::new(File::create(&draft)?), DealSet::default());
    read_all(paths, |entry, text| {
        let counts =
            entry.result.fate() != Fate::Unknown || entry.result.repeats(ledger.open.get(&entry.deal));
        if counts && written.insert(entry.deal) {
            file.write_all(text)?;
            file.write_all(b"\n")?;
        }
        Ok(())
    })?;
    let file = file.into_inner()?;
    if is_file {
        file.sync_all()?;
        fs::rename(draft, out)?;
    }
    Ok(())
}
