//! Which deals are done, and the totals. It grows with the undecided deals, not with all of them.

use std::collections::BTreeMap;

use super::Limits;
use super::entry::DealResult;
use super::range::DealSet;
use super::totals::{Fate, Totals};
use crate::cards::DealNumber;

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    pub(crate) totals: Totals,
    /// For a folding game, how many deals are proven to end at best with each number of piles.
    pub(crate) best: BTreeMap<usize, u64>,
    pub(super) done: DealSet,
    /// The undecided deals, each with the limits that were last too low for it.
    pub(super) open: BTreeMap<DealNumber, Limits>,
}

impl Ledger {
    /// Counts a result, and says whether it was news. A later one replaces only an undecided one.
    pub(super) fn enter(&mut self, deal: DealNumber, result: &DealResult) -> bool {
        if self.open.remove(&deal).is_some() {
            self.totals.unknown -= 1;
        } else if !self.done.insert(deal) {
            return false;
        }
        *self.totals.count_of(result.fate()) += 1;
        match *result {
            DealResult::Solved { limits, .. } | DealResult::Played { out_of_time: Some(limits), .. }
                if result.fate() == Fate::Unknown =>
            {
                self.open.insert(deal, limits);
            }
            DealResult::Solved { best: Some(piles), best_proven: Some(true), .. } => {
                *self.best.entry(piles).or_default() += 1;
            }
            _ => {}
        }
        true
    }

    /// Whether a deal is yet to be tried, or was left undecided under lower limits.
    pub(super) fn is_due(&self, deal: DealNumber, limits: &Limits) -> bool {
        self.open.get(&deal).map_or_else(|| !self.done.contains(deal), |earlier| limits.exceed(earlier))
    }
}
