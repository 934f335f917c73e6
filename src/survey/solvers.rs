//! The solvers of one process, which share its memory limit and keep to a clock.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use serde::{Deserialize, Serialize};

use super::batch::lock;
use crate::rules::Position;
use crate::solver::{self, Limit, Outcome, Solver};

const MIB: usize = 1 << 20;
/// Kept back from the solvers for the program itself and the results that wait their turn.
const OWN_MIB: usize = 14;
/// Kept back for each further thread's stack and small allocations.
const THREAD_MIB: usize = 1;
/// A smaller share would only send most deals round again.
const LEAST_SHARE_MIB: usize = 8;
pub(crate) const LEAST_MEMORY_MIB: usize = OWN_MIB + 2;

/// What a command may spend: time and nodes on each deal, and memory in all.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub(crate) seconds: Option<f64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) memory_mib: usize,
}

impl Limits {
    pub(crate) fn time(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.seconds?).ok()
    }

    /// Whether any limit is higher than it was.
    pub(crate) fn exceed(&self, earlier: &Self) -> bool {
        self.seconds.unwrap_or(f64::MAX) > earlier.seconds.unwrap_or(f64::MAX)
            || self.nodes.unwrap_or(u64::MAX) > earlier.nodes.unwrap_or(u64::MAX)
            || self.memory_mib > earlier.memory_mib
    }
}

/// An outcome, and the thread's processor time for it in milliseconds.
pub(crate) struct Solved {
    pub(crate) outcome: Outcome,
    pub(crate) cpu_ms: f64,
}

pub(crate) struct Solvers {
    limits: Limits,
    /// One for each thread, locked while it searches.
    seats: Vec<Mutex<Solver>>,
    seats_taken: AtomicUsize,
    /// Held by a thread that needs all the memory, which keeps the others from starting another deal.
    turnstile: Mutex<()>,
}

impl Solvers {
    pub(crate) fn new(limits: Limits, threads: NonZeroUsize) -> Self {
        let affordable = limits.memory_mib.saturating_sub(OWN_MIB) / (LEAST_SHARE_MIB + THREAD_MIB);
        let seats = (0..threads.get().min(affordable.max(1))).map(|_| Mutex::new(Solver::new())).collect();
        Self { limits, seats, seats_taken: AtomicUsize::new(0), turnstile: Mutex::new(()) }
    }

    /// As many as were asked for, unless the memory does not go round.
    pub(crate) fn threads(&self) -> NonZeroUsize {
        NonZeroUsize::new(self.seats.len()).unwrap_or(NonZeroUsize::MIN)
    }

    /// A solver for one of the threads.
    ///
    /// It has an equal share of the memory. A deal that outgrows the share is solved again alone with all of
    /// it, so that no answer depends on the number of threads.
    pub(crate) fn seat(&self) -> impl Fn(&Position) -> Solved + '_ {
        let threads = self.seats.len();
        let seat = &self.seats[self.seats_taken.fetch_add(1, Ordering::Relaxed) % threads];
        let all = self.limits.memory_mib.saturating_sub(OWN_MIB).saturating_mul(MIB);
        let share = (all - (threads - 1) * THREAD_MIB * MIB) / threads;
        move |position| {
            let (processor, mut time_left) = (ThreadTime::now(), self.limits.time());
            let turn = lock(&self.turnstile);
            let mut solver = lock(seat);
            drop(turn);
            let mut outcome = self.search(&mut solver, position, share, &mut time_left);
            // Even a decided deal may have gone another way for want of memory, which a node limit forbids.
            let is_in_doubt =
                solver.ran_short() && (outcome.halted_by.is_some() || self.limits.nodes.is_some());
            drop(solver);
            if threads > 1 && is_in_doubt && outcome.halted_by != Some(Limit::Stop) {
                let _alone = lock(&self.turnstile);
                self.seats.iter().for_each(|seat| *lock(seat) = Solver::new());
                outcome = self.search(&mut Solver::new(), position, all, &mut time_left);
            }
            Solved { outcome, cpu_ms: processor.elapsed().as_micros() as f64 / 1000.0 }
        }
    }

    fn search(
        &self,
        solver: &mut Solver,
        position: &Position,
        memory: usize,
        time_left: &mut Option<Duration>,
    ) -> Outcome {
        let (began, allowed) = (Instant::now(), *time_left);
        let limits = solver::Limits { nodes: self.limits.nodes, memory };
        let outcome = solver
            .solve_until(position, limits, &|| allowed.is_some_and(|allowed| began.elapsed() >= allowed));
        *time_left = allowed.map(|allowed| allowed.saturating_sub(began.elapsed()));
        outcome
    }
}
