//! The general kernel of the building family. It serves every rule file and every position.

mod board;
mod estimate;
mod key;
mod laws;
mod safe;
mod steps;
#[cfg(test)]
mod tests;

use self::board::{Board, Step};
use self::estimate::Weights;
use self::key::Keys;
use self::laws::Laws;
use super::search::{
    Answer, Budget, DepthFirst, Fidelity, Finding, Halt, Kernel, Moves, Race, Space, Tier, best_first,
};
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

/// Best-first searches under ever different weights look for a win, while one depth-first search goes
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
    let finding = Race::new().with(4000, hopeful).with(2000, |budget| thorough.run(budget)).run(budget)?;
    Ok(finding.map(|line| start.expand(laws, position, &line)))
}

struct Hopeful<'a, const CARDS: usize, const PILES: usize> {
    laws: &'a Laws,
    weights: Weights,
    start_cost: i32,
    keys: Keys,
}

impl<const CARDS: usize, const PILES: usize> Space for Hopeful<'_, CARDS, PILES> {
    type State = Board<CARDS, PILES>;
    type Move = Step;

    fn is_won(&self, board: &Self::State) -> bool {
        board.is_won(self.laws)
    }

    fn moves(&self, board: &Self::State, tier: Tier, moves: &mut Vec<Step>) {
        board.steps(self.laws, &mut |step, its_tier| moves.extend((its_tier == tier).then_some(step)));
    }

    fn play(&self, board: &mut Self::State, step: Step) {
        board.play(self.laws, step);
    }

    fn admit(&mut self, board: &Self::State, budget: &mut Budget) -> Result<Option<i32>, Halt> {
        let is_new = self.keys.insert(self.laws, board, budget)?;
        Ok(is_new.then(|| self.scaled(self.weights.cost(self.laws, board)) - 1000))
    }

    fn unlikely_cost(&self) -> i32 {
        self.scaled(self.weights.unlikely)
    }
}

impl<const CARDS: usize, const PILES: usize> Hopeful<'_, CARDS, PILES> {
    /// Spreads the way from the start to the win over the costs that the queue tells apart.
    fn scaled(&self, cost: i32) -> i32 {
        cost * 1500 / self.start_cost.max(1500)
    }
}

struct Thorough<'a, const CARDS: usize, const PILES: usize> {
    laws: &'a Laws,
    board: Board<CARDS, PILES>,
}

impl<const CARDS: usize, const PILES: usize> Kernel for Thorough<'_, CARDS, PILES> {
    type Move = Step;
    type Undo = Board<CARDS, PILES>;
    type Visited = Keys;

    const FIDELITY: Fidelity = Fidelity::Exact;

    fn is_won(&self) -> bool {
        self.board.is_won(self.laws)
    }

    fn first_visit(&mut self, keys: &mut Keys, budget: &mut Budget) -> Result<bool, Halt> {
        keys.insert(self.laws, &self.board, budget)
    }

    fn moves(&mut self, moves: &mut Moves<Step>) {
        let mut likely = 0;
        self.board.steps(self.laws, &mut |step, tier| {
            moves.push(step);
            if tier == Tier::Likely {
                let last = moves.len() - 1;
                moves.swap(likely, last);
                likely += 1;
            }
        });
    }

    fn play(&mut self, step: Step) -> Self::Undo {
        let before = self.board;
        self.board.play(self.laws, step);
        before
    }

    fn unplay(&mut self, _: Step, before: Self::Undo) {
        self.board = before;
    }
}
