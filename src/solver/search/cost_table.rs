//! An exact table of the least cost at which each position was reached.

use super::slots::{Slots, hash_words};
use super::{Budget, Halt};

const COST_SHIFT: u32 = u64::BITS - COST_BITS;

/// The high bits of a key's last word, which must be clear: the table keeps the cost there.
pub(crate) const COST_BITS: u32 = 9;

/// For games where spending less of something (draws, passes) to reach a position is never worse.
pub(crate) struct CostTable<const N: usize> {
    slots: Slots<N>,
}

impl<const N: usize> CostTable<N> {
    /// The highest cost that can be recorded.
    pub(crate) const MAX_COST: usize = (1 << COST_BITS) - 2;

    pub(crate) fn new(budget: &Budget) -> Self {
        Self { slots: Slots::new(budget) }
    }

    /// The least cost recorded for the key.
    #[inline]
    pub(crate) fn cost(&self, key: [u64; N]) -> Option<usize> {
        if self.slots.is_unallocated() {
            return None;
        }
        let slot = self.slots.find(hash_words(&key), |known| key_of(known) == key).ok()?;
        Some((self.slots.entry(slot)[N - 1] >> COST_SHIFT) as usize - 1)
    }

    /// Records the key at this cost, and tells whether it is new or cheaper than ever before.
    #[inline(always)]
    pub(crate) fn improve(&mut self, key: [u64; N], cost: usize, budget: &mut Budget) -> Result<bool, Halt> {
        Ok(cost < self.lower(key, cost, budget)?)
    }

    /// Records the key at this cost, and gives its least cost before: above any other if it is new.
    #[inline(always)]
    pub(crate) fn lower(&mut self, key: [u64; N], cost: usize, budget: &mut Budget) -> Result<usize, Halt> {
        debug_assert!(key == key_of(&key) && cost <= Self::MAX_COST);
        self.slots.make_room(|entry| hash_words(&key_of(entry)), budget)?;
        let mut entry = key;
        // Costs are stored from 1, so that no entry looks like a free slot.
        entry[N - 1] |= (cost as u64 + 1) << COST_SHIFT;
        match self.slots.find(hash_words(&key), |known| key_of(known) == key) {
            Ok(slot) => {
                let known = self.slots.entry_mut(slot);
                let before = (known[N - 1] >> COST_SHIFT) as usize - 1;
                known[N - 1] = known[N - 1].min(entry[N - 1]);
                Ok(before)
            }
            Err(slot) => {
                self.slots.fill(slot, entry);
                Ok(usize::MAX)
            }
        }
    }
}

#[inline]
fn key_of<const N: usize>(entry: &[u64; N]) -> [u64; N] {
    let mut key = *entry;
    key[N - 1] &= u64::MAX >> COST_BITS;
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lower_cost_is_an_improvement() {
        let budget = &mut Budget::of_nodes(0);
        let mut table = CostTable::new(budget);
        for (cost, improves) in
            [(CostTable::<2>::MAX_COST, true), (7, true), (7, false), (8, false), (0, true)]
        {
            assert!((0..1000).all(|n| table.improve([n / 9, n % 9], cost, budget) == Ok(improves)));
        }
    }
}
