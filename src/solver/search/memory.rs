//! The memory of one solver: a limit, and a pool of pages that tables pass on from deal to deal.
//!
//! Dropping a table only hands its pages back, so even a huge search ends at once. Spare pages never
//! count against a search, so its answer does not depend on the deals solved before it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Halt;

/// The words in a pooled page: 1 MiB.
pub(super) const PAGE_WORDS: usize = 1 << 17;
pub(super) const PAGE_BYTES: usize = PAGE_WORDS * size_of::<u64>();

pub(super) type Page = Box<[u64]>;

/// A handle on one solver's memory.
#[derive(Clone)]
pub(crate) struct Memory(Arc<Mutex<Pool>>);

struct Pool {
    limit: usize,
    leased: usize,
    spare: Vec<Page>,
    /// What a stopped search left behind.
    leftovers: Vec<Box<dyn Send>>,
    /// Whether anything was refused since the limit was last set.
    ran_short: bool,
}

impl Pool {
    fn free_what_does_not_fit(&mut self) {
        self.spare.truncate(self.limit.saturating_sub(self.leased) / PAGE_BYTES);
    }
}

impl Memory {
    /// Memory limited to so many bytes.
    pub(crate) fn new(limit: usize) -> Self {
        Self(Arc::new(Mutex::new(Pool {
            limit,
            leased: 0,
            spare: Vec::new(),
            leftovers: Vec::new(),
            ran_short: false,
        })))
    }

    /// Starts a new search.
    pub(crate) fn set_limit(&self, limit: usize) {
        let mut pool = self.pool();
        pool.leftovers.clear();
        pool.limit = limit;
        pool.ran_short = false;
        pool.free_what_does_not_fit();
    }

    pub(crate) fn ran_short(&self) -> bool {
        self.pool().ran_short
    }

    /// Keeps a stopped search's lists until the next search starts: freeing a gigabyte would hold up the stop.
    pub(crate) fn free_later(&self, leftovers: impl Send + 'static) {
        self.pool().leftovers.push(Box::new(leftovers));
    }

    /// An empty lease, to be grown before allocating.
    pub(crate) fn lease(&self) -> Lease {
        Lease { memory: self.clone(), bytes: 0 }
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A share of the memory limit, given back when dropped.
pub(crate) struct Lease {
    memory: Memory,
    bytes: usize,
}

impl Lease {
    /// Makes the share `bytes` in all, if the limit allows.
    pub(crate) fn resize(&mut self, bytes: usize) -> Result<(), Halt> {
        let mut pool = self.memory.pool();
        let leased = (pool.leased - self.bytes).saturating_add(bytes);
        if leased > pool.limit {
            pool.ran_short = true;
            return Err(Halt::Memory);
        }
        pool.leased = leased;
        self.bytes = bytes;
        pool.free_what_does_not_fit();
        Ok(())
    }

    /// Makes room for `more` items in `items`, adding any growth to the share.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Halt> {
        if items.capacity() - items.len() < more { self.grow(items, more) } else { Ok(()) }
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Halt> {
        let capacity = (items.len() + more).max(2 * items.capacity()).max(64);
        self.resize(self.bytes + (capacity - items.capacity()) * size_of::<T>())?;
        items.reserve_exact(capacity - items.len());
        Ok(())
    }

    /// Adds a zeroed page to the share.
    pub(super) fn take_page(&mut self) -> Result<Page, Halt> {
        let spare = self.memory.pool().spare.pop();
        self.resize(self.bytes + PAGE_BYTES)?;
        Ok(spare.map_or_else(
            || vec![0; PAGE_WORDS].into(),
            |mut page| {
                page.fill(0);
                page
            },
        ))
    }

    /// Takes a block of words out of the share, keeping it for another table if it is a whole page.
    pub(super) fn give_back(&mut self, words: Page) {
        let mut pool = self.memory.pool();
        pool.leased -= size_of_val(&*words);
        self.bytes -= size_of_val(&*words);
        if words.len() == PAGE_WORDS {
            pool.spare.push(words);
        }
    }

    /// Adds a zeroed block of words to the share: at most a page.
    pub(super) fn take_words(&mut self, words: usize) -> Result<Page, Halt> {
        if words >= PAGE_WORDS {
            return self.take_page();
        }
        self.resize(self.bytes + words * size_of::<u64>())?;
        Ok(vec![0; words].into())
    }

    /// Whether the share could grow by `bytes`.
    pub(super) fn has_room_for(&self, bytes: usize) -> bool {
        let mut pool = self.memory.pool();
        let has_room = pool.leased.saturating_add(bytes) <= pool.limit;
        pool.ran_short |= !has_room;
        has_room
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.memory.pool().leased -= self.bytes;
    }
}
