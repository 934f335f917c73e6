//! The threads that run jobs. Some take only short slices, so a new job finds one free whatever the others do.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use serde_json::Value;
use tokio::sync::oneshot;

use super::limits;
use crate::app::jobs::{Claim, Job, Queue, Recipient, Workshop};
use crate::app::{Result, internal, locked};

/// The longest slice that each thread takes, and how far it gives way to the threads that answer moves.
const LANES: [(Duration, i32); 5] = [
    (Duration::from_millis(25), 3),
    (Duration::from_millis(100), 5),
    (Duration::from_millis(400), 10),
    (Duration::MAX, 15),
    (Duration::MAX, 15),
];

/// How often an idle thread looks for a waiting job that was abandoned, or whose time is up.
const ROUND: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub(super) struct Workers(Arc<Shared>);

struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
    workshop: Workshop,
    started: Instant,
}

struct Waiting(Claim);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.abandon();
    }
}

impl Workers {
    pub(super) fn start() -> io::Result<Self> {
        let (queue, changed, workshop) = Default::default();
        let shared = Arc::new(Shared { queue, changed, workshop, started: Instant::now() });
        for (longest, niceness) in LANES {
            let shared = shared.clone();
            thread::Builder::new().name("solver".into()).spawn(move || {
                give_way(niceness);
                shared.serve(longest);
            })?;
        }
        Ok(Self(shared))
    }

    pub(super) fn submit(&self, job: Job, then: Recipient) -> Claim {
        let claim = locked(&self.0.queue).submit(job, self.0.started.elapsed(), then);
        self.0.changed.notify_all();
        claim
    }

    /// Dropping the future, as happens when a client hangs up, abandons the job.
    pub(super) async fn answer(&self, job: Job) -> Result<Value> {
        let (sender, answer) = oneshot::channel();
        let _waiting = Waiting(self.submit(job, Box::new(|answer| _ = sender.send(answer))));
        answer.await.map_err(internal)?
    }
}

impl Shared {
    fn serve(&self, longest: Duration) {
        let clock = || self.started.elapsed();
        let mut queue = locked(&self.queue);
        loop {
            let Some(mut turn) = queue.next(clock(), longest) else {
                let wait = if queue.is_waited_on() { ROUND } else { Duration::MAX };
                queue = self.changed.wait_timeout(queue, wait).unwrap_or_else(PoisonError::into_inner).0;
                continue;
            };
            drop(queue);
            turn.run(&self.workshop, limits::SEARCH_BYTES / LANES.len(), &clock);
            let delivery = locked(&self.queue).give_back(turn);
            self.changed.notify_all();
            if let Some(deliver) = delivery {
                deliver();
            }
            queue = locked(&self.queue);
        }
    }
}

/// Only Linux gives each thread a priority of its own.
fn give_way(_niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(_niceness);
}
