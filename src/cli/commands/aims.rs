//! `patience solve --aim`.

use anyhow::Result;
use clap::ValueEnum;
use serde_json::json;

use crate::cli::output::{json_line, wrap};
use crate::cli::replies::heading;
use crate::formats::Record;
use crate::rules::count;
use crate::solver::{Limit, Objective, Optimum, Verdict};

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Aim {
    /// The first win found
    Win,
    /// The win with the fewest moves
    Shortest,
    /// The best untimed score: among wins if there are any, and otherwise wherever the player gives up
    Score,
}

impl Aim {
    pub(super) const fn objective(self) -> Option<Objective> {
        match self {
            Self::Win => None,
            Self::Shortest => Some(Objective::Shortest),
            Self::Score => Some(Objective::Score),
        }
    }
}

pub(super) fn as_json(record: Record, objective: Objective, best: Optimum, cpu_ms: f64) -> Result<String> {
    let Optimum { verdict, line, score, proven, nodes, .. } = best;
    let mut added = json!({ "verdict": verdict, "nodes": nodes, "cpu_ms": cpu_ms });
    match objective {
        Objective::Shortest => {
            added["length"] = (verdict == Verdict::Winnable).then_some(line.len()).into();
            added["length_proven"] = proven.into();
        }
        Objective::Score => (added["best"], added["best_proven"]) = (score.into(), proven.into()),
    }
    added["solution"] = json!(line);
    json_line(&Record { solution: None, ..record }, added)
}

pub(super) fn in_words(record: &Record, objective: Objective, best: Optimum, cpu_ms: f64) -> String {
    let Optimum { verdict, line, score, proven, nodes, halted_by } = best;
    let moves = count(line.len(), "move");
    let finding = match objective {
        Objective::Shortest if verdict != Verdict::Winnable => String::new(),
        Objective::Shortest => {
            format!(" in {moves}, the fewest {}", if proven { "possible" } else { "found" })
        }
        Objective::Score => {
            format!("; the best score {} {score}, in {moves}", if proven { "is" } else { "found is" })
        }
    };
    let limit = match halted_by {
        Some(Limit::Stop) => ", at the time limit",
        Some(Limit::Nodes) => ", at the node limit",
        Some(Limit::Memory) => ", at the memory limit",
        None => "",
    };
    let (heading, nodes) = (heading(record), count(nodes as usize, "node"));
    format!("{heading}: {verdict}{finding}{limit} ({nodes}, {cpu_ms:.1} ms)\n{}", wrap(line, "  "))
}
