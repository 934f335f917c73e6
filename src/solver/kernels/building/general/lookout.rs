//! Looks for lost boards, as often as that pays.

use std::cell::Cell;

use super::board::Board;
use super::compiled_rules::CompiledRules;
use super::pruning::Pruning;

/// Every board is looked at while that finds one lost in so many, and otherwise one board in as many.
const WORTHWHILE: u32 = 32;

/// The boards met, and how many more are worth looking at.
pub(super) struct Lookout(Cell<(u32, u32)>);

impl Lookout {
    pub const fn new() -> Self {
        Self(Cell::new((0, WORTHWHILE)))
    }

    #[inline]
    pub fn sees_a_loss<const CARDS: usize, const PILES: usize>(
        &self,
        board: &Board<CARDS, PILES>,
        rules: &CompiledRules,
        pruning: &Pruning,
    ) -> bool {
        let (met, credit) = self.0.get();
        let is_lost = (credit > 0 || met.is_multiple_of(WORTHWHILE))
            && (board.is_deadlocked(rules, pruning)
                || (pruning.finds_knots && board.is_knotted(rules))
                || (pruning.follows_osmosis && board.is_stuck_under_osmosis(rules)));
        let credit = if is_lost {
            (credit + WORTHWHILE).min(WORTHWHILE * WORTHWHILE)
        } else {
            credit.saturating_sub(1)
        };
        self.0.set((met.wrapping_add(1), credit));
        is_lost
    }
}
