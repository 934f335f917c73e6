//! Runs a stream of jobs on several threads, and hands over the results in input order in flat memory.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

/// How far the other threads may run ahead of one slow job.
const WINDOW: usize = 4096;
const TICK: Duration = Duration::from_millis(25);
/// What a main thread gets on most systems, so that work does not mind where it runs.
const STACK_BYTES: usize = 8 << 20;

/// Where results go. An error from either method ends the batch.
pub(crate) trait Sink<T>: Send {
    /// Takes the next result.
    fn accept(&mut self, result: T) -> Result<()>;

    /// Called many times a second however slow the jobs are, and at the end: the time to flush.
    fn tick(&mut self) -> Result<()>;
}

/// Does every job on `threads` threads, each with its own worker from `new_worker`.
///
/// The threads fetch their jobs and deliver their results themselves, so a quick job never waits for
/// another thread to wake.
pub(crate) fn run<Job, T, Worker>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: NonZeroUsize,
    new_worker: impl Fn() -> Worker + Sync,
    sink: &mut impl Sink<T>,
) -> Result<()>
where
    T: Send,
    Worker: FnMut(Job) -> T,
{
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let order = Order {
        queue: Mutex::new(Queue {
            sink,
            delivered: 0,
            waiting: VecDeque::new(),
            blocked: 0,
            outcome: Ok(()),
        }),
        room: Condvar::new(),
    };
    let work = || {
        let _guard = StopOnPanic(&order);
        let mut worker = new_worker();
        let next_job = || lock(&jobs).next();
        while let Some((index, job)) = next_job() {
            if !order.deliver(index, worker(job)) {
                break;
            }
        }
    };
    thread::scope(|scope| {
        let (alive, ended) = mpsc::channel::<()>();
        for _ in 0..threads.get() {
            let alive = alive.clone();
            let started = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                work();
                drop(alive);
            });
            order.update(|_| started.map(drop).context("cannot start so many threads"));
        }
        drop(alive);
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            order.update(Sink::tick);
        }
    });
    let queue = order.queue.into_inner().unwrap_or_else(PoisonError::into_inner);
    queue.outcome.and(queue.sink.tick())
}

/// A panic is passed on when the threads are joined, so a poisoned lock needs no second report.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Queue<'a, T, S> {
    sink: &'a mut S,
    delivered: usize,
    /// Results that follow a job still running, by their distance from it.
    waiting: VecDeque<Option<T>>,
    blocked: usize,
    outcome: Result<()>,
}

struct Order<'a, T, S> {
    queue: Mutex<Queue<'a, T, S>>,
    room: Condvar,
}

impl<T, S: Sink<T>> Order<'_, T, S> {
    /// Files a result and passes on all that are due. Returns whether the batch goes on.
    fn deliver(&self, index: usize, result: T) -> bool {
        let mut queue = lock(&self.queue);
        while index - queue.delivered >= WINDOW && queue.outcome.is_ok() {
            queue.blocked += 1;
            queue = self.room.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.blocked -= 1;
        }
        let distance = index - queue.delivered;
        if queue.waiting.len() <= distance {
            queue.waiting.resize_with(distance + 1, || None);
        }
        queue.waiting[distance] = Some(result);
        while queue.outcome.is_ok()
            && let Some(due) = queue.waiting.pop_front_if(|slot| slot.is_some()).flatten()
        {
            queue.delivered += 1;
            queue.outcome = queue.sink.accept(due);
        }
        if queue.blocked > 0 {
            self.room.notify_all();
        }
        queue.outcome.is_ok()
    }

    /// Acts on the sink, unless the batch has already failed.
    fn update(&self, act: impl FnOnce(&mut S) -> Result<()>) {
        let mut queue = lock(&self.queue);
        if queue.outcome.is_ok() {
            queue.outcome = act(queue.sink);
        }
        if queue.outcome.is_err() {
            self.room.notify_all();
        }
    }
}

/// Keeps the other threads from waiting for a result that will never come.
struct StopOnPanic<'a, 'b, T, S: Sink<T>>(&'a Order<'b, T, S>);

impl<T, S: Sink<T>> Drop for StopOnPanic<'_, '_, T, S> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.update(|_| anyhow::bail!("a job failed"));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    const THREE: NonZeroUsize = NonZeroUsize::new(3).unwrap();

    /// Takes results until it has its fill.
    struct Collect(Vec<usize>, usize);

    impl Sink<usize> for Collect {
        fn accept(&mut self, result: usize) -> Result<()> {
            anyhow::ensure!(self.0.len() < self.1, "full");
            self.0.push(result);
            Ok(())
        }

        fn tick(&mut self) -> Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_slow_job_keeps_its_place_and_holds_the_rest_within_the_window() {
        let started = AtomicUsize::new(0);
        let work = |job: usize| {
            started.fetch_add(1, Ordering::Relaxed);
            if job == 0 {
                while started.load(Ordering::Relaxed) < WINDOW {
                    thread::sleep(TICK);
                }
                thread::sleep(TICK);
                assert!(started.load(Ordering::Relaxed) <= WINDOW + THREE.get());
            }
            job
        };
        let mut sink = Collect(Vec::new(), usize::MAX);
        run(0..3 * WINDOW, THREE, || work, &mut sink).unwrap();
        assert!(sink.0.into_iter().eq(0..3 * WINDOW));
    }

    #[test]
    fn a_failing_sink_ends_an_endless_batch() {
        let error = run(0.., THREE, || |job| job, &mut Collect(Vec::new(), 10)).unwrap_err();
        assert_eq!(error.to_string(), "full");
    }
}
