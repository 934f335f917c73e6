//! One position on several threads.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use cpu_time::ThreadTime;

use super::solvers::{Seat, Solved};
use crate::rules::Position;
use crate::solver::{Allowance, Limit, Limits, Team};

/// A thread's small allocations and stack are not in the solver's tables.
const THREAD_BYTES: usize = 1 << 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(5);

impl Seat<'_> {
    pub(crate) fn solve_on(&self, position: &Position, threads: usize) -> Solved {
        let together = self.with_solver(|_, Allowance { memory, stop }| {
            let solved =
                solve_together(position, Limits { nodes: self.limits().nodes, memory }, threads, stop);
            let wants_more =
                solved.as_ref().is_some_and(|solved| solved.outcome.halted_by == Some(Limit::Memory));
            (solved, wants_more)
        });
        together.unwrap_or_else(|| self.solve(position))
    }
}

/// Solves a position, unless there is to be only one thread. The processor time is that of them all.
///
/// Only the caller's thread asks `stop`, since only it may be able to hear Ctrl-C.
pub(crate) fn solve_together(
    position: &Position,
    limits: Limits,
    threads: usize,
    stop: &dyn Fn() -> bool,
) -> Option<Solved> {
    // Tables keep at least half of the memory.
    let threads = threads.min(limits.memory / (2 * THREAD_BYTES));
    if threads <= 1 {
        return None;
    }
    let team = &Team::new(position, limits.with_memory(limits.memory - threads * THREAD_BYTES), threads);
    let work = move |lane, stop: &dyn Fn() -> bool| {
        let processor = ThreadTime::now();
        let outcome = team.work(lane, stop);
        Solved { outcome, cpu_ms: processor.elapsed().as_micros() as f64 / 1000.0 }
    };
    let is_stopped = &AtomicBool::new(false);
    let look = || {
        if stop() {
            is_stopped.store(true, Ordering::Relaxed);
        }
        is_stopped.load(Ordering::Relaxed)
    };
    // The first look comes before any work, so that no time at all is no work at all.
    look();
    Some(thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last of the others ends.
        let (at_work, all_done) = mpsc::channel::<()>();
        let spawn = |lane| {
            // Starting many threads takes a while, once those before them have the processor.
            look();
            let at_work = at_work.clone();
            scope.spawn(move || {
                let _at_work = at_work;
                work(lane, &|| is_stopped.load(Ordering::Relaxed))
            })
        };
        let others: Vec<_> = (1..team.lanes()).map(spawn).collect();
        drop(at_work);
        let own = work(0, &look);
        while all_done.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
            look();
        }
        others.into_iter().fold(own, |sum, other| {
            let Solved { outcome, cpu_ms } = other.join().unwrap_or_else(|panic| resume_unwind(panic));
            Solved { outcome: Team::join(sum.outcome, outcome), cpu_ms: sum.cpu_ms + cpu_ms }
        })
    }))
}
