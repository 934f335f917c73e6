//! Several threads on one position. The caller brings the threads.

use std::sync::atomic::{AtomicBool, Ordering};

use super::kernels::has_a_race;
use super::outcome::{Limit, Limits, Outcome, Verdict};
use super::search::{Budget, Lane, Memory};
use super::solve::conclude;
use crate::rules::Position;

/// Shares out the searches that would take turns on one thread. The limits hold for all its lanes together.
pub(crate) struct Team<'a> {
    position: &'a Position,
    lanes: usize,
    nodes_each: u64,
    memory: Memory,
    is_decided: AtomicBool,
}

impl<'a> Team<'a> {
    pub(crate) fn new(position: &'a Position, limits: Limits, threads: usize) -> Self {
        let lanes = if has_a_race(position) { threads.max(1) } else { 1 };
        let nodes_each = limits.nodes.unwrap_or(u64::MAX) / lanes as u64;
        Self { position, lanes, nodes_each, memory: Memory::new(limits.memory), is_decided: false.into() }
    }

    /// How many threads it has work for.
    pub(crate) const fn lanes(&self) -> usize {
        self.lanes
    }

    /// Searches until any lane has the verdict, this one has nothing left to try, or a limit is reached.
    pub(crate) fn work(&self, index: usize, stop: &dyn Fn() -> bool) -> Outcome {
        let stop = || self.is_decided.load(Ordering::Relaxed) || stop();
        let budget = Budget::new(self.nodes_each, self.memory.clone(), &stop);
        let outcome = conclude(self.position, &mut budget.in_lane(Lane { index, lanes: self.lanes }));
        self.is_decided.fetch_or(outcome.verdict != Verdict::Unknown, Ordering::Relaxed);
        outcome
    }

    /// Two lanes' outcomes as one.
    pub(crate) fn join(one: Outcome, other: Outcome) -> Outcome {
        // A lane that ran out of memory did not end the others.
        let worth = |Outcome { verdict, halted_by, .. }: &Outcome| {
            (*verdict != Verdict::Unknown, halted_by.map(|limit| limit != Limit::Memory))
        };
        let nodes = one.nodes + other.nodes;
        Outcome { nodes, ..if worth(&other) > worth(&one) { other } else { one } }
    }
}
