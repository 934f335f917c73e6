//! What jobs keep for later ones: a coach and an adviser for each game in play, and each game's grades.

use std::hash::Hash;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use lru::LruCache;

use crate::app::base::locked;
use crate::coach::{Adviser, Coach, Grading, Picker, Scarcity};
use crate::rules::{Game, Move};
use crate::store::PlayId;

const MOST_KEPT: NonZeroUsize = NonZeroUsize::new(64).unwrap();

#[derive(Default)]
pub(crate) struct Workshop {
    pub(super) coaches: Kept<PlayId, Coach>,
    pub(super) advisers: Kept<PlayId, Companion>,
    /// Setting a game's grades takes seconds, and is done once for all three.
    pub(super) graders: Kept<Game, Grader>,
}

/// An adviser, and the moves that it knows the game to have begun with.
#[derive(Default)]
pub(super) struct Companion {
    pub(super) adviser: Adviser,
    pub(super) followed: Vec<Move>,
}

#[derive(Default)]
pub(super) struct Grader {
    pub(super) under_way: Option<Grading>,
    pub(super) done: Option<Result<Picker, Scarcity>>,
}

/// The values that were used last. The queue never runs two jobs on one of them at once.
pub(super) struct Kept<Key, Value>(Mutex<LruCache<Key, Arc<Mutex<Value>>>>);

impl<Key: Hash + Eq, Value> Default for Kept<Key, Value> {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(MOST_KEPT)))
    }
}

impl<Key: Hash + Eq, Value: Default> Kept<Key, Value> {
    pub(super) fn get(&self, key: Key) -> Arc<Mutex<Value>> {
        locked(&self.0).get_or_insert(key, Arc::default).clone()
    }
}
