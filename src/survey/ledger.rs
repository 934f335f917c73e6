//! Which deals are done, and the totals. It grows with the undecided deals, not with all of them,
//! unless it is to be paired with another.

use std::collections::BTreeMap;

use super::Limits;
use super::entry::DealResult;
use super::estimates::{Moments, Pairs};
use super::range::DealSet;
use super::totals::{Fate, Totals};
use crate::cards::DealNumber;

const BLOCK: u128 = 256;

/// The fates and scores of so many deals in a row. No score of a record's moves comes near 32 bits.
type Block = [Option<(Fate, Option<i32>)>; BLOCK as usize];

#[derive(Clone, Default)]
pub(super) struct Ledger {
    pub(super) totals: Totals,
    /// For a folding game, how many deals are proven to end at best with each number of piles.
    pub(super) best: BTreeMap<usize, u64>,
    pub(super) scores: Moments,
    pub(super) done: DealSet,
    /// The undecided deals, each with the highest limits that were too low for it.
    pub(super) open: BTreeMap<DealNumber, Limits>,
    each_deal: Option<BTreeMap<u128, Box<Block>>>,
}

impl Ledger {
    pub(super) fn new(is_to_be_paired: bool) -> Self {
        Self { each_deal: is_to_be_paired.then(BTreeMap::new), ..Self::default() }
    }

    /// Compares the deals that both have.
    pub(super) fn paired_with(&self, first: &Self) -> Pairs {
        let mut pairs = Pairs::default();
        for (index, block) in self.each_deal.iter().flatten() {
            let Some(firsts) = first.each_deal.as_ref().and_then(|blocks| blocks.get(index)) else {
                continue;
            };
            for (first, other) in
                firsts.iter().zip(block.iter()).filter_map(|(first, other)| first.zip(*other))
            {
                pairs.add(first.0, other.0);
                if let Some((first, other)) = first.1.zip(other.1) {
                    pairs.scores.add(f64::from(other) - f64::from(first));
                }
            }
        }
        pairs
    }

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
        result.score().into_iter().for_each(|score| self.scores.add(score as f64));
        if let Some(blocks) = &mut self.each_deal {
            let block = blocks.entry(deal.number() / BLOCK).or_insert_with(|| Box::new([None; _]));
            block[(deal.number() % BLOCK) as usize] =
                Some((result.fate(), result.score().map(|score| score as i32)));
        }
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
