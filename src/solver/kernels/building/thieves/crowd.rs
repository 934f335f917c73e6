//! Keeps a stage from filling up with near copies of its best board.

use super::board::{Board, Layout};
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::{Budget, Halt, Lease, mix};

/// What a board is charged each time that the boards like it double.
#[derive(Clone, Copy)]
struct Charges {
    /// Alike in which columns still bury cards,
    cleared: i32,
    /// in how deep each is dug,
    dug: i32,
    /// and in the waste as well.
    waste: i32,
}

/// Counts the boards of each kind. Kinds that share a slot only make the search a little worse.
pub(super) struct Crowd {
    counts: Vec<u16>,
    _lease: Lease,
}

impl Crowd {
    pub(super) fn new(width: usize, budget: &Budget) -> Result<Self, Halt> {
        let (mut counts, mut lease) = (Vec::new(), budget.memory().lease());
        let slots = (16 * width).next_power_of_two();
        lease.reserve(&mut counts, slots)?;
        counts.resize(slots, 0);
        Ok(Self { counts, _lease: lease })
    }

    pub(super) fn clear(&mut self) {
        self.counts.fill(0);
    }

    /// Counts a board in, and gives its charge.
    pub(super) fn join(&mut self, layout: &Layout, board: &Board) -> i32 {
        let charges = tuned!("thieves.crowd", Charges { cleared: 350, dug: 350, waste: 140 });
        let (cleared, dug) =
            layout.columns(board).iter().fold((1, 2), |(cleared, dug): (u64, u64), column| {
                let depth = u64::from(column.buried) + u64::from(!column.is_empty());
                (cleared << 1 | u64::from(column.buried == 0), dug.wrapping_mul(67).wrapping_add(depth))
            });
        let waste = mix(dug) ^ board.waste as u64 ^ mix((board.waste >> 64) as u64);
        self.count(cleared, charges.cleared) + self.count(dug, charges.dug) + self.count(waste, charges.waste)
    }

    fn count(&mut self, kind: u64, charge: i32) -> i32 {
        let slot = (mix(kind) >> 32) as usize & (self.counts.len() - 1);
        self.counts[slot] = self.counts[slot].saturating_add(1);
        // A logarithm in quarters, with no floating point to differ between machines.
        charge * u64::from(self.counts[slot]).pow(4).ilog2() as i32 / 4
    }
}
