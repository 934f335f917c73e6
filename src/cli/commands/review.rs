//! `patience review`.

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::limits::LimitArguments;
use crate::cli::input::Input;
use crate::cli::output::json_line;
use crate::cli::replies::{heading, reply_in_parallel};
use crate::coach::{self, Allowance, Blame, History, Par, Prospect, Slip, TurningPoint};
use crate::formats::Record;
use crate::rules::{Move, Position, count};

const EXAMPLES: &str = "\
A review makes several searches, and the time and node limits apply to each.

Examples:
  patience review --file game.json
  patience review --file games.jsonl --node-limit 1000000 --json";

/// Find the move that lost a played game, and one that would have kept the win
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Review {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    limits: LimitArguments,
}

impl Review {
    pub(crate) fn run(self) -> Result<()> {
        let solvers = self.limits.solvers(self.input.is_one_deal());
        reply_in_parallel(&self.input, solvers.threads(), || {
            let (seat, json) = (solvers.seat(), self.input.json);
            move |record: Record| {
                // The record's own error says which move is illegal.
                record.position()?;
                let history = History::of(record.opening()?, &record.moves)?;
                // The adviser, which judges the losing move, has the memory between the searches.
                let search = &mut |position: &Position| {
                    let outcome = seat.solve(position).outcome;
                    seat.free();
                    outcome
                };
                let allowance = Allowance { memory: seat.memory(), stop: &|| false };
                let review = coach::review_within(&history, search, allowance)?;
                if json { as_json(&record, &review) } else { Ok(in_words(&record, &history, &review)) }
            }
        })
    }
}

fn as_json(record: &Record, review: &coach::Review) -> Result<String> {
    #[derive(Serialize)]
    struct Added {
        lost_at: Option<usize>,
        prospect: Prospect,
        last_winnable: Option<usize>,
        first_lost: Option<usize>,
        better: Option<Move>,
        blame: Option<Blame>,
        #[serde(skip_serializing_if = "Option::is_none")]
        par: Option<Par>,
    }
    let coach::Review { prospect, turning_point, slip, par } = *review;
    let TurningPoint { last_winnable, first_lost } = turning_point;
    let (better, blame) = slip.map(|slip| (slip.better, slip.blame)).unzip();
    let lost_at = turning_point.lost_at();
    json_line(record, Added { lost_at, prospect, last_winnable, first_lost, better, blame, par })
}

fn in_words(record: &Record, history: &History, review: &coach::Review) -> String {
    let finding = match (review.slip, review.prospect) {
        (Some(slip), _) => of_slip(slip),
        (_, Prospect::Winnable) if history.position().is_won() => "won".into(),
        (_, Prospect::Winnable) => "still winnable".into(),
        (_, Prospect::NeverWinnable) => "never winnable".into(),
        _ => of_doubt(review.turning_point),
    };
    let par = review.par.map_or(String::new(), |Par { piles, proven }| {
        format!("  Par was {}{}.\n", count(piles, "pile"), if proven { "" } else { " or fewer" })
    });
    format!("{}: {finding}\n{par}", heading(record))
}

fn of_slip(Slip { number, played, better, blame }: Slip) -> String {
    let blame = match blame {
        Blame::CouldHaveKnown => "The cards seen were enough to find it.",
        Blame::Unlucky => "That was unlucky: the fair adviser loses from there too.",
        Blame::Undecided => "Whether the fair adviser would have done better is undecided.",
    };
    format!("lost at move {number}, {played}\n  {better} would have kept the win. {blame}")
}

fn of_doubt(TurningPoint { last_winnable, first_lost }: TurningPoint) -> String {
    let proven = [("winnable", last_winnable), ("lost", first_lost)].map(|(verdict, moves)| {
        moves.map_or(String::new(), |moves| format!("; {verdict} after {}", count(moves, "move")))
    });
    format!("undecided within the limits{}", proven.concat())
}
