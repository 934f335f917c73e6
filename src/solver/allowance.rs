//! How a caller keeps slow work to a limit: the memory that it may use, and a way to stop it.

use super::search::POLL_INTERVAL;
use super::{Limits, Outcome, Solver, Verdict};
use crate::rules::{Move, Position};

/// What one call may spend.
#[derive(Clone, Copy)]
pub(crate) struct Allowance<'a> {
    /// Bytes for all its tables.
    pub memory: usize,
    /// Asked about once in a thousand nodes, or as much other work. Once true it must stay so.
    pub stop: &'a dyn Fn() -> bool,
}

/// The work was given up because its [`Allowance`] said to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was stopped")]
pub(crate) struct Stopped;

/// Does work that nothing stops, in the solver's default memory.
pub(crate) fn to_the_end<T>(work: impl FnOnce(Allowance<'_>) -> Result<T, Stopped>) -> T {
    work(Allowance { memory: Limits::default().memory, stop: &|| false }).expect("nothing stops it")
}

/// Counts work on the plain engine in the solver's nodes, and asks as often as the solver does whether to stop.
pub(crate) struct Meter<'a> {
    allowance: Allowance<'a>,
    spent: u64,
    ran_short: bool,
}

impl<'a> Meter<'a> {
    pub const fn new(allowance: Allowance<'a>) -> Self {
        Self { allowance, spent: 0, ran_short: false }
    }

    pub const fn allowance(&self) -> Allowance<'a> {
        self.allowance
    }

    /// The work so far, apart from the solver's own.
    pub const fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether more memory might have changed an answer.
    pub const fn ran_short(&self) -> bool {
        self.ran_short
    }

    pub fn spend(&mut self, nodes: u64) -> Result<(), Stopped> {
        let polls = (self.spent % POLL_INTERVAL + nodes) / POLL_INTERVAL;
        self.spent += nodes;
        (0..polls).try_for_each(|_| self.poll())
    }

    pub fn poll(&self) -> Result<(), Stopped> {
        if (self.allowance.stop)() { Err(Stopped) } else { Ok(()) }
    }

    /// Pays for copying a position and looking it up.
    pub fn handle(&mut self, position: &Position) -> Result<(), Stopped> {
        self.spend(piles_of(position))
    }

    /// Lists the legal moves, which tries each pile on every other.
    pub fn legal_moves(&mut self, position: &Position) -> Result<Vec<Move>, Stopped> {
        self.spend(piles_of(position).pow(2) / LEAST_PILES)?;
        Ok(position.legal_moves())
    }

    /// Solves within these limits and the allowance.
    pub fn solve(
        &mut self,
        solver: &mut Solver,
        position: &Position,
        limits: Limits,
    ) -> Result<Outcome, Stopped> {
        let limits = limits.with_memory(limits.memory.min(self.allowance.memory));
        let outcome = solver.solve_until(position, limits, self.allowance.stop);
        self.ran_short |= solver.ran_short();
        self.accept(outcome)
    }

    /// Refuses an outcome that a stop may have left open, so that it is not taken for all that can be known.
    pub fn accept(&mut self, outcome: Outcome) -> Result<Outcome, Stopped> {
        if outcome.verdict == Verdict::Unknown || outcome.best.as_ref().is_some_and(|best| !best.proven) {
            self.poll()?;
        }
        // A quick search never asks for itself.
        self.spend(outcome.nodes % POLL_INTERVAL)?;
        Ok(outcome)
    }
}

/// A table with fewer piles costs no less to handle.
const LEAST_PILES: u64 = 16;

fn piles_of(position: &Position) -> u64 {
    let piles = position.piles();
    LEAST_PILES.max((piles.tableau.len() + piles.foundations.len() + piles.cells.len()) as u64)
}
