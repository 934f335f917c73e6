//! `patience verify`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;

use super::notation::Notation;
use crate::cli::input::{Input, open};
use crate::cli::output::json_line;
use crate::cli::replies::{heading, reply_to_each};
use crate::formats::{read_moves, read_text};
use crate::rules::count;

const EXAMPLES: &str = "\
Examples:
  patience solve golf 1..100 --json | patience verify --file -
  patience verify freecell 617 --solution moves.txt";

/// Replay a record's moves and then its solution, and say whether they win
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Verify {
    #[command(flatten)]
    input: Input,
    /// Take the solution from a file, in our notation or another solver's; - is standard input
    #[arg(long, value_name = "PATH")]
    solution: Option<PathBuf>,
    /// Print only the moves and the solution, in another notation
    #[arg(long, conflicts_with = "json")]
    notation: Option<Notation>,
}

impl Verify {
    pub(crate) fn run(mut self) -> Result<()> {
        self.input.omits_table = self.notation.is_some();
        let read = |path: &PathBuf| {
            read_text(open(path)?).with_context(|| format!("cannot read {}", path.display()))
        };
        let written = self.solution.as_ref().map(read).transpose()?;
        ensure!(written.as_ref().is_none_or(|text| !text.trim().is_empty()), "the solution's file is empty");
        reply_to_each(&self.input, |mut record| {
            if let Some(written) = &written {
                record.solution = Some(read_moves(written, &record.position()?)?);
            }
            let ending = record.ending()?;
            let (won, score) = (ending.is_won(), ending.score());
            let solution = record.solution.as_deref().unwrap_or_default();
            if let Some(notation) = self.notation {
                return notation.write(&record.opening()?, &[&record.moves, solution].concat());
            }
            if self.input.json {
                return json_line(&record, json!({ "won": won, "score": score }));
            }
            let by = if solution.is_empty() {
                String::new()
            } else {
                format!(" by a solution of {}", count(solution.len(), "move"))
            };
            Ok(format!("{}: {}{by}, score {score}\n", heading(&record), if won { "won" } else { "not won" }))
        })
    }
}
