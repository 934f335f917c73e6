//! The moves that cost score, in a game that is played for it, or is once the win is gone.

use serde::Serialize;
use ts_rs::TS;

use super::best_play::Outlook;
use super::review::Choice;
use super::slice::{Break, Effort, Slice, effort};
use crate::app::base::{Result, internal};
use crate::coach::{History, counts_a_loss, objective_of};
use crate::formats::Record;
use crate::rules::Position;
use crate::solver::{Limits, Meter, Objective, Solver, Verdict};
use crate::table::Scale;

const EFFORT_A_POSITION: u64 = 200_000;
/// After so many searches that prove nothing, only every few positions are tried until one does.
const MOST_UNPROVEN: usize = 4;

/// A move after which the best is proven to be worse than before it, though the verdict is the same.
#[derive(Clone, Serialize, TS)]
pub(crate) struct CostlyMove {
    #[serde(flatten)]
    choice: Choice,
    /// The best after each of the two: "wins with 219 points".
    played_outlook: String,
    better_outlook: String,
}

/// Goes through a game's positions, and keeps its place from one slice to the next.
#[derive(Default)]
struct Costs {
    found: Vec<CostlyMove>,
    /// The number of moves before the next position to look at.
    next: usize,
    /// That of the position before, if it was looked at.
    last: Option<Outlook>,
    unproven: usize,
}

pub(super) fn costs(record: &Record) -> Result<Effort> {
    let history = History::of(record.opening().map_err(internal)?, &record.moves).map_err(internal)?;
    let mut costs = Costs::default();
    Ok(effort(move |slice| costs.advance(&history, slice).map(|()| costs.found.clone())))
}

impl Costs {
    fn advance(&mut self, history: &History, slice: &Slice<'_>) -> Result<(), Break> {
        let (game, moves) = (history.position().game(), history.moves());
        while counts_a_loss(game) && self.next <= moves.len() && !slice.is_last {
            let played = self.next.checked_sub(1).map(|index| moves[index]);
            if let Some(last) = self
                .last
                .as_mut()
                .filter(|last| last.best.proven && last.best.line.first() == played.as_ref())
            {
                last.best.line.remove(0);
            } else if (self.unproven >= MOST_UNPROVEN && !self.next.is_multiple_of(MOST_UNPROVEN))
                || !is_for_score(&history.at(self.next), slice)?
            {
                self.last = None;
            } else {
                let now = Outlook::of(&history.at(self.next), EFFORT_A_POSITION, slice)?;
                slice.has_gained.set(true);
                self.unproven = if now.best.proven { 0 } else { self.unproven + 1 };
                self.found.extend(self.cost(history, &now));
                self.last = Some(now);
            }
            self.next += 1;
        }
        Ok(())
    }

    fn cost(&self, history: &History, now: &Outlook) -> Option<CostlyMove> {
        let (before, scale) = (self.last.as_ref()?, Scale::of(history.position().game()));
        let &better = before.best.line.first()?;
        let is_costly =
            now.best.proven && now.wins() == before.wins() && now.merit(scale) < before.merit(scale);
        is_costly.then(|| CostlyMove {
            choice: Choice::of(history, self.next, better),
            played_outlook: now.in_words(self.next, scale),
            better_outlook: before.in_words(self.next - 1, scale),
        })
    }
}

fn is_for_score(position: &Position, slice: &Slice<'_>) -> Result<bool, Break> {
    let limits = Limits::nodes(EFFORT_A_POSITION);
    let solved =
        || slice.allow(|allowance| Meter::new(allowance).solve(&mut Solver::new(), position, limits));
    Ok(objective_of(position.game()) == Objective::Score || solved()?.verdict == Verdict::Unwinnable)
}
