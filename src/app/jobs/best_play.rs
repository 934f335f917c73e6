//! Jobs on the best way to play: a deal's par, and how a move compares with the best.

use serde::Serialize;
use ts_rs::TS;

use super::slice::{Break, Effort, Slice, effort};
use crate::app::base::{Result, bad_request, internal};
use crate::coach::{best_play, objective_of};
use crate::formats::{MAX_MOVES, Record};
use crate::rules::{Move, Position, count};
use crate::solver::{Objective, Optimum, Verdict};
use crate::table::view::move_in_words;
use crate::table::{DealPar, Scale};

/// In nodes, so that a par is the same on every machine. It is a little under what a job's slice allows.
const EFFORT: u64 = 1_500_000;

/// The best play from some position of a game.
pub(super) struct Outlook {
    pub(super) objective: Objective,
    pub(super) best: Optimum,
}

impl Outlook {
    pub(super) fn of(position: &Position, effort: u64, slice: &Slice<'_>) -> Result<Self, Break> {
        let (objective, best) = slice.allow(|allowance| best_play(position, effort, allowance))?;
        Ok(Self { objective, best })
    }

    /// The player's own way on, where it is better than what the search found.
    pub(super) fn or_as_played(self, line: &[Move], end: &Position) -> Self {
        let (objective, verdict) = if end.is_won() {
            (objective_of(end.game()), Verdict::Winnable)
        } else {
            (self.objective, self.best.verdict)
        };
        let best =
            Optimum { verdict, line: line.to_vec(), score: end.score(), proven: false, ..self.best.clone() };
        let (own, scale) = (Self { objective, best }, Scale::of(end.game()));
        if own.wins() == end.is_won() && own.merit(scale) > self.merit(scale) { own } else { self }
    }

    pub(super) fn wins(&self) -> bool {
        self.best.verdict == Verdict::Winnable
    }

    /// Higher is better.
    pub(super) fn merit(&self, scale: Scale) -> (bool, i64) {
        let is_short = self.objective == Objective::Shortest;
        (self.wins(), if is_short { -(self.best.line.len() as i64) } else { scale.merit(self.best.score) })
    }

    /// What it comes to, after so many earlier moves: "wins in 98 moves".
    pub(super) fn in_words(&self, earlier: usize, scale: Scale) -> String {
        let Optimum { verdict, line, score, proven, .. } = &self.best;
        let (score, or_better) = (scale.describe(*score), if *proven { "" } else { " or better" });
        match (self.objective, verdict) {
            (Objective::Shortest, _) => {
                format!(
                    "wins in {}{}",
                    count(earlier + line.len(), "move"),
                    if *proven { "" } else { " or fewer" }
                )
            }
            _ if scale == Scale::FinalPiles => format!("comes to {score}{or_better}"),
            (_, Verdict::Winnable) => format!("wins with {score}{or_better}"),
            (_, Verdict::Unwinnable) => format!("cannot win, and comes to {score}{or_better}"),
            (_, Verdict::Unknown) => format!("comes to {score}{or_better}, with no win found"),
        }
    }
}

pub(super) fn par(dealt: &Record) -> Result<Effort> {
    let start = dealt.opening().map_err(internal)?;
    Ok(effort(move |slice| {
        let Outlook { objective, best } = Outlook::of(&start, EFFORT, slice)?;
        Ok(DealPar::of(objective, &best, Scale::of(start.game())))
    }))
}

#[derive(Serialize, TS)]
pub(crate) struct Comparison {
    /// Of the move, from 1.
    number: usize,
    played: Continuation,
    /// Null if none was found.
    better: Option<Continuation>,
}

/// A move, and the best play that was found after it.
#[derive(Serialize, TS)]
struct Continuation {
    #[serde(rename = "move")]
    #[ts(type = "string")]
    first: Move,
    words: String,
    /// "wins in 98 moves", counted from the deal.
    outlook: String,
    #[ts(type = r#""winnable" | "unwinnable" | "unknown""#)]
    verdict: Verdict,
    proven: bool,
    /// The game before the move, with the move and that play as its solution.
    link: Option<String>,
}

/// Compares a record's move, by its number from 1, with the best.
pub(super) fn compare(mut record: Record, number: usize) -> Result<Effort> {
    if !(1..=record.moves.len()).contains(&number) {
        return Err(bad_request(format!("That game has no move {number}.")));
    }
    let end = record.position().map_err(internal)?;
    let as_played = record.moves.split_off(number - 1);
    let played = as_played[0];
    let before = record.position().map_err(internal)?;
    let (after, scale) = (before.after(played).map_err(internal)?, Scale::of(&record.game));
    let mut kept: Option<Outlook> = None;
    Ok(effort(move |slice| {
        let own = match &kept {
            Some(own) => own,
            None => {
                let mut own = Outlook::of(&after, EFFORT, slice)?;
                own.best.line.insert(0, played);
                slice.has_gained.set(true);
                &*kept.insert(own.or_as_played(&as_played, &end))
            }
        };
        let best = Outlook::of(&before, EFFORT, slice)?;
        let tell = |outlook: &Outlook| {
            let (&first, line) = (outlook.best.line.first()?, &outlook.best.line);
            let solved = || Record { solution: Some(line.clone()), ..record.clone() }.to_link();
            Some(Continuation {
                first,
                words: move_in_words(&before, first),
                outlook: outlook.in_words(record.moves.len(), scale),
                verdict: outlook.best.verdict,
                proven: outlook.best.proven,
                link: (record.moves.len() + line.len() <= MAX_MOVES).then(solved),
            })
        };
        // Either search may have been the luckier about the same move.
        let is_better =
            best.merit(scale) > own.merit(scale) && (best.objective == own.objective || !own.wins());
        let is_same_move = best.best.line.first() == Some(&played);
        Ok(Comparison {
            number,
            played: tell(if is_better && is_same_move { &best } else { own })
                .expect("the line starts with the move"),
            better: tell(&best).filter(|_| is_better && !is_same_move),
        })
    }))
}
