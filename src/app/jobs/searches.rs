//! The searches of one job. Those that ended are kept, so a slice repeats only the one that was cut short.

use std::cell::Cell;
use std::collections::HashMap;
use std::time::Duration;

use super::slice::{Break, Slice};
use crate::coach::{Allowance, Search, Stopped};
use crate::rules::Position;
use crate::solver::{Limits, Outcome, Solver};

/// What the coach does with a verdict, such as finding a better line, is short, and is lost if it is cut. So it gets
/// these beyond its slice.
const FINISHING_POLLS: u64 = 1200;
const FINISHING_TIME: Duration = Duration::from_millis(250);

pub(super) struct Searches {
    nodes_each: Option<u64>,
    time_each: Duration,
    ended: HashMap<Vec<u8>, Outcome>,
    /// The best that the search in hand has found so far.
    unfinished: Option<(Vec<u8>, Outcome)>,
}

impl Searches {
    pub(super) fn new(nodes_each: Option<u64>, time_each: Duration) -> Self {
        Self { nodes_each, time_each, ended: HashMap::new(), unfinished: None }
    }

    pub(super) fn solve(&mut self, position: &Position, slice: &Slice<'_>) -> Result<Outcome, Break> {
        let (outcome, has_ended) = self.attempt(position, slice);
        if has_ended { Ok(outcome) } else { Err(Break::Spent) }
    }

    /// Runs the coach on these searches. If one is cut short, whatever the coach made of it is void.
    pub(super) fn lend<T>(
        &mut self,
        slice: &Slice<'_>,
        work: impl FnOnce(Search<'_>, Allowance<'_>) -> Result<T, Stopped>,
    ) -> Result<T, Break> {
        let (all_ended, extra_polls) =
            (Cell::new(true), Cell::new(if slice.is_last { 0 } else { FINISHING_POLLS }));
        let mut search = |position: &Position| {
            let (outcome, has_ended) = self.attempt(position, slice);
            all_ended.set(all_ended.get() && has_ended);
            outcome
        };
        let stop = || match extra_polls.get().checked_sub(1).filter(|_| all_ended.get()) {
            Some(left) => {
                extra_polls.set(left);
                (slice.must_end)(FINISHING_TIME)
            }
            None => slice.is_spent(),
        };
        let result = work(&mut search, Allowance { memory: slice.memory, stop: &stop })?;
        if all_ended.get() { Ok(result) } else { Err(Break::Spent) }
    }

    /// What is known of a position after this slice's work on it, and whether that is the last word.
    fn attempt(&mut self, position: &Position, slice: &Slice<'_>) -> (Outcome, bool) {
        let key = position.fingerprint();
        if let Some(outcome) = self.ended.get(&key) {
            return (outcome.clone(), true);
        }
        if slice.is_last
            && let Some((_, outcome)) = self.unfinished.as_ref().filter(|(of, _)| *of == key)
        {
            return (outcome.clone(), true);
        }
        let (began, was_cut) = ((slice.clock)(), Cell::new(false));
        let taken = || (slice.clock)() - began;
        let stop = || {
            was_cut.set(!slice.is_last && slice.is_spent());
            was_cut.get() || slice.is_last || taken() > self.time_each
        };
        let had_room = slice.polls_left.get() > 0;
        let limits = Limits { nodes: self.nodes_each, memory: slice.memory };
        let outcome = Solver::new().solve_until(position, limits, &stop);
        // Past half its time, starting again would add little.
        let has_ended = !was_cut.get() || taken() > self.time_each / 2;
        if has_ended {
            slice.has_gained.set(true);
            self.ended.insert(key, outcome.clone());
        } else if had_room {
            self.unfinished = Some((key, outcome.clone()));
        }
        (outcome, has_ended)
    }
}
