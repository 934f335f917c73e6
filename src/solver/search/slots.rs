//! Open addressing over pooled pages: the storage under every table.
//!
//! It starts as one small block. Past a page it doubles by splitting one page at a time, so growth needs
//! no second copy of the table, stays in the cache and can be stopped.

use super::memory::{PAGE_BYTES, PAGE_WORDS, Page};
use super::{Budget, Halt, Lease};

const FEWEST_SLOTS: usize = 256;

/// Scrambles a word, so that every bit of the result depends on every bit of it.
#[inline]
pub(crate) const fn mix(word: u64) -> u64 {
    let (high, low) = wide_product(word ^ 0x2545_f491_4f6c_dd1d, 0x9e37_79b9_7f4a_7c15);
    (high ^ low).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

/// The high and low words. WebAssembly has no instruction for this, and would call a slow routine.
#[inline]
const fn wide_product(a: u64, b: u64) -> (u64, u64) {
    if cfg!(not(target_family = "wasm")) {
        let product = a as u128 * b as u128;
        return ((product >> 64) as u64, product as u64);
    }
    let (a_high, a_low, b_high, b_low) = (a >> 32, a as u32 as u64, b >> 32, b as u32 as u64);
    let first = a_high * b_low + ((a_low * b_low) >> 32);
    let second = a_low * b_high + first as u32 as u64;
    (a_high * b_high + (first >> 32) + (second >> 32), a.wrapping_mul(b))
}

/// The same hash on every machine.
#[inline]
pub(crate) fn hash_words(words: &[u64]) -> u64 {
    words.iter().fold(0, |hash, word| mix(hash ^ word))
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    page: usize,
    index: usize,
}

/// Entries of `N` words, placed by the high bits of their hashes. All zeros marks a free slot.
pub(super) struct Slots<const N: usize> {
    /// A power of two of pages, or one smaller block.
    pages: Vec<Page>,
    /// How many more entries fit before growing.
    room: usize,
    lease: Lease,
}

impl<const N: usize> Slots<N> {
    /// Nothing is allocated before the first call of `make_room`.
    pub(super) fn new(budget: &Budget) -> Self {
        Self { pages: Vec::new(), room: 0, lease: budget.memory().lease() }
    }

    pub(super) fn is_unallocated(&self) -> bool {
        self.pages.is_empty()
    }

    /// Makes sure that one more entry fits.
    #[inline]
    pub(super) fn make_room(
        &mut self,
        hash_of: impl Fn(&[u64; N]) -> u64,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        if self.room == 0 { self.grow(hash_of, budget) } else { Ok(()) }
    }

    /// The slot of the entry that `matches`; failing that, the free slot where it belongs.
    #[inline]
    pub(super) fn find(&self, hash: u64, matches: impl Fn(&[u64; N]) -> bool) -> Result<Slot, Slot> {
        let (page, within) = locate(hash, self.pages.len());
        let slot = |index| Slot { page, index };
        probe(&self.pages[page], within, matches).map(slot).map_err(slot)
    }

    #[inline]
    pub(super) fn entry(&self, slot: Slot) -> &[u64; N] {
        &self.pages[slot.page].as_chunks().0[slot.index]
    }

    #[inline]
    pub(super) fn entry_mut(&mut self, slot: Slot) -> &mut [u64; N] {
        &mut self.pages[slot.page].as_chunks_mut().0[slot.index]
    }

    /// Fills the free slot that `find` gave.
    #[inline]
    pub(super) fn fill(&mut self, slot: Slot, entry: [u64; N]) {
        *self.entry_mut(slot) = entry;
        self.room -= 1;
    }

    /// Allocates the first block, with room for about so many entries.
    pub(super) fn allocate(&mut self, entries: usize) -> Result<(), Halt> {
        self.pages.push(self.lease.take_words((2 * entries).max(FEWEST_SLOTS).next_power_of_two() * N)?);
        self.room = self.capacity();
        Ok(())
    }

    /// Small tables stay sparse for speed; large ones fill up further to save memory.
    fn capacity(&self) -> usize {
        match self.pages.as_slice() {
            [block] => block.len() / N / 2,
            pages => pages.len() * (PAGE_WORDS / N) / 4 * 3,
        }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, hash_of: impl Fn(&[u64; N]) -> u64, budget: &mut Budget) -> Result<(), Halt> {
        let entries = self.capacity();
        match self.pages.first().map(|page| page.len()) {
            None => return self.allocate(0),
            Some(PAGE_WORDS) => self.split_pages(hash_of, budget)?,
            Some(words) => {
                let mut larger = [self.lease.take_words(4 * words)?];
                rehash(&self.pages[0], &mut larger, 1, &hash_of);
                let [larger] = larger;
                self.lease.give_back(std::mem::replace(&mut self.pages[0], larger));
            }
        }
        self.room = self.capacity() - entries;
        Ok(())
    }

    fn split_pages(&mut self, hash_of: impl Fn(&[u64; N]) -> u64, budget: &mut Budget) -> Result<(), Halt> {
        let pages = 2 * self.pages.len();
        if !self.lease.has_room_for((self.pages.len() + 1) * PAGE_BYTES) {
            return Err(Halt::Memory);
        }
        let mut unsplit = std::mem::take(&mut self.pages).into_iter();
        while let Some(page) = unsplit.next() {
            let mut halves = [self.lease.take_page()?, self.lease.take_page()?];
            rehash(&page, &mut halves, pages, &hash_of);
            self.pages.extend(halves);
            self.lease.give_back(page);
            if let Err(halt) = budget.poll() {
                // A stop is final, so the entries are needed no more.
                self.pages.extend(unsplit);
                self.clear();
                return Err(halt);
            }
        }
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.pages.drain(..).for_each(|page| self.lease.give_back(page));
        self.room = 0;
    }
}

impl<const N: usize> Drop for Slots<N> {
    fn drop(&mut self) {
        self.clear();
    }
}

/// A hash's page, and its place within that page as a fraction of 2^64.
#[inline]
fn locate(hash: u64, pages: usize) -> (usize, u64) {
    let (page, within) = wide_product(hash, pages as u64);
    (page as usize, within)
}

/// The first slot from `within` on that `matches` or, as an error, is free.
#[inline]
fn probe<const N: usize>(
    page: &[u64],
    within: u64,
    matches: impl Fn(&[u64; N]) -> bool,
) -> Result<usize, usize> {
    let slots = page.as_chunks::<N>().0;
    let mut slot = (((within >> 32) * slots.len() as u64) >> 32) as usize;
    loop {
        let entry = &slots[slot];
        if is_free(entry) {
            return Err(slot);
        }
        if matches(entry) {
            return Ok(slot);
        }
        slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
    }
}

#[inline]
pub(super) fn is_free<const N: usize>(entry: &[u64; N]) -> bool {
    entry.iter().fold(0, |bits, word| bits | word) == 0
}

/// Moves one page's entries to the pages that replace it in a table of `pages` pages.
fn rehash<const N: usize, const PARTS: usize>(
    old: &[u64],
    new: &mut [Page; PARTS],
    pages: usize,
    hash_of: &impl Fn(&[u64; N]) -> u64,
) {
    for entry in old.as_chunks::<N>().0.iter().filter(|entry| !is_free(entry)) {
        let (page, within) = locate(hash_of(entry), pages);
        let part = &mut new[page % PARTS];
        if let Err(slot) = probe::<N>(part, within, |_| false) {
            part.as_chunks_mut().0[slot] = *entry;
        }
    }
}
