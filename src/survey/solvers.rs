//! The solvers of one process, which share its memory limit and keep to a clock.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use serde::{Deserialize, Serialize};

use super::batch::lock;
use crate::rules::Position;
use crate::solver::{self, Allowance, Limit, Outcome, Solver};

const MIB: usize = 1 << 20;
/// Kept back from the solvers for the program itself and the results that wait their turn.
const OWN_MIB: usize = 14;
/// Kept back for each further thread's stack and small allocations.
const THREAD_MIB: usize = 1;
/// A smaller share would only send most deals round again.
const LEAST_SHARE_MIB: usize = 8;
pub(crate) const LEAST_MEMORY_MIB: usize = OWN_MIB + 2;
const USUAL_SECONDS: f64 = 10.0;
/// For a whole game by one of our players, and for advice or a graded deal, which take many searches.
pub(crate) const LONG_SECONDS: f64 = 120.0;

/// What a command may spend: time and nodes on each deal, and memory in all.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub(crate) seconds: Option<f64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) memory_mib: usize,
}

impl Limits {
    /// Unless a time is given, which may be infinite, there is the usual one or else a node limit.
    pub(crate) fn new(seconds: Option<f64>, nodes: Option<u64>, memory_mib: usize) -> Self {
        let seconds = seconds.or(nodes.is_none().then_some(USUAL_SECONDS));
        Self { seconds: seconds.filter(|seconds| seconds.is_finite()), nodes, memory_mib }
    }

    /// Nodes do not bound a player, so it has a time limit even beside a node limit: for a whole game if it is one of
    /// ours, and otherwise for a move.
    pub(crate) fn for_a_player(self, seconds: Option<f64>, is_ours: bool) -> Self {
        let usual = if is_ours { LONG_SECONDS } else { USUAL_SECONDS };
        Self::new(seconds.or(Some(usual)), self.nodes, self.memory_mib)
    }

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
    is_cancelled: AtomicBool,
}

impl Solvers {
    pub(crate) fn new(limits: Limits, threads: NonZeroUsize) -> Self {
        let affordable = limits.memory_mib.saturating_sub(OWN_MIB) / (LEAST_SHARE_MIB + THREAD_MIB);
        let seats = (0..threads.get().min(affordable.max(1))).map(|_| Mutex::new(Solver::new())).collect();
        Self {
            limits,
            seats,
            seats_taken: AtomicUsize::new(0),
            turnstile: Mutex::new(()),
            is_cancelled: AtomicBool::new(false),
        }
    }

    /// Ends the work in hand and all that follows, as if its time were out.
    pub(super) fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// As many as were asked for, unless the memory does not go round.
    pub(crate) fn threads(&self) -> NonZeroUsize {
        NonZeroUsize::new(self.seats.len()).unwrap_or(NonZeroUsize::MIN)
    }

    /// A place for one of the threads.
    pub(crate) fn seat(&self) -> Seat<'_> {
        let solver = &self.seats[self.seats_taken.fetch_add(1, Ordering::Relaxed) % self.seats.len()];
        Seat { solvers: self, solver }
    }
}

/// One thread's equal share of the memory. Work that outgrows the share is done again alone with all of it, so
/// that no answer depends on the number of threads.
#[derive(Clone, Copy)]
pub(crate) struct Seat<'a> {
    solvers: &'a Solvers,
    solver: &'a Mutex<Solver>,
}

impl Seat<'_> {
    pub(crate) const fn limits(&self) -> Limits {
        self.solvers.limits
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.solvers.is_cancelled.load(Ordering::Relaxed)
    }

    pub(crate) fn solve(&self, position: &Position) -> Solved {
        let (processor, nodes) = (ThreadTime::now(), self.solvers.limits.nodes);
        let outcome = self.with_solver(|solver, Allowance { memory, stop }| {
            let outcome = solver.solve_until(position, solver::Limits { nodes, memory }, stop);
            // Even a decided deal may have gone another way for want of memory, which a node limit forbids.
            let is_in_doubt =
                solver.ran_short() && outcome.halted_by.map_or(nodes.is_some(), |by| by != Limit::Stop);
            (outcome, is_in_doubt)
        });
        Solved { outcome, cpu_ms: processor.elapsed().as_micros() as f64 / 1000.0 }
    }

    /// The best line, and the thread's processor time for it in milliseconds.
    pub(crate) fn optimise(
        &self,
        position: &Position,
        objective: solver::Objective,
    ) -> (solver::Optimum, f64) {
        let (processor, nodes) = (ThreadTime::now(), self.solvers.limits.nodes);
        let optimum = self.with_solver(|solver, Allowance { memory, stop }| {
            let optimum = solver.optimise_until(position, objective, solver::Limits { nodes, memory }, stop);
            // Against a clock, starting again would lose a good line for the chance of a better one.
            let may_start_again = nodes.is_some() || optimum.line.is_empty();
            let wants_more = optimum.halted_by == Some(Limit::Memory) && may_start_again;
            (optimum, wants_more)
        });
        (optimum, processor.elapsed().as_micros() as f64 / 1000.0)
    }

    /// The share of the memory, for work that has tables of its own between searches.
    pub(crate) fn memory(&self) -> usize {
        let threads = self.solvers.seats.len();
        (self.all_memory() - (threads - 1) * THREAD_MIB * MIB) / threads
    }

    /// Gives back the memory that the last search left for the next.
    pub(crate) fn free(&self) {
        *lock(self.solver) = Solver::new();
    }

    /// Does work within the time for one deal. The work also says whether it wanted more memory.
    pub(crate) fn run<T>(&self, mut work: impl FnMut(Allowance<'_>) -> (T, bool)) -> T {
        self.with_solver(|_, allowance| work(allowance))
    }

    fn all_memory(&self) -> usize {
        self.solvers.limits.memory_mib.saturating_sub(OWN_MIB).saturating_mul(MIB)
    }

    pub(super) fn with_solver<T>(&self, mut work: impl FnMut(&mut Solver, Allowance<'_>) -> (T, bool)) -> T {
        let Solvers { limits, seats, turnstile, .. } = self.solvers;
        let mut time_left = limits.time();
        let mut timed = |solver: &mut Solver, memory: usize| {
            let (began, allowed) = (Instant::now(), time_left);
            let stop = || self.is_cancelled() || allowed.is_some_and(|allowed| began.elapsed() >= allowed);
            let done = work(solver, Allowance { memory, stop: &stop });
            time_left = allowed.map(|allowed| allowed.saturating_sub(began.elapsed()));
            done
        };
        let turn = lock(turnstile);
        let mut solver = lock(self.solver);
        drop(turn);
        let (done, wants_more) = timed(&mut solver, self.memory());
        drop(solver);
        if seats.len() == 1 || !wants_more {
            return done;
        }
        let _alone = lock(turnstile);
        seats.iter().for_each(|seat| *lock(seat) = Solver::new());
        timed(&mut Solver::new(), self.all_memory()).0
    }
}
