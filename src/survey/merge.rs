//! Merging results files.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::DealRange;
use super::entry::{DealResult, Entry, Spellings};
use super::ledger::Ledger;
use super::range::DealSet;
use super::report::{Report, Row};
use super::results::{check_free, read_entries};
use super::totals::Fate;
use crate::cards::DealNumber;
use crate::rules::Settings;

/// Several results files taken together. A deal counts once however often it is there.
pub(crate) struct Merged {
    pub(crate) report: Report,
    /// For each row of the report.
    pub(crate) faults: Vec<Faults>,
}

pub(crate) struct Faults {
    pub(crate) settings: Settings,
    /// The deals that no file has.
    pub(crate) gaps: Vec<DealRange>,
    /// The deals that were done more than once, other than to retry an undecided one.
    pub(crate) overlaps: Vec<DealRange>,
}

/// The lines of one value of a sweep, or all the lines of a plain survey.
struct Part {
    settings: Settings,
    spellings: Spellings,
    verdicts: Verdicts,
    ledger: Ledger,
    overlaps: DealSet,
}

impl Part {
    fn of(entry: &Entry) -> Self {
        Self {
            settings: entry.sweep.clone(),
            spellings: Spellings::of(entry.subject.clone()),
            verdicts: Verdicts::default(),
            ledger: Ledger::new(!entry.sweep.is_empty()),
            overlaps: DealSet::default(),
        }
    }

    fn enter(&mut self, Entry { subject, deal, result, .. }: Entry) -> Result<()> {
        self.spellings.check(subject)?;
        self.verdicts.check(deal, &result)?;
        if self.ledger.repeats(deal, &result) {
            self.overlaps.insert(deal);
        }
        self.ledger.enter(deal, &result);
        Ok(())
    }

    fn close(self, surveys: &[DealRange]) -> (Row, Faults) {
        let (gaps, overlaps) = (self.ledger.done.gaps_across(surveys), Vec::from_iter(self.overlaps.runs()));
        let mut row = Row::new(self.spellings.into_first(), self.settings.clone(), self.ledger);
        row.notes.extend([("gaps".into(), json!(gaps)), ("overlaps".into(), json!(overlaps))]);
        (row, Faults { settings: self.settings, gaps, overlaps })
    }
}

/// Totals results files, and writes one line a deal to `out` if it is given.
pub(crate) fn merge(paths: &[PathBuf], out: Option<&Path>) -> Result<Merged> {
    let output = out.map(|out| Output::claim(out, paths)).transpose()?;
    let (mut first_deal, mut surveys, mut parts) = (None, Vec::new(), Vec::<Part>::new());
    read_all(paths, |entry, _| {
        let (first_deal, deal) = (*first_deal.get_or_insert(entry.deal), entry.deal);
        ensure!(
            deal.is_microsoft() == first_deal.is_microsoft(),
            "deals {first_deal} and {deal} are from different series"
        );
        if !surveys.contains(&entry.survey) {
            surveys.push(entry.survey);
        }
        let index = parts.iter().position(|part| part.settings == entry.sweep).unwrap_or(parts.len());
        if index == parts.len() {
            parts.first().map_or(Ok(()), |first| first.spellings.check_sibling(&first.settings, &entry))?;
            parts.push(Part::of(&entry));
        }
        parts[index].enter(entry)
    })?;
    ensure!(!parts.is_empty(), "the files hold no results");
    if let Some((output, out)) = output.zip(out) {
        output.fill(paths, &parts).with_context(|| format!("cannot write {}", out.display()))?;
    }
    let (rows, faults) = parts.into_iter().map(|part| part.close(&surveys)).unzip();
    Ok(Merged { report: Report::of(rows), faults })
}

fn read_all(paths: &[PathBuf], mut take: impl FnMut(Entry, &[u8]) -> Result<()>) -> Result<()> {
    paths.iter().try_for_each(|path| {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        read_entries(path, &file, &mut take).map(drop)
    })
}

/// The deals found winnable, and those found unwinnable, at a bit each.
#[derive(Default)]
struct Verdicts(HashMap<u128, [u128; 2]>);

impl Verdicts {
    fn check(&mut self, deal: DealNumber, result: &DealResult) -> Result<()> {
        if matches!(result, DealResult::Solved { .. }) && result.fate() != Fate::Unknown {
            let [won, lost] = self.0.entry(deal.number() / 128).or_default();
            *(if result.fate() == Fate::Won { &mut *won } else { &mut *lost }) |= 1 << (deal.number() % 128);
            ensure!(
                *won & *lost == 0,
                "opposite verdicts: deal {deal} is both winnable and unwinnable in these files. Solve it again"
            );
        }
        Ok(())
    }
}

/// Where the merged lines go.
enum Output {
    New(PathBuf),
    /// An empty file or one of the inputs, held open to keep surveys from it.
    Replaced(PathBuf, File),
    /// A pipe or a device.
    Stream(PathBuf),
}

impl Output {
    fn claim(out: &Path, inputs: &[PathBuf]) -> Result<Self> {
        match fs::metadata(out) {
            Err(_) => return Ok(Self::New(out.into())),
            Ok(metadata) if !metadata.is_file() => return Ok(Self::Stream(out.into())),
            Ok(_) => {}
        }
        let name = out.display();
        let (file, path) =
            (File::open(out).with_context(|| format!("cannot read {name}"))?, fs::canonicalize(out)?);
        check_free(file.try_lock_shared(), out)?;
        let is_input = inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == path));
        ensure!(
            is_input || file.metadata()?.len() == 0,
            "{name} exists and is not one of the files to merge, so it was left untouched. \
             Choose another --out, or list it among the files too"
        );
        Ok(Self::Replaced(path, file))
    }

    /// A file takes its name only once it is whole.
    fn fill(self, inputs: &[PathBuf], parts: &[Part]) -> Result<()> {
        let draft_beside = |path: &Path| -> Result<_> {
            let draft =
                tempfile::Builder::new().make_in(path.with_file_name("."), |path| File::create_new(path))?;
            copy_lines_that_count(inputs, parts, draft.as_file())?;
            draft.as_file().sync_all()?;
            Ok(draft)
        };
        match self {
            Self::New(path) => _ = draft_beside(&path)?.persist_noclobber(path)?,
            Self::Replaced(path, held) => {
                let draft = draft_beside(&path)?;
                draft.as_file().set_permissions(held.metadata()?.permissions())?;
                // Windows replaces no file that is open.
                let _held = cfg!(unix).then_some(held);
                draft.persist(path)?;
            }
            Self::Stream(path) => copy_lines_that_count(inputs, parts, &File::create(path)?)?,
        }
        Ok(())
    }
}

fn copy_lines_that_count(inputs: &[PathBuf], parts: &[Part], file: &File) -> Result<()> {
    let (mut file, mut written) = (BufWriter::new(file), vec![DealSet::default(); parts.len()]);
    read_all(inputs, |Entry { sweep, deal, result, .. }, text| {
        if let Some(index) = parts.iter().position(|part| part.settings == sweep)
            && parts[index].ledger.repeats(deal, &result)
            && written[index].insert(deal)
        {
            file.write_all(text)?;
            file.write_all(b"\n")?;
        }
        Ok(())
    })?;
    let is_whole = written.iter().eq(parts.iter().map(|part| &part.ledger.done));
    ensure!(is_whole, "the files must be read twice, and one of them is a pipe or has changed");
    Ok(file.flush()?)
}
