//! The one thread that touches the database. It answers a request only once its work is on disk, and
//! requests that arrive together share one commit.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{io, iter, thread};

use crate::app::{Desk, Result, Transaction, internal, not_saved};
use crate::store::Timestamp;

/// Bounds how long the first request of a batch waits for the last.
const REQUESTS_A_COMMIT: usize = 32;
/// After this long without a request, nobody is likely to wait for the database being tidied.
const LULL: Duration = Duration::from_secs(2);

type Request = (Transaction, Sender<Result<Box<dyn Any + Send>>>);

pub(super) struct DbThread {
    requests: Sender<Request>,
}

impl DbThread {
    /// Also gives a function that closes the database, once the work in hand is stored.
    pub(super) fn start(mut desk: Desk) -> io::Result<(Self, impl FnOnce())> {
        let ((requests, inbox), closing) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let (waker, is_closing) = (Self { requests: requests.clone() }, closing.clone());
        let thread = thread::Builder::new().name("database".into()).spawn(move || {
            while !is_closing.load(Ordering::SeqCst)
                && let Some(first) = next_request(&inbox, &desk)
            {
                run_batch(&mut desk, iter::once(first).chain(inbox.try_iter()).take(REQUESTS_A_COMMIT));
            }
        })?;
        let close = move || {
            closing.store(true, Ordering::SeqCst);
            _ = waker.requests.send((Box::new(|_| Ok(Box::new(()))), mpsc::channel().0));
            _ = thread.join();
        };
        Ok((Self { requests }, close))
    }

    pub(super) fn transact(&self, work: Transaction) -> Result<Box<dyn Any + Send>> {
        let (answer, answered) = mpsc::channel();
        self.requests.send((work, answer)).map_err(internal)?;
        answered.recv().map_err(internal)?
    }
}

pub(super) fn now() -> Timestamp {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as Timestamp)
}

fn next_request(inbox: &Receiver<Request>, desk: &Desk) -> Option<Request> {
    inbox.recv_timeout(LULL).ok().or_else(|| {
        // Whatever cannot be moved stays safe in the log.
        _ = desk.store.empty_log();
        inbox.recv().ok()
    })
}

fn run_batch(desk: &mut Desk, requests: impl Iterator<Item = Request>) {
    let mut results = Vec::new();
    let commit = desk.transact(now(), |desk| {
        for (work, answer) in requests {
            results.push((answer, desk.transact(now(), work)));
            if !desk.store.in_transaction() {
                return Err(not_saved("the database could not be written"));
            }
        }
        Ok(())
    });
    for (answer, result) in results {
        _ = answer.send(commit.clone().and(result));
    }
}
