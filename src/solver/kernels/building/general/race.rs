//! Which searches are run on a board, and for how long.

use std::cell::Cell;

use super::board::Board;
use super::compiled_rules::CompiledRules;
use super::estimate::Estimate;
use super::key::Keys;
use super::play::Step;
use super::pruning::Pruning;
use super::searches::{Guide, Patience, Purpose};
use super::weights::{Feature, Weights};
use crate::rules::{Move, Position};
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::{Answer, Beam, Budget, DepthFirst, Finding, Halt, KeyTable, Race, best_first};

/// A widening beam and best-first searches under ever different weights look for a win, while one depth-first search
/// goes steadily through every position.
pub(super) fn search<const CARDS: usize, const PILES: usize>(
    rules: &CompiledRules,
    position: &Position,
    budget: &mut Budget,
) -> Answer<Vec<Move>> {
    let start = Board::<CARDS, PILES>::of(rules, position);
    let pruning = &Pruning::new(rules, start.base);
    let game = |purpose| Patience::<CARDS, PILES>::new(rules, pruning, purpose);

    let mut keys = Keys::new(budget);
    let is_new = move |board: &Board<CARDS, PILES>, budget: &mut Budget| keys.insert(rules, board, budget);
    let mut complete = DepthFirst::of(game(Purpose::Proof), start, is_new, budget);
    let complete = move |budget: &mut Budget| match complete.run(budget)? {
        Finding::Loss if rules.missed_a_shuffle.get() => Ok(Finding::Nothing),
        finding => Ok(finding),
    };

    // Once a best-first search has run out of boards, all that is left to do is the proof.
    let is_hopeless = &Cell::new(false);
    let mut attempts = 0..;
    let hopeful = |budget: &mut Budget| {
        let estimate = Estimate::new(rules, Weights::for_attempt(rules, attempts.next().unwrap_or(0)));
        let line = by_best_first(&game(Purpose::Win), rules, &estimate, start, budget)?;
        is_hopeless.set(line.is_none());
        Ok(line.map_or(Finding::Nothing, Finding::Win))
    };
    let mut beam = None;
    let broad = move |budget: &mut Budget| {
        let new_beam = || {
            let estimate = Estimate::new(rules, Weights::for_attempt(rules, 0));
            Beam::new(
                Guide { game: game(Purpose::WinInStages), estimate },
                start,
                tuned!("building.width", 4) as usize,
            )
        };
        if is_hopeless.get() { Ok(Finding::Nothing) } else { beam.get_or_insert_with(new_beam).run(budget) }
    };

    let race = Race::new()
        .with(tuned!("building.hopeful", 2000) as u64, hopeful)
        .with(tuned!("building.broad", 4000) as u64, broad)
        .with_a_first_look(tuned!("building.complete", 2000) as u64, complete);
    Ok(race.run(budget)?.map(|line| start.spell(rules, position, &line)))
}

fn by_best_first<const CARDS: usize, const PILES: usize>(
    game: &Patience<CARDS, PILES>,
    rules: &CompiledRules,
    estimate: &Estimate,
    start: Board<CARDS, PILES>,
    budget: &mut Budget,
) -> Result<Option<Vec<Step>>, Halt> {
    // The way from the start to the win is spread over the costs that the queue tells apart.
    let farthest = estimate.of(&start, &start.hashes(rules)).0.max(1500);
    let scaled = |cost: i32| cost * 1500 / farthest;
    let mut met = KeyTable::new(budget);
    let admit = |board: &Board<CARDS, PILES>, budget: &mut Budget| {
        let hashes = board.hashes(rules);
        Ok(met.insert([hashes.whole], budget)?.then(|| scaled(estimate.of(board, &hashes).0) - 900))
    };
    best_first(game, start, admit, scaled(estimate.weights[Feature::Unlikely]), budget)
}
