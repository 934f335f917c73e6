//! The general kernel of the building family. It serves every rule file and every position.

mod board;
mod compiled_rules;
mod estimate;
mod key;
mod knots;
mod safe;
mod searches;
mod steps;
#[cfg(test)]
mod tests;

use self::board::Board;
use self::compiled_rules::CompiledRules;
use self::estimate::Weights;
use self::key::Keys;
use self::searches::{Broad, Hopeful, Thorough};
use crate::rules::building::Plain;
use crate::rules::{Move, Position};
use crate::solver::search::{Answer, Beam, Budget, DepthFirst, Finding, Race, best_first};

pub(in crate::solver::kernels) fn solve(
    position: &Position,
    words: &Plain,
    budget: &mut Budget,
) -> Answer<Vec<Move>> {
    let rules = CompiledRules::new(words, position);
    // Boards are copied, so the usual sizes get small ones.
    match (rules.pack.size(), rules.piles()) {
        (..=52, ..=16) => search::<52, 16>(&rules, position, budget),
        (..=104, ..=20) => search::<104, 20>(&rules, position, budget),
        _ => search::<208, 256>(&rules, position, budget),
    }
}

/// A widening beam and best-first searches under ever different weights look for a win, while one depth-first search goes
/// steadily through every position.
fn search<const CARDS: usize, const PILES: usize>(
    rules: &CompiledRules,
    position: &Position,
    budget: &mut Budget,
) -> Answer<Vec<Move>> {
    let start = Board::<CARDS, PILES>::of(rules, position);
    let mut attempt = 0;
    let hopeful = |budget: &mut Budget| {
        let weights = Weights::for_attempt(rules, attempt);
        attempt += 1;
        let mut space =
            Hopeful { rules, start_cost: weights.cost(rules, &start), weights, keys: Keys::new(budget) };
        Ok(best_first(&mut space, start, budget)?.map_or(Finding::Loss, Finding::Win))
    };
    let mut thorough = DepthFirst::new(Thorough { rules, board: start }, Keys::new(budget), budget);
    let mut broad = Beam::new(Broad { rules, weights: Weights::for_attempt(rules, 0) }, start, 32);
    let race = Race::new()
        .with(3000, hopeful)
        .with(3000, move |budget| thorough.run(budget))
        .with(6000, move |budget| broad.run(budget));
    let finding = race.run(budget)?;
    Ok(finding.map(|line| start.expand(rules, position, &line)))
}
