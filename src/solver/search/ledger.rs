//! The least that was spent to reach each position, and identities that no two positions share.

use super::slots::{Slots, mix};
use super::{Budget, Halt, Lease};

/// An index entry is the high half of its key's hash over the key's place, from 1.
const HASH_BITS: u64 = !0 << 32;
/// Keeps an entry from looking like a free slot.
const TAKEN: u64 = 1 << 32;

pub(super) struct Ledger {
    spent: Slots<2>,
    index: Slots<1>,
    /// The keys end to end, each after its length in two bytes.
    keys: Vec<u8>,
    lease: Lease,
}

impl Ledger {
    pub(super) fn new(budget: &Budget) -> Self {
        let lease = budget.memory().lease();
        Self { spent: Slots::new(budget), index: Slots::new(budget), keys: Vec::new(), lease }
    }

    /// A number that looks like a hash, and belongs to this key alone.
    pub(super) fn identify(&mut self, key: &[u8], budget: &mut Budget) -> Result<u64, Halt> {
        self.index.make_room(|[entry]| entry & HASH_BITS, budget)?;
        let (hash, length) = (hash_bytes(key) & HASH_BITS, (key.len() as u16).to_le_bytes());
        let matches = |&[entry]: &[u64; 1]| {
            let stored = &self.keys[entry as u32 as usize - 1..];
            entry & HASH_BITS == hash
                && stored.strip_prefix(&length[..]).is_some_and(|rest| rest.starts_with(key))
        };
        let place = match self.index.find(hash, matches) {
            Ok(slot) => self.index.entry(slot)[0] as u32,
            Err(slot) => {
                let place = u32::try_from(self.keys.len() + 1).map_err(|_| Halt::Memory)?;
                self.lease.reserve(&mut self.keys, length.len() + key.len())?;
                self.keys.extend(length.iter().chain(key));
                self.index.fill(slot, [hash | u64::from(place)]);
                place
            }
        };
        // Multiplying by an odd number keeps different numbers apart.
        Ok(u64::from(place).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    #[inline]
    pub(super) fn least_spent(&self, identity: u64) -> Option<i32> {
        if self.spent.is_unallocated() {
            return None;
        }
        let slot = self.spent.find(mix(identity), |entry| entry[0] == identity).ok()?;
        Some(self.spent.entry(slot)[1] as i32)
    }

    /// Replaces what was noted of this identity before.
    pub(super) fn note(&mut self, identity: u64, spent: i32, budget: &mut Budget) -> Result<(), Halt> {
        self.spent.make_room(|entry| mix(entry[0]), budget)?;
        let entry = [identity, TAKEN | u64::from(spent as u32)];
        match self.spent.find(mix(identity), |entry| entry[0] == identity) {
            Ok(slot) => *self.spent.entry_mut(slot) = entry,
            Err(slot) => self.spent.fill(slot, entry),
        }
        Ok(())
    }
}

/// The same hash on every machine.
pub(crate) fn hash_bytes(bytes: &[u8]) -> u64 {
    let (words, tail) = bytes.as_chunks();
    let last = tail.iter().fold(1, |word, &byte| word << 8 | u64::from(byte));
    words.iter().fold(mix(last), |hash, &word| mix(hash ^ u64::from_le_bytes(word)))
}
