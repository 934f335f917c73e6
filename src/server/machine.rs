//! What the application gets from this computer: threads, the time and randomness.

use std::any::Any;
use std::sync::Arc;

use super::addresses::Addresses;
use super::db_thread::{DbThread, now};
use super::workers::Workers;
use crate::app::jobs::{Job, Recipient};
use crate::app::{Address, Platform, Result, Transaction};
use crate::store::Timestamp;

pub(super) struct Machine {
    pub(super) db: DbThread,
    pub(super) workers: Workers,
    pub(super) addresses: Arc<Addresses>,
    pub(super) site: Option<String>,
}

impl Platform for Machine {
    fn transact(&self, work: Transaction) -> Result<Box<dyn Any + Send>> {
        self.db.transact(work)
    }

    fn start(&self, job: Job, then: Recipient) {
        self.workers.submit(job, then);
    }

    fn now(&self) -> Timestamp {
        now()
    }

    fn seed(&self) -> [u8; 32] {
        random_seed()
    }

    fn address(&self) -> Address {
        let shared = self.addresses.shared();
        Address {
            is_shared: shared.is_some(),
            url: shared.unwrap_or_else(|| self.addresses.own()),
            site: self.site.clone(),
        }
    }
}

pub(super) fn random_seed() -> [u8; 32] {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).expect("the system gives random bytes");
    seed
}
