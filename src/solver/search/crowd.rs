//! Keeps a sweep's stage from filling up with near copies of its best position.

use super::{Budget, Halt, Lease, mix};

/// The ways in which positions can be alike.
pub(crate) const KINDS: usize = 3;
const SLOTS_PER_POSITION: usize = 16;
const MOST_SLOTS: usize = 1 << 21;

/// Counts the positions of each kind. Kinds that share a slot only make the search a little worse.
pub(super) struct Crowd {
    counts: Vec<u16>,
    lease: Lease,
}

impl Crowd {
    pub(super) fn new(budget: &Budget) -> Self {
        Self { counts: Vec::new(), lease: budget.memory().lease() }
    }

    /// Starts again, with room for so many positions.
    pub(super) fn clear_for(&mut self, positions: usize) -> Result<(), Halt> {
        let slots = (SLOTS_PER_POSITION * positions).next_power_of_two().min(MOST_SLOTS);
        self.counts.clear();
        self.lease.reserve(&mut self.counts, slots)?;
        self.counts.resize(slots, 0);
        Ok(())
    }

    /// Counts a position in, and gives its charge.
    pub(super) fn join(&mut self, kinds: [u32; KINDS], charges: [i32; KINDS]) -> i32 {
        let of_kind = |way: usize| {
            let slot =
                (mix(u64::from(kinds[way]) << 2 | way as u64) >> 32) as usize & (self.counts.len() - 1);
            self.counts[slot] = self.counts[slot].saturating_add(1);
            // A logarithm in quarters, with no floating point to differ between machines.
            charges[way] * u64::from(self.counts[slot]).pow(4).ilog2() as i32 / 4
        };
        (0..KINDS).map(of_kind).sum()
    }
}
