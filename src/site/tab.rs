//! What the application gets from a browser's tab.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::app::jobs::{Job, Recipient};
use crate::app::{Address, Desk, Platform, Result, Transaction, internal, locked};
use crate::store::{RuleTexts, Timestamp};

/// What only JavaScript can tell.
pub struct Browser {
    /// Milliseconds since 1970.
    pub now: fn() -> i64,
    /// Bytes that nobody can predict.
    pub seed: fn() -> [u8; 32],
    /// The site's, with no slash at its end.
    pub address: String,
}

/// The databases are absent while another tab has them.
pub(super) struct Tab {
    pub(super) browser: Browser,
    pub(super) desk: Mutex<Option<Desk>>,
    pub(super) rule_texts: Mutex<Option<RuleTexts>>,
    /// Those that have yet to be sent to the solver.
    pub(super) background_jobs: Mutex<VecDeque<(Job, Recipient)>>,
}

impl Platform for Arc<Tab> {
    fn transact(&self, work: Transaction) -> Result<Box<dyn Any + Send>> {
        let mut desk = locked(&self.desk);
        desk.as_mut().ok_or_else(|| internal("the database is closed"))?.transact(self.now(), work)
    }

    fn start(&self, job: Job, then: Recipient) {
        locked(&self.background_jobs).push_back((job, then));
    }

    fn now(&self) -> Timestamp {
        (self.browser.now)()
    }

    fn seed(&self) -> [u8; 32] {
        (self.browser.seed)()
    }

    fn address(&self) -> Address {
        Address { url: self.browser.address.clone(), is_shared: true, site: None }
    }
}
