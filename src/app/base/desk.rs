//! The database together with the games in play, which are kept in memory so that a move needs no replay.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};

use lru::LruCache;
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use super::failure::{Code, Result, internal};
use crate::cards::DealNumber;
use crate::rules::Position;
use crate::store::{Grant, Origin, Owner, PlayId, PlayerId, Store, Timestamp};
use crate::table::{Event, Play, Stopwatch};

const PLAYS_IN_MEMORY: NonZeroUsize = NonZeroUsize::new(512).unwrap();

pub(crate) struct Desk {
    pub(crate) store: Store,
    /// When the present transaction began.
    pub(crate) now: Timestamp,
    random: RefCell<ChaCha20Rng>,
    sittings: LruCache<PlayId, Sitting>,
}

/// A play in memory.
pub(crate) struct Sitting {
    pub(crate) play: Play,
    pub(crate) origin: Origin,
    stopwatch: Stopwatch,
}

/// Clocks that outlast their desk, which a browser's tab gives up whenever another tab wants the database.
#[derive(Default)]
pub(crate) struct RunningClocks(Vec<(PlayId, Stopwatch)>);

impl Sitting {
    /// A seat's clock runs from the deal to the end, whoever is there.
    pub(crate) fn clock_ms(&self, now: Timestamp) -> i64 {
        match self.origin.owner {
            Owner::Seat(_) => (now - self.origin.started_at).max(self.stopwatch.read(now)),
            Owner::Player(_) => self.stopwatch.read(now),
        }
    }

    pub(crate) fn is_clock_running(&self) -> bool {
        self.stopwatch.is_running()
    }

    /// Notes whether someone is at the table now.
    pub(crate) fn attend(&mut self, here: bool, now: Timestamp) {
        let has_begun = self.play.length() > 0 || self.stopwatch.read(now) > 0;
        let under_way = has_begun && !self.play.is_paused() && !self.play.is_over();
        self.stopwatch.set_running(here && under_way, now);
    }
}

impl Desk {
    /// Tokens and deals follow from `seed`, so nobody must be able to guess it.
    pub(crate) fn new(store: Store, seed: [u8; 32]) -> Self {
        let random = RefCell::new(ChaCha20Rng::from_seed(seed));
        Self { store, now: 0, random, sittings: LruCache::new(PLAYS_IN_MEMORY) }
    }

    /// Runs `work` as a transaction, or as one within another. If it fails, nothing is changed.
    pub(crate) fn transact<T>(
        &mut self,
        now: Timestamp,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.now = now;
        self.store.begin()?;
        let writes = self.store.writes();
        let result = panic::catch_unwind(AssertUnwindSafe(|| work(self)))
            .unwrap_or_else(|_| Err(internal("a request's work panicked")))
            .and_then(|value| Ok(self.store.commit().map(|()| value)?));
        if let Err(failure) = &result {
            // What is in memory may no longer agree with the database.
            if self.store.writes() != writes || matches!(failure.code, Code::NotSaved | Code::Internal) {
                self.store.forget_rulebooks();
                self.sittings.clear();
            }
            self.store.roll_back();
        }
        result
    }

    /// Applies an event to a play and adds it to the log.
    pub(crate) fn record(&mut self, id: PlayId, event: &Event) -> Result<()> {
        let now = self.now;
        let sitting = self.sitting(id)?;
        let clock_ms = match sitting.origin.owner {
            Owner::Player(_) => sitting.play.clock_for(event, sitting.clock_ms(now)),
            Owner::Seat(_) => sitting.clock_ms(now),
        };
        self.record_at(id, event, clock_ms)?;
        self.sitting(id)?.attend(!matches!(event, Event::Replaced(_)), now);
        Ok(())
    }

    /// As [`Desk::record`], with the play's clock set to `clock_ms` and stopped there.
    pub(crate) fn record_at(&mut self, id: PlayId, event: &Event, clock_ms: i64) -> Result<()> {
        let sitting = self.sitting(id)?;
        let before = sitting.play.summary().outcome;
        sitting.play.apply(event, clock_ms)?;
        sitting.stopwatch = Stopwatch::stopped_at(clock_ms);
        let summary = sitting.play.summary();
        if summary.outcome != before {
            self.store.set_outcome_time(id, self.now)?;
        }
        Ok(self.store.append(id, event, clock_ms, summary)?)
    }

    /// Whoever calls this has checked that the play is the caller's to see.
    pub(crate) fn sitting(&mut self, id: PlayId) -> Result<&mut Sitting> {
        self.sittings.try_get_or_insert_mut(id, || {
            let log = self.store.log(id)?;
            let stopwatch = Stopwatch::stopped_at(log.clock_ms);
            Ok(Sitting { play: log.replay()?, origin: log.origin, stopwatch })
        })
    }

    pub(crate) fn into_running_clocks(self) -> RunningClocks {
        let running = self.sittings.into_iter().filter(|(_, sitting)| sitting.is_clock_running());
        RunningClocks(running.map(|(id, sitting)| (id, sitting.stopwatch)).collect())
    }

    /// Each runs on as if it had never been away, unless someone else has been at its play meanwhile.
    pub(crate) fn resume_clocks(&mut self, clocks: RunningClocks) {
        for (id, stopwatch) in clocks.0 {
            // At time 0 a stopwatch reads what it did when it was last stored.
            if let Ok(sitting) = self.sitting(id)
                && sitting.stopwatch.read(0) == stopwatch.read(0)
            {
                sitting.stopwatch = stopwatch;
            }
        }
    }

    pub(crate) fn begin_play(&self, origin: &Origin, start: Position) -> Result<PlayId> {
        Ok(self.store.add_play(origin, &Play::new(start))?)
    }

    /// That of a play that begins now.
    pub(crate) fn origin(&self, owner: Owner, deal: Option<DealNumber>) -> Origin {
        Origin::new(owner, deal, self.now, &mut self.random())
    }

    pub(crate) fn check_in_household(&self, person: PlayerId) -> Result<()> {
        let is_here = self.store.household()?.contains(&person);
        is_here
            .then_some(())
            .ok_or_else(|| Code::NotFound.because("There is no such person in the household."))
    }

    /// A new token that lets its bearer in.
    pub(crate) fn issue(&self, grant: Grant) -> Result<String> {
        Ok(self.store.issue(grant, self.now, &mut self.random())?)
    }

    /// A generator that nobody can predict.
    pub(crate) fn random(&self) -> ChaCha20Rng {
        ChaCha20Rng::from_rng(&mut *self.random.borrow_mut())
    }
}
