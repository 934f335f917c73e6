//! `solve --threads`: one position on several threads.

use std::panic::resume_unwind;
use std::thread;
use std::time::Instant;

use cpu_time::ThreadTime;

use crate::rules::Position;
use crate::solver::{Limits, Team};
use crate::survey::{Seat, Solved};

/// A thread's small allocations and stack are not in the solver's tables.
const THREAD_BYTES: usize = 1 << 20;

/// Solves within the seat's limits. The processor time is that of all the threads.
pub(super) fn solve(seat: Seat<'_>, position: &Position, threads: usize) -> Solved {
    // Tables keep at least half of the memory.
    let threads = threads.min(seat.memory() / (2 * THREAD_BYTES));
    if threads <= 1 {
        return seat.solve(position);
    }
    let limits = Limits::default().with_memory(seat.memory() - threads * THREAD_BYTES);
    let team = &Team::new(position, Limits { nodes: seat.limits().nodes, ..limits }, threads);
    let (began, allowed) = (Instant::now(), seat.limits().time());
    let work = move |lane| {
        let processor = ThreadTime::now();
        let outcome = team.work(lane, &|| allowed.is_some_and(|allowed| began.elapsed() >= allowed));
        Solved { outcome, cpu_ms: processor.elapsed().as_micros() as f64 / 1000.0 }
    };
    thread::scope(|scope| {
        let others: Vec<_> = (1..team.lanes()).map(|lane| scope.spawn(move || work(lane))).collect();
        others.into_iter().fold(work(0), |sum, other| {
            let Solved { outcome, cpu_ms } = other.join().unwrap_or_else(|panic| resume_unwind(panic));
            Solved { outcome: Team::join(sum.outcome, outcome), cpu_ms: sum.cpu_ms + cpu_ms }
        })
    })
}
