//! Runs of deal numbers, and their shards.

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
