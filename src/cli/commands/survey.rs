//! `patience survey` and `patience merge`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use super::limits::LimitArguments;
use crate::cli::input::HouseRules;
use crate::cli::output::{Reported, complain, print, printable};
use crate::cli::progress::Progress;
use crate::rules::count;
use crate::survey::{self, Contestant, DealRange, Ledger, Shard, Subject, Totals};

const EXAMPLES: &str = "\
Examples:
  patience survey golf 1..100000
  patience survey klondike 1..1000000 --out klondike.jsonl --shard 1/8
  patience survey golf 1..1000 --player 'python3 player.py'";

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
    /// Measure a player who cannot see hidden cards: fair, greedy, random, or the command line of your own program
    #[arg(long)]
    player: Option<Contestant>,
    /// Keep a line for each deal. The same command carries on from it, and higher limits retry the undecided
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Do only part K of N
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Print the totals as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArguments,
}

impl Survey {
    pub(crate) fn run(self) -> Result<()> {
        let limits = self.player.as_ref().map_or(self.limits.limits(), |player| self.limits.for_a(player));
        let survey = survey::Survey {
            game: self.house_rules.game(&self.game)?,
            whole: self.deals,
            shard: self.shard,
            player: self.player,
            limits,
            threads: self.limits.jobs(),
        };
        let mut progress = Progress::new(Some(survey.range().count()));
        let show = move |totals: &Totals| progress.show(totals.deals(), || format!("({})", interval(totals)));
        let ledger = survey.run(self.out.as_deref(), show)?;
        let subject = survey.subject();
        print(&if self.json {
            format!("{}\n", as_json(&subject, &ledger))
        } else {
            in_words(&subject, &ledger)
        })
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
    /// Print the totals as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Merge {
    pub(crate) fn run(self) -> Result<()> {
        let merged = survey::merge(&self.files, self.out.as_deref())?;
        if self.json {
            let mut line = as_json(&merged.subject, &merged.ledger);
            line["gaps"] = json!(merged.gaps);
            line["overlaps"] = json!(merged.overlaps);
            print(&format!("{line}\n"))?;
        } else {
            print(&in_words(&merged.subject, &merged.ledger))?;
        }
        name("overlap: these deals were done more than once, and count once", &merged.overlaps);
        name("gap: these deals are in no file", &merged.gaps);
        if merged.gaps.is_empty() { Ok(()) } else { Err(Reported.into()) }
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

fn as_json(subject: &Subject, Ledger { totals, best, .. }: &Ledger) -> Value {
    let mut line = json!(subject);
    line["deals"] = totals.deals().into();
    if subject.player.is_some() {
        line["won"] = totals.won.into();
        if totals.unknown > 0 {
            line["unknown"] = totals.unknown.into();
        }
    } else {
        line["winnable"] = totals.won.into();
        line["unwinnable"] = totals.lost.into();
        line["unknown"] = totals.unknown.into();
    }
    let (low, high) = totals.interval();
    line["low"] = low.into();
    line["high"] = high.into();
    if !best.is_empty() {
        line["best"] = json!(best);
    }
    line
}

fn in_words(subject: &Subject, Ledger { totals, best, .. }: &Ledger) -> String {
    let row = |label: &str, deals: u64| {
        format!("  {label:<12}{deals:>10}  {:>7.3}%\n", 100.0 * deals as f64 / totals.deals().max(1) as f64)
    };
    let mut text =
        printable(&format!("{}: {}\n", subject.describe(), count(totals.deals() as usize, "deal")));
    text += &if subject.player.is_some() {
        let unfinished = if totals.unknown > 0 { row("out of time", totals.unknown) } else { String::new() };
        row("won", totals.won) + &row("lost", totals.lost) + &unfinished
    } else {
        row("winnable", totals.won) + &row("unwinnable", totals.lost) + &row("unknown", totals.unknown)
    };
    if !best.is_empty() {
        text += "Best results, where proven\n";
        text.extend(best.iter().map(|(&piles, &deals)| row(&count(piles, "pile"), deals)));
    }
    text + &format!("95% interval: {}\n", interval(totals))
}

fn interval(totals: &Totals) -> String {
    let (low, high) = totals.interval();
    format!("{:.3}% to {:.3}%", 100.0 * low, 100.0 * high)
}
