//! An exact set of keys of any length.

use super::memory::{PAGE_WORDS, Page};
use super::slots::{Slots, hash_words};
use super::{Budget, Halt, Lease};

/// An index entry is the high half of its key's hash over the key's place in the arena, from 1.
const HASH_BITS: u64 = !0 << 32;
const FIRST_BLOCK_WORDS: usize = 1024;

/// The positions visited, as strings of bytes. Whole keys are compared and none is ever evicted.
pub(crate) struct ByteTable {
    index: Slots<1>,
    /// The keys end to end, in blocks that grow to the size of a page.
    arena: Vec<Page>,
    /// The words taken in the last block.
    used: usize,
    /// The key in hand: its length in two bytes, then its bytes, padded to whole words.
    packed: Vec<u64>,
    lease: Lease,
}

impl ByteTable {
    pub(crate) fn new(budget: &Budget) -> Self {
        let lease = budget.memory().lease();
        Self { index: Slots::new(budget), arena: Vec::new(), used: 0, packed: Vec::new(), lease }
    }

    /// Adds a key of up to 8,000 bytes, and tells whether it is new.
    pub(crate) fn insert(&mut self, key: &[u8], budget: &mut Budget) -> Result<bool, Halt> {
        self.pack(key);
        self.index.make_room(|[entry]| entry & HASH_BITS, budget)?;
        let hash = hash_words(&self.packed) & HASH_BITS;
        let matches = |&[entry]: &[u64; 1]| entry & HASH_BITS == hash && self.is_stored_at(entry as u32);
        let Err(slot) = self.index.find(hash, matches) else { return Ok(false) };
        let place = self.store()?;
        self.index.fill(slot, [hash | u64::from(place)]);
        Ok(true)
    }

    fn pack(&mut self, key: &[u8]) {
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        let (head, rest) = key.split_at(key.len().min(6));
        let (whole, tail) = rest.as_chunks();
        self.packed.clear();
        self.packed.push(word(head) << 16 | key.len() as u64);
        self.packed.extend(whole.iter().map(|&bytes| u64::from_le_bytes(bytes)));
        if !tail.is_empty() {
            self.packed.push(word(tail));
        }
    }

    fn is_stored_at(&self, place: u32) -> bool {
        let start = place as usize - 1;
        self.arena[start / PAGE_WORDS][start % PAGE_WORDS..].starts_with(&self.packed)
    }

    fn store(&mut self) -> Result<u32, Halt> {
        let block_words = self.arena.last().map_or(0, |block| block.len());
        if self.used + self.packed.len() > block_words {
            self.arena.push(self.lease.take_words((4 * block_words).max(FIRST_BLOCK_WORDS))?);
            self.used = 0;
        }
        let (block, start) = (self.arena.len() - 1, self.used);
        self.used += self.packed.len();
        self.arena[block][start..self.used].copy_from_slice(&self.packed);
        u32::try_from(block * PAGE_WORDS + start + 1).map_err(|_| Halt::Memory)
    }
}

impl Drop for ByteTable {
    fn drop(&mut self) {
        self.arena.drain(..).for_each(|block| self.lease.give_back(block));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_differ_by_length_and_by_any_byte() {
        let budget = &mut Budget::of_nodes(0);
        let mut table = ByteTable::new(budget);
        let zeros = (0..40).map(|length| vec![0; length]);
        let numbers = (0..100_000).map(|n| format!("{n:->width$}", width = n % 31).into_bytes());
        let keys: Vec<_> = zeros.chain(numbers).collect();
        assert!(keys.iter().all(|key| table.insert(key, budget) == Ok(true)));
        assert!(keys.iter().all(|key| table.insert(key, budget) == Ok(false)));
    }
}
