//! Where the solver runs: on threads of its own, behind a bounded queue, for only as long as someone waits.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::{io, thread};

use tokio::sync::oneshot;

use super::error::{Code, Result, internal};
use super::{limits, locked};
use crate::solver::Solver;

/// Each lane has its own threads, so that long work never holds up a hint.
pub(super) struct Lanes {
    /// What a player waits for between two moves.
    pub(super) quick: Queue,
    /// What may take seconds: reviews, chances, and deals that somebody waits for.
    pub(super) slow: Queue,
    /// What nobody waits for.
    pub(super) spare: Queue,
}

impl Lanes {
    pub(super) fn start() -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Ok(Self {
            quick: Queue::start((cores / 2).clamp(2, 4), limits::SEARCHES_WAITING)?,
            slow: Queue::start(2, limits::SEARCHES_WAITING)?,
            spare: Queue::start(1, limits::SEARCHES_WAITING)?,
        })
    }
}

/// Says whether the work is no longer wanted. Pass it to [`Solver::solve_until`].
pub(super) type Cancelled<'a> = &'a dyn Fn() -> bool;

pub(super) struct Queue {
    inbox: Arc<Inbox>,
    capacity: usize,
}

#[derive(Default)]
struct Inbox {
    jobs: Mutex<VecDeque<Box<dyn Job>>>,
    arrived: Condvar,
}

trait Job: Send {
    fn is_abandoned(&self) -> bool;
    fn run(self: Box<Self>, solver: &mut Solver);
}

struct Awaited<T, Work> {
    work: Work,
    answer: oneshot::Sender<T>,
}

impl<T: Send, Work: FnOnce(&mut Solver, Cancelled<'_>) -> T + Send> Job for Awaited<T, Work> {
    fn is_abandoned(&self) -> bool {
        self.answer.is_closed()
    }

    fn run(self: Box<Self>, solver: &mut Solver) {
        let Self { work, answer } = *self;
        if !answer.is_closed() {
            let result = work(solver, &|| answer.is_closed());
            let _ = answer.send(result);
        }
    }
}

impl Queue {
    fn start(threads: usize, capacity: usize) -> io::Result<Self> {
        let inbox = Arc::new(Inbox::default());
        for _ in 0..threads {
            let inbox = inbox.clone();
            thread::Builder::new().name("solver".into()).spawn(move || inbox.serve())?;
        }
        Ok(Self { inbox, capacity })
    }

    /// Runs `work` in its turn, or fails at once if too much is waiting.
    ///
    /// Dropping the future, as happens when a client hangs up, cancels the work.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Solver, Cancelled<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        self.push(Box::new(Awaited { work, answer }))?;
        answered.await.map_err(|_| internal("a search panicked"))
    }

    fn push(&self, job: Box<dyn Job>) -> Result<()> {
        let mut jobs = locked(&self.inbox.jobs);
        jobs.retain(|waiting| !waiting.is_abandoned());
        if jobs.len() >= self.capacity {
            return Err(Code::TooMany.because("The solver is busy. Try again in a moment."));
        }
        jobs.push_back(job);
        self.inbox.arrived.notify_one();
        Ok(())
    }
}

impl Inbox {
    fn serve(&self) {
        loop {
            let jobs = self.arrived.wait_while(locked(&self.jobs), |jobs| jobs.is_empty());
            let next = jobs.unwrap_or_else(PoisonError::into_inner).pop_front();
            if let Some(job) = next {
                // A solver for each job, so that an idle thread holds no tables. A panic fails that job alone.
                let _ = panic::catch_unwind(AssertUnwindSafe(|| job.run(&mut Solver::new())));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_full_queue_refuses_and_abandoned_work_makes_room() {
        let queue = Queue::start(1, 1).unwrap();
        let (started, has_started) = mpsc::channel();
        let mut endless = Box::pin(queue.run(move |_, cancelled| {
            started.send(()).unwrap();
            while !cancelled() {
                thread::yield_now();
            }
        }));
        assert!(endless.as_mut().now_or_never().is_none());
        has_started.recv().unwrap();

        let mut waiting = Box::pin(queue.run(|_, _| ()));
        assert!(waiting.as_mut().now_or_never().is_none());
        assert_eq!(queue.run(|_, _| ()).await.err().map(|failure| failure.code), Some(Code::TooMany));

        drop((waiting, endless));
        assert_eq!(queue.run(|_, _| 7).await.ok(), Some(7));
    }

    #[tokio::test]
    async fn a_panic_fails_only_its_own_job() {
        let queue = Queue::start(1, 1).unwrap();
        assert!(queue.run::<()>(|_, _| panic!("on purpose")).await.is_err());
        assert_eq!(queue.run(|_, _| 7).await.ok(), Some(7));
    }
}
