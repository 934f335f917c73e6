//! `patience advise`.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;

use super::limits::TimeAndMemory;
use crate::cli::input::Input;
use crate::cli::output::json_line;
use crate::cli::replies::{heading, reply_in_parallel};
use crate::coach::{Advice, Adviser};
use crate::formats::Record;
use crate::survey::Seat;

/// Give the best move by what the player has seen, and the chance of winning
#[derive(Args)]
#[command(after_help = "Examples:\n  patience advise klondike 24\n  patience advise --file game.json --json")]
pub(crate) struct Advise {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    limits: TimeAndMemory,
}

impl Advise {
    pub(crate) fn run(self) -> Result<()> {
        let reply = |record: Record, seat: Seat<'_>| {
            let Advice { best, win_chance } =
                advice(&record, seat)?.with_context(|| self.limits.out_of_time("advice"))?;
            if self.input.json {
                return json_line(
                    &record,
                    json!({ "advice": best, "win_chance": (win_chance * 1e4).round() / 1e4 }),
                );
            }
            let advice = best.map_or("no move is of any use".into(), |best| format!("play {best}"));
            Ok(format!(
                "{}: {advice}; the chance of winning is {}\n",
                heading(&record),
                percentage(win_chance)
            ))
        };
        let cores = available_parallelism().ok().filter(|_| !self.input.is_one_deal());
        let solvers = self.limits.solvers(cores.unwrap_or(NonZeroUsize::MIN));
        reply_in_parallel(&self.input, solvers.threads(), || {
            let seat = solvers.seat();
            move |record| reply(record, seat)
        })
    }
}

/// None if the time runs out.
fn advice(record: &Record, seat: Seat<'_>) -> Result<Option<Advice>> {
    let mut adviser = Adviser::new();
    let seen = record.seen_along(|passed| adviser.passed(passed))?;
    Ok(seat.run(|allowance| {
        let mut adviser = adviser.clone();
        (adviser.advise_within(&seen, allowance).ok(), adviser.ran_short())
    }))
}

/// Only a certainty is 0% or 100%.
fn percentage(chance: f64) -> String {
    if chance > 0.0 && chance < 0.01 {
        "under 1%".into()
    } else if chance > 0.99 && chance < 1.0 {
        "over 99%".into()
    } else {
        format!("{:.0}%", 100.0 * chance)
    }
}
