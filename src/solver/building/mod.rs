//! The general kernel of the building family. It serves every rule file and every position.

mod board;
mod estimate;
mod key;
mod knots;
mod laws;
mod safe;
mod searches;
mod steps;
#[cfg(test)]
mod tests;

use self::board::Board;
use self::estimate::Weights;
use self::key::Keys;
use self::laws::Laws;
use self::searches::{Broad, Hopeful, Thorough};
use super::search::{Answer, Beam, Budget, DepthFirst, Finding, Race, best_first};
use crate::rules::building::Building;
use crate::rules::{Move, Position};

pub(super) fn solve(position: &Position, rules: &Building, budget: &mut Budget) -> Answer<Vec<Move>> {
    let laws = Laws::new(rules, position);
    // Boards are copied, so the usual sizes get small ones.
    match (laws.pack.size(), laws.piles()) {
        (..=52, ..=16) => search::<52, 16>(&laws, position, budget),
        (..=104, ..=20) => search::<104, 20>(&laws, position, budget),
        _ => search::<208, 256>(&laws, position, budget),
    }
}

/// A widening beam and best-first searches under ever different weights look for a win, while one depth-first search goes
/// steadily through every position.
fn search<const CARDS: usize, const PILES: usize>(
    laws: &Laws,
    position: &Position,
    budget: &mut Budget,
) -> Answer<Vec<Move>> {
    let start = Board::<CARDS, PILES>::of(laws, position);
    let mut attempt = 0;
    let hopeful = |budget: &mut Budget| {
        let weights = Weights::for_attempt(laws, attempt);
        attempt += 1;
        let mut space =
            Hopeful { laws, start_cost: weights.cost(laws, &start), weights, keys: Keys::new(budget) };
        Ok(best_first(&mut space, start, budget)?.map_or(Finding::Loss, Finding::Win))
    };
    let mut thorough = DepthFirst::new(Thorough { laws, board: start }, Keys::new(budget), budget);
    let mut broad = Beam::new(Broad { laws, weights: Weights::for_attempt(laws, 0) }, start, 32);
    let race = Race::new()
        .with(3000, hopeful)
        .with(3000, move |budget| thorough.run(budget))
        .with(6000, move |budget| broad.run(budget));
    let finding = race.run(budget)?;
    Ok(finding.map(|line| start.expand(laws, position, &line)))
}
