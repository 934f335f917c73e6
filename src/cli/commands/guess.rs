//! `patience solve --guess`: how often a table with unknown cards can be won.

use anyhow::Result;
use serde_json::json;

use crate::cli::output::json_line;
use crate::cli::replies::heading;
use crate::formats::Record;
use crate::rules::Position;
use crate::solver::Verdict;
use crate::survey::Totals;

/// Solves so many fillings of the unknown cards, the same ones on every run.
pub(super) fn reply(
    record: &Record,
    guesses: u32,
    json: bool,
    solve: impl Fn(&Position) -> Verdict,
) -> Result<String> {
    let mut totals = Totals::default();
    for seed in 0..guesses {
        match solve(&record.guess(seed.into())?) {
            Verdict::Winnable => totals.won += 1,
            Verdict::Unwinnable => totals.lost += 1,
            _ => totals.unknown += 1,
        }
    }
    let (Totals { won, lost, unknown, .. }, (low, high)) = (totals, totals.interval());
    let share = won as f64 / f64::from(guesses);
    if json {
        let added = json!({
            "verdict": Verdict::Unknown, "guesses": guesses, "winnable": won, "unwinnable": lost, "unknown": unknown,
            "share": share, "low": low, "high": high,
        });
        return json_line(record, added);
    }
    let [share, low, high] = [share, low, high].map(|fraction| format!("{:.0}%", 100.0 * fraction));
    let undecided = if unknown == 0 { String::new() } else { format!(", and {unknown} undecided") };
    Ok(format!(
        "{}: it depends on the unknown cards. Of {} at them, {won} can be won ({share}){undecided}\n  \
         The true share is likely from {low} to {high}. Each is solved with every card in view, so a player wins fewer.\n",
        heading(record),
        if guesses == 1 { "1 guess".into() } else { format!("{guesses} guesses") },
    ))
}
