//! `patience survey` and `patience merge`.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::limits::LimitArguments;
use crate::cli::input::HouseRules;
use crate::cli::output::{Reported, complain, print, printable};
use crate::cli::progress::Progress;
use crate::rules::count;
use crate::survey::{self, Contestant, DealRange, Report, Shard, Sweep, Totals};

const EXAMPLES: &str = "\
Examples:
  patience survey golf 1..100000
  patience survey klondike 1..1000000 --out klondike.jsonl --shard 1/8
  patience survey klondike 1..1000 --sweep draw=3,1 --chart draw.svg
  patience survey golf 1..1000 --player 'python3 player.py'";

/// How the totals are given.
#[derive(Args)]
struct Form {
    /// Print the totals as one line of JSON, or one for each value of a sweep
    #[arg(long)]
    json: bool,
    /// Print them as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Draw them too, with their intervals
    #[arg(long, value_name = "FILE.svg", value_parser = chart_path)]
    chart: Option<PathBuf>,
}

/// A chart replaces its file, so a slip must not cost the results, nor show only after a long survey.
fn chart_path(text: &str) -> Result<PathBuf> {
    let path = Path::new(text);
    ensure!(
        path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("svg")),
        "a chart's name ends in .svg"
    );
    ensure!(path.with_file_name(".").is_dir(), "there is no such folder");
    Ok(path.into())
}

impl Form {
    fn check_apart_from(&self, out: Option<&Path>) -> Result<()> {
        ensure!(out.is_none() || out != self.chart.as_deref(), "--out and --chart need a file each");
        Ok(())
    }

    fn give(&self, report: &Report) -> Result<()> {
        // A closed pipe ends the process, so the chart comes first.
        let drawn = self.chart.as_ref().map_or(Ok(()), |path| {
            fs::write(path, report.chart()).with_context(|| format!("cannot write {}", path.display()))
        });
        print(&match self {
            Self { json: true, .. } => report.json_lines(),
            Self { csv: true, .. } => report.csv()?,
            _ => printable(&report.in_words()),
        })?;
        drawn
    }
}

/// Estimate how often a game can be won, or how often a player wins it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Survey {
    /// A game's name, or the path of a rule file
    game: PathBuf,
    /// The deals, with both ends included
    #[arg(value_name = "FIRST..LAST")]
    deals: DealRange,
    #[command(flatten)]
    house_rules: HouseRules,
    /// Survey each value of a house rule or rule word on the same deals, and compare it with the first; may be repeated
    #[arg(long = "sweep", value_name = "NAME=A,B")]
    sweeps: Vec<Sweep>,
    /// Measure a player who cannot see hidden cards: fair, greedy, random, or the command line of your own program
    #[arg(long)]
    player: Option<Contestant>,
    /// Send your program one more line when a game ends, which it does not answer
    #[arg(long, requires = "player")]
    tell_result: bool,
    /// End a player's game as it stands after so many moves
    #[arg(long, value_name = "N", requires = "player")]
    move_limit: Option<NonZeroUsize>,
    /// Keep a line for each deal. The same command carries on from it, and higher limits retry the undecided
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Do only part K of N
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    limits: LimitArguments,
}

impl Survey {
    pub(crate) fn run(self) -> Result<()> {
        self.form.check_apart_from(self.out.as_deref())?;
        let limits = self.player.as_ref().map_or(self.limits.limits(), |player| self.limits.for_a(player));
        let player = self.player.map(|player| player.limited_to(self.move_limit));
        let survey = survey::Survey {
            game: self.house_rules.game(&self.game)?,
            sweeps: self.sweeps,
            whole: self.deals,
            shard: self.shard,
            player: if self.tell_result { player.map(Contestant::told_results).transpose()? } else { player },
            limits,
            threads: self.limits.jobs(),
        };
        let mut progress = Progress::new(Some(survey.size()));
        let show = move |done: u64, totals: &Totals| {
            progress.show(done, || format!("({})", totals.interval_in_words()));
            Ok(())
        };
        self.form.give(&survey.run(self.out.as_deref(), show)?)
    }
}

/// Total the files of a survey's shards, naming any gaps and overlaps
#[derive(Args)]
#[command(after_help = "Example:\n  patience merge shard-*.jsonl --out all.jsonl")]
pub(crate) struct Merge {
    /// Files that `survey --out` wrote
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Join them into one file, with a line for each deal. It must be new, empty or one of them
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    form: Form,
}

impl Merge {
    pub(crate) fn run(self) -> Result<()> {
        self.form.check_apart_from(self.out.as_deref())?;
        let merged = survey::merge(&self.files, self.out.as_deref())?;
        self.form.give(&merged.report)?;
        for faults in &merged.faults {
            let under = if faults.settings.is_empty() {
                String::new()
            } else {
                format!(" under {}", faults.settings)
            };
            name(
                &format!("overlap{under}: these deals were done more than once, and count once"),
                &faults.overlaps,
            );
            name(&format!("gap{under}: these deals are in no file"), &faults.gaps);
        }
        if merged.faults.iter().all(|faults| faults.gaps.is_empty()) { Ok(()) } else { Err(Reported.into()) }
    }
}

fn name(fault: &str, ranges: &[DealRange]) {
    const MOST_NAMED: usize = 20;
    let named: Vec<String> = ranges.iter().take(MOST_NAMED).map(ToString::to_string).collect();
    match ranges.len() - named.len() {
        _ if named.is_empty() => {}
        0 => complain(format_args!("{fault}: {}", named.join(", "))),
        more => complain(format_args!("{fault}: {} and {}", named.join(", "), count(more, "more run"))),
    }
}
