//! The HTTP server behind the table. `routes` is the place to start; docs/api.md describes them.

mod access;
mod archive;
mod assets;
mod catalogue;
mod clerk;
mod coaches;
mod contest;
mod daily;
mod desk;
mod error;
mod extract;
mod film;
mod guard;
mod launch;
mod limits;
mod listener;
mod odds;
mod own_games;
mod queue;
mod recent;
mod routes;
mod site;
#[cfg(test)]
mod snapshots;
mod stock;
mod tables;
mod view;

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

pub(crate) use launch::{Options, serve};

use crate::store::{Timestamp, random_bytes};
use desk::Desk;
use error::{Result, internal};

/// What every route shares.
#[derive(Clone)]
struct App(Arc<Shared>);

struct Shared {
    catalogue: catalogue::Catalogue,
    clerk: clerk::Clerk,
    coaches: coaches::Coaches,
    gate: access::Gate,
    lanes: queue::Lanes,
    site: site::Site,
    steward: contest::Steward,
    stock: stock::Stock,
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl App {
    /// Runs `work` as one transaction, and returns once that is on disk. On a failure nothing is changed.
    /// Every player waits meanwhile, so anything slow belongs in `compute`.
    async fn transact<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Desk) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.clerk.transact(work).await
    }
}

/// Runs bounded work off the threads that serve connections.
async fn compute<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(internal)
}

/// A generator that nobody can predict.
fn secure_random() -> ChaCha20Rng {
    ChaCha20Rng::from_seed(random_bytes())
}

fn now() -> Timestamp {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as Timestamp)
}

/// The server's locks guard caches and counts, which a panic cannot leave half changed.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
