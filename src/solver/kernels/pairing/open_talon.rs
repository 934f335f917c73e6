//! A looser game, in which every card of the talon is always in reach. What is lost here is lost.

use super::layout::{Layout, Pair};
use crate::solver::search::{Bits, Budget, Halt, KeyTable};

/// Remembers its verdicts, which are few: one for each shape of the pyramid and count of the talon's kinds.
pub(super) struct OpenTalon<'a, const N: usize> {
    layout: &'a Layout<N>,
    /// How many of the cards laid out need not go. It must not change once a verdict is given.
    pub may_stay: usize,
    won: KeyTable<N>,
    lost: KeyTable<N>,
}

impl<'a, const N: usize> OpenTalon<'a, N> {
    pub fn new(layout: &'a Layout<N>, budget: &Budget) -> Self {
        Self { layout, may_stay: 0, won: KeyTable::new(budget), lost: KeyTable::new(budget) }
    }

    /// Whether a win may be possible. Nothing is ruled out with no talon, or where a win leaves cards over.
    pub fn allows(&mut self, left: Bits<N>, budget: &mut Budget) -> Result<bool, Halt> {
        Ok(self.layout.talon.is_empty() || self.layout.spare > 0 || self.pyramid_can_go(left, budget)?)
    }

    /// Pairs within the talon are not tried, since they only use up partners.
    fn pyramid_can_go(&mut self, left: Bits<N>, budget: &mut Budget) -> Result<bool, Halt> {
        if (left & self.layout.laid_out).len() <= self.may_stay || self.won.contains(left.0) {
            return Ok(true);
        }
        if self.lost.contains(left.0) {
            return Ok(false);
        }
        budget.tick()?;
        let can_go = self.some_pair_leads_on(left, budget)?;
        if can_go { &mut self.won } else { &mut self.lost }.insert(left.0, budget)?;
        Ok(can_go)
    }

    fn some_pair_leads_on(&mut self, left: Bits<N>, budget: &mut Budget) -> Result<bool, Halt> {
        let layout = self.layout;
        let uncovered = layout.uncovered(left);
        if let Some(single) = layout.free_single(uncovered) {
            return self.pyramid_can_go(left ^ single.cards(), budget);
        }
        for card in uncovered.iter() {
            let from_talon =
                (layout.partners(card) & left & layout.talon).lowest().map(|other| Pair::of(card, other));
            for pair in layout.pairs_laid_out(card, uncovered, left).chain(from_talon) {
                if self.pyramid_can_go(left ^ pair.cards(), budget)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
