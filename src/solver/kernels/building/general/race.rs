//! Which searches are run on a board, and for how long.

use std::cell::Cell;

use super::board::Board;
use super::compiled_rules::CompiledRules;
use super::estimate::Estimate;
use super::groups::GroupRules;
use super::key::Keys;
use super::layers::Layered;
use super::play::Step;
use super::pruning::Pruning;
use super::searches::{Patience, Purpose};
use super::stages::Staged;
use super::weights::{Search, Weights};
use crate::rules::{Move, Passes, Position};
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::{
    Answer, Beam, Budget, DepthFirst, Finding, Halt, KeyTable, Race, Sweeps, best_first,
};

/// What a board is charged in best-first search while it waits for its unlikely steps.
const UNLIKELY_COST: i32 = 26;
const FIRST_BEAM_WIDTH: usize = 4;

/// Widening sweeps, or a widening beam, and best-first searches under ever different weights look for a win, while one depth-first search
/// goes steadily through every position.
pub(super) fn search<const CARDS: usize, const PILES: usize>(
    rules: &CompiledRules,
    position: &Position,
    budget: &mut Budget,
) -> Answer<Vec<Move>> {
    let start = Board::<CARDS, PILES>::of(rules, position);
    let pruning = &Pruning::new(rules, start.base);
    let game = |purpose| Patience::<CARDS, PILES>::new(rules, pruning, purpose);
    let staged =
        || Staged::new(game(Purpose::WinInStages), Estimate::new(rules, Weights::of(rules, Search::Sweep)));
    #[cfg(feature = "tuning")]
    if let width @ 1.. = tuned!("building.lessons", 0) {
        let finding = super::lessons::sweep(&staged(), start, width as usize, budget)?;
        return Ok(finding.map(|line| start.spell(rules, position, &line)));
    }

    let mut complete = DepthFirst::new(game(Purpose::Proof), start, Keys::new(budget), budget);
    let complete = move |budget: &mut Budget| match complete.run(budget)? {
        Finding::Loss if rules.missed_a_shuffle.get() => Ok(Finding::Nothing),
        finding => Ok(finding),
    };

    // Once a best-first search has run out of boards, all that is left to do is the proof.
    let is_hopeless = &Cell::new(false);
    let mut attempt = budget.seed();
    let hopeful = |budget: &mut Budget| {
        let estimate = Estimate::new(rules, Weights::of(rules, Search::BestFirst).for_attempt(attempt));
        attempt = attempt.wrapping_add(1);
        let line = by_best_first(&game(Purpose::Win), &estimate, start, budget)?;
        is_hopeless.set(line.is_none());
        Ok(line.map_or(Finding::Nothing, Finding::Win))
    };
    let suits_sweeps = rules.model.stock.passes != Passes::Unlimited
        && rules.groups.iter().any(GroupRules::builds)
        && (start.height(rules.talon) > 0 || start.has_a_pass_left(rules));
    let (mut sweeps, mut beam) = (None, None);
    let broad = move |budget: &mut Budget| {
        let new_sweeps = || Sweeps::new(staged(), start, tuned!("building.width", 12) as usize);
        let new_beam = || {
            let estimate = Estimate::new(rules, Weights::of(rules, Search::BestFirst));
            Beam::new(Layered { game: game(Purpose::WinInStages), estimate }, start, FIRST_BEAM_WIDTH)
        };
        match (is_hopeless.get(), suits_sweeps) {
            (true, _) => Ok(Finding::Nothing),
            (false, true) => sweeps.get_or_insert_with(new_sweeps).run(budget),
            (false, false) => beam.get_or_insert_with(new_beam).run(budget),
        }
    };

    let race = Race::new()
        .with_a_seed(tuned!("building.hopeful", 2000) as u64, hopeful)
        .with_a_seed(tuned!("building.broad", 4000) as u64, broad)
        .with_a_first_look(tuned!("building.complete", 2000) as u64, complete);
    Ok(race.run(budget)?.map(|line| start.spell(rules, position, &line)))
}

fn by_best_first<const CARDS: usize, const PILES: usize>(
    game: &Patience<CARDS, PILES>,
    estimate: &Estimate,
    start: Board<CARDS, PILES>,
    budget: &mut Budget,
) -> Result<Option<Vec<Step>>, Halt> {
    // The way from the start to the win is spread over the costs that the queue tells apart.
    let farthest = estimate.of(&start, &start.hashes(game.rules)).0.max(1500);
    let scaled = |cost: i32| cost * 1500 / farthest;
    let mut met = KeyTable::new(budget);
    let admit = |board: &Board<CARDS, PILES>, budget: &mut Budget| {
        let hashes = board.hashes(game.rules);
        Ok(met.insert([hashes.whole], budget)?.then(|| scaled(estimate.of(board, &hashes).0) - 900))
    };
    best_first(game, start, admit, scaled(UNLIKELY_COST), budget)
}
