//! Which deals are done, and the totals. It grows with the undecided deals, not with all of them.

use std::collections::BTreeMap;

use super::Limits;
use super::entry::DealResult;
use super::range::DealSet;
use super::totals::Totals;
use crate::cards::DealNumber;

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    pub(crate) totals: Totals,
    /// For a folding game, how many deals are proven to end at best with each number of piles.
    pub(crate) best: BTreeMap<usize, u64>,
    pub(super) done: DealSet,
    /// The undecided deals, each with the highest limits that were too low for it.
    pub(super) open: BTreeMap<DealNumber, Limits>,
}

impl Ledger {
    /// Counts a result, unless the deal has a verdict already or was undecided under limits as high.
    pub(super) fn enter(&mut self, deal: DealNumber, result: &DealResult) {
        let is_news =
            result.too_low().map_or_else(|| !self.is_decided(deal), |limits| self.is_due(deal, limits));
        if !is_news {
            return;
        }
        self.done.insert(deal);
        if self.open.remove(&deal).is_some() {
            self.totals.unknown -= 1;
        }
        *self.totals.count_of(result.fate()) += 1;
        if let Some(&limits) = result.too_low() {
            self.open.insert(deal, limits);
        } else if let DealResult::Solved { best: Some(piles), best_proven: Some(true), .. } = *result {
            *self.best.entry(piles).or_default() += 1;
        }
    }

    /// Whether a result says what is counted already: a verdict again, or none again under the same limits.
    pub(super) fn repeats(&self, deal: DealNumber, result: &DealResult) -> bool {
        result.too_low().map_or_else(|| self.is_decided(deal), |limits| self.open.get(&deal) == Some(limits))
    }

    fn is_decided(&self, deal: DealNumber) -> bool {
        self.done.contains(deal) && !self.open.contains_key(&deal)
    }

    /// Whether a deal is yet to be tried, or was left undecided under lower limits.
    pub(super) fn is_due(&self, deal: DealNumber, limits: &Limits) -> bool {
        self.open.get(&deal).map_or_else(|| !self.done.contains(deal), |earlier| limits.exceed(earlier))
    }
}
