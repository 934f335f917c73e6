//! A small cache of whatever was used last.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::locked;

/// Holds the values of the `CAPACITY` keys last asked for.
pub(super) struct Recent<Key, Value, const CAPACITY: usize>(Mutex<VecDeque<(Key, Arc<Value>)>>);

impl<Key, Value, const CAPACITY: usize> Default for Recent<Key, Value, CAPACITY> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Key: PartialEq, Value: Default, const CAPACITY: usize> Recent<Key, Value, CAPACITY> {
    /// The key's value, which is new if it was never made or has been dropped.
    pub(super) fn get(&self, key: Key) -> Arc<Value> {
        let mut entries = locked(&self.0);
        let held = entries.iter().position(|entry| entry.0 == key).and_then(|index| entries.remove(index));
        let value = held.map(|(_, value)| value).unwrap_or_default();
        entries.truncate(CAPACITY - 1);
        entries.push_front((key, value.clone()));
        value
    }
}
