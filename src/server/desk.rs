//! The database together with the games in play, which are kept in memory so that a move needs no replay.

use std::collections::HashMap;

use super::contest;
use super::error::{Code, Result};
use crate::rules::Position;
use crate::store::{Log, Origin, Owner, PlayId, PlayerId, Store, Timestamp};
use crate::table::{Event, Play, Stopwatch};

const PLAYS_IN_MEMORY: usize = 512;

pub(super) struct Desk {
    pub(super) store: Store,
    /// When the present transaction began.
    pub(super) now: Timestamp,
    sittings: HashMap<PlayId, Sitting>,
}

/// A play in memory.
pub(super) struct Sitting {
    pub(super) play: Play,
    pub(super) origin: Origin,
    stopwatch: Stopwatch,
    used_at: Timestamp,
}

impl Sitting {
    /// In a match the clock runs from the deal to the end, whoever is there.
    pub(super) fn clock_ms(&self, now: Timestamp) -> i64 {
        match self.origin.owner {
            Owner::Seat(_) => (now - self.origin.started_at).max(self.stopwatch.read(now)),
            Owner::Player(_) => self.stopwatch.read(now),
        }
    }

    pub(super) fn is_clock_running(&self) -> bool {
        self.stopwatch.is_running()
    }

    /// Notes whether someone is at the table now.
    pub(super) fn attend(&mut self, here: bool, now: Timestamp) {
        let under_way = self.play.is_touched() && !self.play.is_paused() && !self.play.is_over();
        self.stopwatch.set_running(here && under_way, now);
    }
}

impl Desk {
    pub(super) fn new(store: Store) -> Self {
        Self { store, now: super::now(), sittings: HashMap::new() }
    }

    /// Whoever calls this has checked that the play is the caller's to see.
    pub(super) fn sitting(&mut self, id: PlayId) -> Result<&mut Sitting> {
        let sitting = match self.sittings.remove(&id) {
            Some(sitting) => Sitting { used_at: self.now, ..sitting },
            None => self.load(id)?,
        };
        Ok(self.sittings.entry(id).or_insert(sitting))
    }

    fn load(&mut self, id: PlayId) -> Result<Sitting> {
        if self.sittings.len() >= PLAYS_IN_MEMORY
            && let Some((&oldest, _)) = self.sittings.iter().min_by_key(|(_, sitting)| sitting.used_at)
        {
            self.sittings.remove(&oldest);
        }
        let log = self.store.log(id)?;
        let stopwatch = Stopwatch::stopped_at(log.clock_ms);
        Ok(Sitting { play: log.replay()?, origin: log.origin, stopwatch, used_at: self.now })
    }

    /// Call when memory may no longer agree with the database.
    pub(super) fn forget(&mut self) {
        self.store.forget_rulebooks();
        self.sittings.clear();
    }

    /// A play that the player may look through: their own, or one from a match of theirs that is over.
    pub(super) fn readable_log(&mut self, player: PlayerId, id: PlayId) -> Result<Log> {
        match self.store.owner_of(id)? {
            Some(Owner::Player(owner)) if owner == player => {}
            Some(Owner::Seat(seat)) => contest::check_replay(self, player, seat)?,
            _ => return Err(Code::NotFound.because("There is no such game.")),
        }
        Ok(self.store.log(id)?)
    }

    pub(super) fn begin_play(&mut self, origin: &Origin, start: Position) -> Result<PlayId> {
        Ok(self.store.add_play(origin, &Play::new(start))?)
    }

    /// Applies an event to a play and adds it to the log.
    pub(super) fn record(&mut self, id: PlayId, event: &Event) -> Result<()> {
        let now = self.now;
        let sitting = self.sitting(id)?;
        let clock_ms = sitting.clock_ms(now);
        sitting.play.apply(event, clock_ms)?;
        sitting.attend(!matches!(event, Event::Replaced(_)), now);
        let summary = sitting.play.summary();
        Ok(self.store.append(id, event, clock_ms, summary)?)
    }
}
