//! `patience moves`.

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::cli::draw::{draw, draw_known};
use crate::cli::input::Input;
use crate::cli::output::{json_line, wrap};
use crate::cli::replies::{heading, reply_to_each};
use crate::rules::count;

/// List every legal move
#[derive(Args)]
#[command(after_help = "Example:\n  patience moves klondike 24")]
pub(crate) struct Moves {
    #[command(flatten)]
    input: Input,
}

impl Moves {
    pub(crate) fn run(mut self) -> Result<()> {
        self.input.omits_table = true;
        reply_to_each(&self.input, |record| {
            let legal = record.seen()?.legal_moves();
            if self.input.json {
                return json_line(&record, json!({ "legal": legal }));
            }
            let (heading, count) = (heading(&record), count(legal.len(), "legal move"));
            let table = match record.has_unknown_cards() {
                true => draw_known(&record.partly_known()?),
                false => draw(&record.position()?),
            };
            Ok(format!("{heading}\n\n{table}\n{count}\n{}\n", wrap(legal, "  ")))
        })
    }
}
