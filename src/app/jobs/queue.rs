//! Whose turn it is. The job that has had the least time goes next, so a new job never waits for an old one to end.
//!
//! Times are read from one steady clock, which the caller supplies.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::slice::{Break, Effort, Slice};
use super::task::{Job, Subject, Task};
use super::workshop::Workshop;
use crate::app::base::{Code, Result, internal, limits};
use crate::store::{PlayId, PlayerId};

const FIRST_POLLS: u64 = 4;
/// A search starts again in each slice, which at this rate wastes a seventh of its work.
const GROWTH: u32 = 8;
/// A slice grows even when it gets work done, until it is worth the cost of taking turns.
const SHORT_SLICE: Duration = Duration::from_millis(4);
/// A job that nobody waits for counts as having had this much time already.
const BACKGROUND_HANDICAP: Duration = Duration::from_secs(1);
/// For the last slice of a job whose time is up. It is no time, since a busy machine may not run it at once.
const LAST_POLLS: u64 = 64;

/// What is done with a job's answer.
pub(crate) type Recipient<T = ()> = Box<dyn FnOnce(Result<Value>) -> T + Send>;

pub(crate) fn recipient<Answer: DeserializeOwned, T>(
    then: impl FnOnce(Result<Answer>) -> T + Send + 'static,
) -> Recipient<T> {
    Box::new(|answer| then(answer.and_then(|value| serde_json::from_value(value).map_err(internal))))
}

/// A hold on a job in the queue.
#[derive(Clone, Default)]
pub(crate) struct Claim(Arc<AtomicBool>);

