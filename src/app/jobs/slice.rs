//! One turn of a job, which ends after so many nodes.

use std::cell::Cell;
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use crate::app::base::{Failure, internal};
use crate::coach::{Allowance, Stopped};

/// A job that has begun. It is called once for each slice, and keeps what it can from one to the next.
pub(super) type Effort = Box<dyn FnMut(&Slice<'_>) -> Result<Value, Break> + Send>;

pub(super) fn effort<T: Serialize>(
    mut work: impl FnMut(&Slice<'_>) -> Result<T, Break> + Send + 'static,
) -> Effort {
    Box::new(move |slice| Ok(serde_json::to_value(work(slice)?).map_err(internal)?))
}

/// Why a slice gave no answer.
pub(super) enum Break {
    Spent,
    Failed(Failure),
}

impl From<Stopped> for Break {
    fn from(_: Stopped) -> Self {
        Self::Spent
    }
}

impl From<Failure> for Break {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

pub(super) struct Slice<'a> {
    /// Searches ask whether to stop about once in a thousand nodes.
    pub(super) polls_left: Cell<u64>,
    /// Bytes for a search's tables.
    pub(super) memory: usize,
    /// The job's time is up, so it must answer with what it has.
    pub(super) is_last: bool,
    pub(super) clock: &'a dyn Fn() -> Duration,
    /// A job that waits ends the slice no sooner than the time that this is given.
    pub(super) must_end: &'a dyn Fn(Duration) -> bool,
    /// Work was finished that the next slice will not repeat, so that one need be no larger.
    pub(super) has_gained: Cell<bool>,
}

impl Slice<'_> {
    pub(super) fn is_spent(&self) -> bool {
        let left = self.polls_left.get().checked_sub(1).filter(|_| !(self.must_end)(Duration::ZERO));
        self.polls_left.set(left.unwrap_or(0));
        left.is_none()
    }

    /// Runs the coach's own searches within this slice.
    pub(super) fn allow<T>(
        &self,
        work: impl FnOnce(Allowance<'_>) -> Result<T, Stopped>,
    ) -> Result<T, Break> {
        Ok(work(Allowance { memory: self.memory, stop: &|| self.is_spent() })?)
    }
}
