//! Runs of deal numbers: ranges, their shards, and sets that are kept as runs.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use crate::cards::{DealNumber, serde_as_text};

/// The deals from one number to another of the same series, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DealRange {
    first: DealNumber,
    count: u128,
}

impl DealRange {
    pub(crate) const fn count(self) -> u128 {
        self.count
    }

    pub(super) fn contains(self, deal: DealNumber) -> bool {
        deal.is_microsoft() == self.first.is_microsoft()
            && deal.number().checked_sub(self.first.number()).is_some_and(|steps| steps < self.count)
    }

    pub(crate) fn deals(self) -> impl Iterator<Item = DealNumber> + Send {
        (0..self.count).map_while(move |steps| self.first.checked_add(steps))
    }

    /// One of several runs that follow each other, differ in length by one at most, and make up the whole.
    pub(crate) fn shard(self, Shard { number, of }: Shard) -> Self {
        let edge = |shards: u32| self.count * u128::from(shards) / u128::from(of);
        let first = self.first.checked_add(edge(number - 1)).unwrap_or(self.first);
        Self { first, count: edge(number) - edge(number - 1) }
    }
}

impl FromStr for DealRange {
    type Err = Error;

    /// Reads `FIRST..LAST`, or one deal.
    fn from_str(text: &str) -> Result<Self> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let (first, last): (DealNumber, DealNumber) = (first.parse()?, last.trim_start_matches('=').parse()?);
        ensure!(
            first.is_microsoft() == last.is_microsoft(),
            "{first} and {last} are from different series: write `ms` before both ends or neither"
        );
        let steps = last.number().checked_sub(first.number());
        Ok(Self { first, count: 1 + steps.with_context(|| format!("the range {text} runs backwards"))? })
    }
}

impl fmt::Display for DealRange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.first.checked_add(self.count.saturating_sub(1)).filter(|&last| last != self.first) {
            Some(last) => write!(formatter, "{}..{last}", self.first),
            None => self.first.fmt(formatter),
        }
    }
}

serde_as_text!(DealRange);

/// Part `number`, from 1, of so many parts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    number: u32,
    of: u32,
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers =
            text.split_once('/').and_then(|(number, of)| Some((number.parse().ok()?, of.parse().ok()?)));
        let shard = numbers
            .filter(|&(number, of)| (1..=of).contains(&number))
            .map(|(number, of)| Self { number, of });
        shard.context("a shard is K/N with K from 1 to N, such as 1/8")
    }
}

/// A set of deals, kept as runs that neither overlap nor touch.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct DealSet(BTreeMap<DealNumber, u128>);

impl DealSet {
    fn run_up_to(&self, deal: DealNumber) -> Option<DealRange> {
        self.0.range(..=deal).next_back().map(|(&first, &count)| DealRange { first, count })
    }

    pub(super) fn contains(&self, deal: DealNumber) -> bool {
        self.run_up_to(deal).is_some_and(|run| run.contains(deal))
    }

    /// Says whether the deal is new.
    pub(super) fn insert(&mut self, deal: DealNumber) -> bool {
        let before = self.run_up_to(deal);
        if before.is_some_and(|run| run.contains(deal)) {
            return false;
        }
        let after = deal.checked_add(1).and_then(|next| self.0.remove(&next)).unwrap_or(0);
        let joined = before.filter(|run| run.first.checked_add(run.count) == Some(deal));
        let DealRange { first, count } = joined.unwrap_or(DealRange { first: deal, count: 0 });
        self.0.insert(first, count + 1 + after);
        true
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = DealRange> {
        self.0.iter().map(|(&first, &count)| DealRange { first, count })
    }

    /// The runs that the set lacks, from the first deal of any of these ranges to the last of any.
    pub(super) fn gaps_across(&self, ranges: &[DealRange]) -> Vec<DealRange> {
        let end_of = |range: &DealRange| range.first.number() + range.count;
        let (Some(start), Some(end)) =
            (ranges.iter().map(|range| range.first).min(), ranges.iter().map(end_of).max())
        else {
            return Vec::new();
        };
        let gap_starts = std::iter::once(start.number()).chain(self.runs().map(|run| end_of(&run)));
        let gap_ends = self.runs().map(|run| run.first.number()).chain([end]);
        let gap = |(from, to): (u128, u128)| {
            let count = to.checked_sub(from).filter(|&count| count > 0)?;
            Some(DealRange { first: start.checked_add(from.checked_sub(start.number())?)?, count })
        };
        gap_starts.zip(gap_ends).filter_map(gap).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(ranges: impl IntoIterator<Item = DealRange>) -> Vec<String> {
        ranges.into_iter().map(|range| range.to_string()).collect()
    }

    #[test]
    fn shards_make_up_the_whole_even_when_some_are_empty() {
        let whole: DealRange = "ms5..ms11".parse().unwrap();
        for of in 1..=9 {
            let deals = (1..=of).flat_map(|number| whole.shard(Shard { number, of }).deals());
            assert!(deals.eq(whole.deals()), "{of} shards");
        }
    }

    #[test]
    fn a_set_joins_its_runs_and_finds_its_gaps() {
        let mut set = DealSet::default();
        let added = [3, 5, 4, 4, 8, 7].map(|number| set.insert(DealNumber::new(number).unwrap()));
        assert_eq!(added, [true, true, true, false, true, true]);
        assert_eq!(names(set.runs()), ["3..5", "7..8"]);
        assert_eq!(names(set.gaps_across(&["1..10".parse().unwrap()])), ["1..2", "6", "9..10"]);
    }
}
