//! Runs jobs a slice at a time, so that its Worker can hear of new ones in between.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use serde_json::Value;

use crate::app::jobs::{Claim, Queue, Turn, Workshop};
use crate::app::{Result, internal};

/// For a search's tables. With less, a winnable deal might be another than a server would pick.
const SEARCH_BYTES: usize = 128 << 20;

type Outcome = (u32, Result<Value>);

/// A queue of jobs, each known by its sender's number.
pub struct JobRunner {
    queue: Queue,
    workshop: Workshop,
    claims: HashMap<u32, Claim>,
    chosen: Option<Turn>,
    outcomes: (Sender<Outcome>, Receiver<Outcome>),
    clock: fn() -> Duration,
}

impl JobRunner {
    /// The clock must be steady.
    pub fn new(clock: fn() -> Duration) -> Self {
        let (queue, workshop, claims, chosen) = Default::default();
        Self { queue, workshop, claims, chosen, outcomes: mpsc::channel(), clock }
    }

    /// Adds a job that an [`Engine`](super::Engine) gave.
    pub fn submit(&mut self, number: u32, job: &[u8]) {
        let sender = self.outcomes.0.clone();
        let then = move |outcome| _ = sender.send((number, outcome));
        match serde_json::from_slice(job) {
            Ok(job) => _ = self.claims.insert(number, self.queue.submit(job, (self.clock)(), Box::new(then))),
            Err(cause) => then(Err(internal(cause))),
        }
    }

    /// Ends a job in its next turn.
    pub fn abandon(&mut self, number: u32) {
        if let Some(claim) = self.claims.get(&number) {
            claim.abandon();
        }
    }

    /// Picks the job for the next slice, if there is any.
    pub fn choose(&mut self) -> Option<u32> {
        self.chosen = self.chosen.take().or_else(|| self.queue.next((self.clock)(), Duration::MAX));
        let turn = self.chosen.as_ref()?;
        self.claims.iter().find(|(_, claim)| turn.is_held_by(claim)).map(|(&number, _)| number)
    }

    /// Runs a slice of the chosen job.
    pub fn work(&mut self) {
        let Some(mut turn) = self.chosen.take() else { return };
        turn.run(&self.workshop, SEARCH_BYTES, &self.clock);
        if let Some(deliver) = self.queue.give_back(turn) {
            deliver();
        }
    }

    /// A job that has ended, and its outcome for [`Engine::resume`](super::Engine::resume).
    pub fn ended(&mut self) -> Option<(u32, String)> {
        let (number, outcome) = self.outcomes.1.try_recv().ok()?;
        self.claims.remove(&number);
        Some((number, serde_json::to_string(&outcome).unwrap_or_default()))
    }
}
