//! `patience solve`.

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::aims::{self, Aim};
use super::guess;
use super::limits::LimitArguments;
use super::notation::Notation;
use crate::cli::input::Input;
use crate::cli::output::{json_line, wrap};
use crate::cli::replies::{heading, reply_in_parallel};
use crate::formats::Record;
use crate::rules::{Move, Position, count};
use crate::solver::{Limit, Outcome, Verdict, shorten};
use crate::survey::Solved;

const EXAMPLES: &str = "\
Examples:
  patience solve freecell 11982
  patience solve klondike 1..1000 --rule draw=1 --node-limit 1000000 --json
  patience solve klondike 1 --aim shortest --time-limit 1
  patience solve tri-peaks 3 --aim score
  patience solve freecell --file board.txt --notation standard
  patience solve klondike --file what-i-see.txt --guess 100";

/// Say whether a game can be won with every card known, and how
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Solve {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    limits: LimitArguments,
    /// What to look for. The search for the best goes on until it has a proof or meets a limit
    #[arg(long, default_value = "win", conflicts_with = "guess")]
    aim: Aim,
    /// Print only the solution, in another notation
    #[arg(long, conflicts_with = "json")]
    notation: Option<Notation>,
    /// Where cards are unknown (??), solve N random fillings of them and give the share that can be won
    #[arg(long, value_name = "N", conflicts_with = "notation", value_parser = clap::value_parser!(u32).range(1..))]
    guess: Option<u32>,
    /// Threads for each position, under the aim `win`. With more than one, answers under a node limit can vary
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Limits")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
}

impl Solve {
    pub(crate) fn run(mut self) -> Result<()> {
        self.input.omits_table = self.notation.is_some();
        let solvers = self.limits.solvers(self.input.is_one_deal());
        reply_in_parallel(&self.input, solvers.threads(), || {
            let (seat, this) = (solvers.seat(), &self);
            move |record: Record| {
                if let Some(guesses) = this.guess.filter(|_| record.has_unknown_cards()) {
                    return guess::reply(&record, guesses, this.input.json, |guess| {
                        seat.solve_on(guess, this.threads.into()).outcome.verdict
                    });
                }
                let position = record.position()?;
                if let Some(objective) = this.aim.objective() {
                    let (best, cpu_ms) = seat.optimise(&position, objective);
                    return match this.notation {
                        Some(notation) if !best.line.is_empty() => notation.write(&position, &best.line),
                        None if this.input.json => aims::as_json(record, objective, best, cpu_ms),
                        _ => Ok(aims::in_words(&record, objective, best, cpu_ms)),
                    };
                }
                let solved = seat.solve_on(&position, this.threads.into());
                match (this.notation, &solved.outcome.solution) {
                    (Some(notation), Some(solution)) => {
                        notation.write(&position, &shorten(&position, solution))
                    }
                    (None, _) if this.input.json => as_json(record, &solved),
                    _ => Ok(in_words(&record, &position, &solved)),
                }
            }
        })
    }
}

/// The winning line, or else the one to the fewest piles.
fn line(outcome: &Outcome) -> &[Move] {
    outcome.solution.as_ref().or(outcome.best.as_ref().map(|best| &best.line)).map_or(&[], Vec::as_slice)
}

fn as_json(record: Record, Solved { outcome, cpu_ms }: &Solved) -> Result<String> {
    #[derive(Serialize)]
    struct Added {
        verdict: Verdict,
        nodes: u64,
        cpu_ms: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        best: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        best_proven: Option<bool>,
    }
    let (best, best_proven) = outcome.best.as_ref().map(|best| (best.piles, best.proven)).unzip();
    let added = Added { verdict: outcome.verdict, nodes: outcome.nodes, cpu_ms: *cpu_ms, best, best_proven };
    let mut json = json_line(&Record { solution: None, ..record }, added)?;

    // Moves need no escaping, and passing them through serde would cost a fifth of a quick deal's time.
    json.truncate(json.len() - "}\n".len());
    json.reserve(16 * (line(outcome).len() + 1));
    json += r#","solution":["#;
    for (index, played) in line(outcome).iter().enumerate() {
        json += if index == 0 { "\"" } else { ",\"" };
        played.write_to(&mut json)?;
        json.push('"');
    }
    Ok(json + "]}\n")
}

fn in_words(record: &Record, position: &Position, Solved { outcome, cpu_ms }: &Solved) -> String {
    let moves = outcome
        .solution
        .as_ref()
        .map_or_else(|| line(outcome).to_vec(), |solution| shorten(position, solution));
    let detail = match (outcome.verdict, outcome.halted_by) {
        (Verdict::Winnable, _) => format!(" in {}", count(moves.len(), "move")),
        (Verdict::Unknown, Some(Limit::Stop)) => ", at the time limit".into(),
        (Verdict::Unknown, Some(Limit::Nodes)) => ", at the node limit".into(),
        (Verdict::Unknown, Some(Limit::Memory)) => ", at the memory limit".into(),
        (Verdict::Unknown, None) if position.awaits_an_unknown_shuffle() => {
            ", as the table does not say how a redeal will shuffle the cards".into()
        }
        _ => String::new(),
    };
    let best = outcome.best.as_ref().map_or(String::new(), |best| {
        format!(
            "; {} {}",
            if best.proven { "the best is" } else { "the best found is" },
            count(best.piles, "pile")
        )
    });
    let (heading, verdict, nodes) = (heading(record), outcome.verdict, count(outcome.nodes as usize, "node"));
    format!("{heading}: {verdict}{detail}{best} ({nodes}, {cpu_ms:.1} ms)\n{}", wrap(moves, "  "))
}
