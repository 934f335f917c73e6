//! Merging results files.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::entry::{DealResult, Entry, Spellings, Subject};
use super::range::DealSet;
use super::results::{check_free, read_entries};
use super::totals::Fate;
use super::{DealRange, Ledger};
use crate::cards::DealNumber;

/// Several results files taken together. A deal counts once however often it is there.
pub(crate) struct Merged {
    pub(crate) subject: Subject,
    pub(crate) ledger: Ledger,
    /// The deals that no file has.
    pub(crate) gaps: Vec<DealRange>,
    /// The deals that were done more than once, other than to retry an undecided one.
    pub(crate) overlaps: Vec<DealRange>,
}

/// Totals results files, and writes one line a deal to `out` if it is given.
pub(crate) fn merge(paths: &[PathBuf], out: Option<&Path>) -> Result<Merged> {
    let output = out.map(|out| Output::claim(out, paths)).transpose()?;
    let (mut first, mut surveys, mut verdicts) = (None, Vec::new(), Verdicts::default());
    let (mut ledger, mut overlaps) = (Ledger::default(), DealSet::default());
    read_all(paths, |Entry { subject, deal, result, survey, .. }, _| {
        let (spellings, first_deal) = first.get_or_insert_with(|| (Spellings::of(subject.clone()), deal));
        spellings.check(subject)?;
        ensure!(
            deal.is_microsoft() == first_deal.is_microsoft(),
            "deals {first_deal} and {deal} are from different series"
        );
        verdicts.check(deal, &result)?;
        if !surveys.contains(&survey) {
            surveys.push(survey);
        }
        if ledger.repeats(deal, &result) {
            overlaps.insert(deal);
        }
        ledger.enter(deal, &result);
        Ok(())
    })?;
    let subject = first.context("the files hold no results")?.0.into_first();
    if let Some((output, out)) = output.zip(out) {
        output.fill(paths, &ledger).with_context(|| format!("cannot write {}", out.display()))?;
    }
    Ok(Merged {
        subject,
        gaps: ledger.done.gaps_across(&surveys),
        overlaps: overlaps.runs().collect(),
        ledger,
    })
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
    fn fill(self, inputs: &[PathBuf], ledger: &Ledger) -> Result<()> {
        let draft_beside = |path: &Path| -> Result<_> {
            let draft =
                tempfile::Builder::new().make_in(path.with_file_name("."), |path| File::create_new(path))?;
            copy_lines_that_count(inputs, ledger, draft.as_file())?;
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
            Self::Stream(path) => copy_lines_that_count(inputs, ledger, &File::create(path)?)?,
        }
        Ok(())
    }
}

fn copy_lines_that_count(inputs: &[PathBuf], ledger: &Ledger, file: &File) -> Result<()> {
    let (mut file, mut written) = (BufWriter::new(file), DealSet::default());
    read_all(inputs, |Entry { deal, result, .. }, text| {
        if ledger.repeats(deal, &result) && written.insert(deal) {
            file.write_all(text)?;
            file.write_all(b"\n")?;
        }
        Ok(())
    })?;
    ensure!(written == ledger.done, "the files must be read twice, and one of them is a pipe or has changed");
    Ok(file.flush()?)
}