impl Claim {
    /// Ends the job at its next poll.
    pub(crate) fn abandon(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    fn is_abandoned(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// What the queue knows of a job, whether it waits or runs.
#[derive(Clone)]
struct Ticket {
    claim: Claim,
    asker: Option<PlayerId>,
    subject: Option<Subject>,
    moment: Option<(PlayId, u32)>,
    asked_at: Duration,
}

/// A job, and how far it has got.
pub(crate) struct Turn {
    ticket: Ticket,
    task: Option<Task>,
    effort: Option<Effort>,
    then: Recipient,
    answer: Option<Result<Value>>,
    spent: Duration,
    polls: u64,
    /// A shorter slice than this would get it little further.
    shortest: Duration,
    /// Its slice is cut short after this, if a job waits that could use a slice so short.
    longest: Duration,
    demand: Demand,
}

/// The shortest slice that any waiting job could use, in microseconds, for the slices that are running.
#[derive(Clone, Default)]
struct Demand(Arc<AtomicU64>);

impl Demand {
    fn set(&self, waiting: &[Turn]) {
        let shortest = waiting.iter().map(|turn| turn.shortest.as_micros() as u64).min();
        self.0.store(shortest.unwrap_or(u64::MAX), Ordering::Relaxed);
    }

    fn fits(&self, slice: Duration) -> bool {
        Duration::from_micros(self.0.load(Ordering::Relaxed)) <= slice
    }
}

#[derive(Default)]
pub(crate) struct Queue {
    waiting: Vec<Turn>,
    running: Vec<Ticket>,
    demand: Demand,
}

impl Queue {
    /// Adds a job. One that finds no room gets its refusal in its first turn.
    pub(crate) fn submit(&mut self, Job { task, asker }: Job, now: Duration, then: Recipient) -> Claim {
        let (claim, subject, moment) = (Claim::default(), task.subject(), task.moment());
        let ticket = Ticket { claim: claim.clone(), asker, subject, moment, asked_at: now };
        for other in self.wanted() {
            match other.moment.zip(moment) {
                Some((theirs, ours)) if theirs.0 == ours.0 && theirs.1 < ours.1 => other.claim.abandon(),
                Some((theirs, ours)) if theirs.0 == ours.0 && theirs.1 > ours.1 => claim.abandon(),
                _ => {}
            }
        }
        let most_of_asker = if asker.is_some() { limits::JOBS_A_PLAYER } else { limits::JOBS / 4 };
        let is_full = self.wanted().count() >= limits::JOBS
            || self.wanted().filter(|other| other.asker == asker).count() >= most_of_asker;
        let answer =
            is_full.then(|| Err(Code::TooMany.because("The solver is busy. Try again in a moment.")));
        self.add(Turn {
            ticket,
            task: Some(task),
            effort: None,
            then,
            answer,
            spent: Duration::ZERO,
            polls: FIRST_POLLS,
            shortest: Duration::ZERO,
            longest: Duration::MAX,
            demand: self.demand.clone(),
        });
        claim
    }

    fn add(&mut self, turn: Turn) {
        self.waiting.push(turn);
        self.demand.set(&self.waiting);
    }

    fn wanted(&self) -> impl Iterator<Item = &Ticket> {
        let waiting = self.waiting.iter().filter(|turn| turn.answer.is_none()).map(|turn| &turn.ticket);
        waiting.chain(&self.running).filter(|ticket| !ticket.claim.is_abandoned())
    }

    pub(crate) fn is_waited_on(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// The next job that can get further in a slice of `longest`. Run it, and give it back.
    pub(crate) fn next(&mut self, now: Duration, longest: Duration) -> Option<Turn> {
        let is_in_use =
            |subject: &Subject| self.running.iter().any(|other| other.subject.as_ref() == Some(subject));
        let rank = |turn: &Turn| match turn.ticket.asker {
            _ if turn.is_ended() => Some(None),
            _ if turn.ticket.subject.as_ref().is_some_and(is_in_use) => None,
            _ if turn.time_left(now).is_zero() => Some(None),
            _ if turn.shortest > longest => None,
            Some(_) => Some(Some(turn.spent)),
            None => Some(Some(turn.spent + BACKGROUND_HANDICAP)),
        };
        let ranked = self.waiting.iter().enumerate().filter_map(|(index, turn)| Some((rank(turn)?, index)));
        let turn = self.waiting.remove(ranked.min()?.1);
        self.demand.set(&self.waiting);
        self.running.push(turn.ticket.clone());
        Some(Turn { longest, ..turn })
    }

    /// Gives the delivery of the job's answer, if it has one. Call that with the queue free, since it may add a job.
    pub(crate) fn give_back(&mut self, mut turn: Turn) -> Option<impl FnOnce() + use<>> {
        self.running.retain(|other| !Arc::ptr_eq(&other.claim.0, &turn.ticket.claim.0));
        match turn.answer.take() {
            Some(answer) => Some(move || (turn.then)(answer)),
            None => {
                self.add(turn);
                None
            }
        }
    }
}

impl Turn {
    /// Runs one slice, whose searches may hold `memory` bytes. A panic fails this job alone.
    pub(crate) fn run(&mut self, workshop: &Workshop, memory: usize, clock: &dyn Fn() -> Duration) {
        let (began, claim) = (clock(), self.ticket.claim.clone());
        let is_last = self.time_left(began).is_zero();
        let (polls, time) =
            if is_last { (LAST_POLLS, Duration::MAX) } else { (self.polls, self.time_left(began)) };
        let (demand, longest) = (self.demand.clone(), self.longest);
        let must_end = |at_least: Duration| {
            let allowed =
                if demand.fits(longest) && !is_last { time.min(longest.max(at_least)) } else { time };
            claim.is_abandoned() || clock() - began >= allowed
        };
        let (polls_left, has_gained) = (Cell::new(polls), Cell::new(false));
        let slice = Slice { polls_left, memory, is_last, clock, must_end: &must_end, has_gained };
        if !self.is_ended() {
            self.answer = match panic::catch_unwind(AssertUnwindSafe(|| self.work(workshop, &slice))) {
                Ok(Ok(answer)) => Some(Ok(answer)),
                Ok(Err(Break::Failed(failure))) => Some(Err(failure)),
                Ok(Err(Break::Spent)) if is_last => {
                    Some(Err(Code::TooMany.because("That took the solver too long, so it was given up.")))
                }
                Ok(Err(Break::Spent)) => None,
                Err(_) => Some(Err(internal("a search panicked"))),
            };
        }
        if claim.is_abandoned() {
            self.answer = Some(Err(Code::Stale.because("The game has moved on.")));
        }
        let taken = clock() - began;
        let growth = if slice.has_gained.get() && taken > SHORT_SLICE { 1 } else { GROWTH };
        self.polls = self.polls.saturating_mul(growth.into());
        (self.spent, self.shortest) = (self.spent + taken, taken * growth.min(2));
    }

    fn work(&mut self, workshop: &Workshop, slice: &Slice<'_>) -> Result<Value, Break> {
        if let Some(task) = self.task.take() {
            self.effort = Some(task.begin(workshop)?);
        }
        self.effort.as_mut().expect("a job that failed to begin has its answer")(slice)
    }

    pub(crate) fn is_held_by(&self, claim: &Claim) -> bool {
        Arc::ptr_eq(&self.ticket.claim.0, &claim.0)
    }

    fn is_ended(&self) -> bool {
        self.answer.is_some() || self.ticket.claim.is_abandoned()
    }

    fn time_left(&self, now: Duration) -> Duration {
        match self.ticket.asker {
            Some(_) => (self.ticket.asked_at + limits::JOB_TIME).saturating_sub(now),
            None => limits::BACKGROUND_JOB_TIME.saturating_sub(self.spent),
        }
    }
}
