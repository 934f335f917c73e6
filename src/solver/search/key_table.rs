//! An exact set of fixed-width keys.

use super::slots::{Slot, Slots, hash_words, is_free};
use super::{Budget, Halt};

/// The positions visited, as keys of `N` words. Whole keys are compared and none is ever evicted.
pub(crate) struct KeyTable<const N: usize> {
    slots: Slots<N>,
    /// The key of all zeros cannot be told from a free slot, so it is kept apart.
    holds_zero: bool,
}

impl<const N: usize> KeyTable<N> {
    /// An empty table, which allocates nothing until it is used.
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { slots: Slots::new(budget), holds_zero: false }
    }

    /// An empty table that takes about so many keys before it first grows.
    pub(crate) fn with_capacity(keys: usize, budget: &Budget) -> Result<Self, Halt> {
        let mut table = Self::new(budget);
        table.slots.allocate(keys)?;
        Ok(table)
    }

    /// Adds a key, and tells whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, key: [u64; N], budget: &mut Budget) -> Result<bool, Halt> {
        if is_free(&key) {
            return Ok(!std::mem::replace(&mut self.holds_zero, true));
        }
        self.slots.make_room(|key| hash_words(key), budget)?;
        let Err(slot) = self.find(key) else { return Ok(false) };
        self.slots.fill(slot, key);
        Ok(true)
    }

    #[inline]
    pub(crate) fn contains(&self, key: [u64; N]) -> bool {
        if is_free(&key) { self.holds_zero } else { !self.slots.is_unallocated() && self.find(key).is_ok() }
    }

    #[inline]
    fn find(&self, key: [u64; N]) -> Result<Slot, Slot> {
        let differences = |entry: &[u64; N]| entry.iter().zip(key).fold(0, |bits, (a, b)| bits | (a ^ b));
        self.slots.find(hash_words(&key), |entry| differences(entry) == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::super::Memory;
    use super::*;

    fn fill(budget: &mut Budget) -> (u64, Halt) {
        let mut table = KeyTable::new(budget);
        (0..).find_map(|n| table.insert([n], budget).err().map(|halt| (n, halt))).unwrap()
    }

    #[test]
    fn every_key_survives_growth_and_splitting() {
        let budget = &mut Budget::of_nodes(0);
        let mut table = KeyTable::new(budget);
        let key = |n: u64| [n % 7, 0, (n / 7) << 40];
        assert!(!table.contains(key(1)));
        assert!((0..150_000).all(|n| table.insert(key(n), budget) == Ok(true)));
        assert!((0..150_000).all(|n| table.insert(key(n), budget) == Ok(false)));
        assert!(table.contains(key(0)) && table.contains(key(9)) && !table.contains(key(150_000)));
    }

    #[test]
    fn the_memory_limit_bites_at_the_same_key_on_reused_pages() {
        let budget = &mut Budget::new(0, Memory::new(6 << 20), &|| false);
        let first = fill(budget);
        assert_eq!(first, (3 * (1 << 17) + 1, Halt::Memory));
        assert_eq!(fill(budget), first);
    }

    #[test]
    fn growth_can_be_stopped() {
        assert_eq!(fill(&mut Budget::new(0, Memory::new(64 << 20), &|| true)).1, Halt::Stopped);
    }
}
