//! The board as each of the core's searches sees it.

use super::board::{Board, DOWN, Step};
use super::compiled_rules::CompiledRules;
use super::estimate::Weights;
use super::key::Keys;
use crate::rules::Passes;
use crate::rules::building::Deals;
use crate::solver::search::{Budget, Fidelity, Halt, Kernel, Moves, Rating, Space, Terrain, Tier, mix};

/// For best-first search.
pub(super) struct Hopeful<'a, const CARDS: usize, const PILES: usize> {
    pub rules: &'a CompiledRules,
    pub weights: Weights,
    pub start_cost: i32,
    pub keys: Keys,
}

impl<const CARDS: usize, const PILES: usize> Space for Hopeful<'_, CARDS, PILES> {
    type State = Board<CARDS, PILES>;
    type Move = Step;

    fn is_won(&self, board: &Self::State) -> bool {
        board.is_won(self.rules)
    }

    fn moves(&self, board: &Self::State, tier: Tier, moves: &mut Vec<Step>) {
        board.steps(self.rules, &mut |step, its_tier| moves.extend((its_tier == tier).then_some(step)));
    }

    fn play(&self, board: &mut Self::State, step: Step) {
        board.play(self.rules, step);
    }

    fn admit(&mut self, board: &Self::State, budget: &mut Budget) -> Result<Option<i32>, Halt> {
        let is_new = self.keys.insert(self.rules, board, budget)?;
        Ok(is_new.then(|| self.scaled(self.weights.cost(self.rules, board)) - 1000))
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

/// For depth-first search.
pub(super) struct Thorough<'a, const CARDS: usize, const PILES: usize> {
    pub rules: &'a CompiledRules,
    pub board: Board<CARDS, PILES>,
}

impl<const CARDS: usize, const PILES: usize> Kernel for Thorough<'_, CARDS, PILES> {
    type Move = Step;
    type Undo = Board<CARDS, PILES>;
    type Visited = Keys;

    const FIDELITY: Fidelity = Fidelity::Exact;

    fn is_won(&self) -> bool {
        self.board.is_won(self.rules)
    }

    fn first_visit(&mut self, keys: &mut Keys, budget: &mut Budget) -> Result<bool, Halt> {
        keys.insert(self.rules, &self.board, budget)
    }

    fn moves(&mut self, moves: &mut Moves<Step>) {
        let mut likely = 0;
        self.board.steps(self.rules, &mut |step, tier| {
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
        self.board.play(self.rules, step);
        before
    }

    fn unplay(&mut self, _: Step, before: Self::Undo) {
        self.board = before;
    }
}

/// For beam search, which does best in long games where an early choice tells only much later.
pub(super) struct Broad<'a, const CARDS: usize, const PILES: usize> {
    pub rules: &'a CompiledRules,
    pub weights: Weights,
}

impl<const CARDS: usize, const PILES: usize> Terrain for Broad<'_, CARDS, PILES> {
    type State = Board<CARDS, PILES>;
    type Move = Step;

    fn patience(&self, board: &Self::State) -> usize {
        if board.awaiting_cards(self.rules) > 0 || self.may_turn(board) { 6 } else { 60 }
    }

    fn is_won(&self, board: &Self::State) -> bool {
        board.is_won(self.rules)
    }

    fn moves(&self, board: &Self::State, moves: &mut Moves<Step>) {
        let waste_end = board.span(self.rules.talon_pile()).start + usize::from(board.waste);
        let leaves_the_stage = |step: &Step| match *step {
            Step::Shift(source, _) | Step::Found(source, _) => {
                self.walks_the_stock()
                    && usize::from(source.pile) == self.rules.talon_pile()
                    && usize::from(source.at) + 1 != waste_end
            }
            Step::WorryBack { .. } => false,
            Step::DealRound | Step::Turn => true,
        };
        board.steps(self.rules, &mut |step, _| {
            moves.extend(Some(step).filter(|step| !leaves_the_stage(step)))
        });
    }

    fn exit(&self, board: &Self::State) -> Option<Step> {
        board
            .may_deal_a_round(self.rules)
            .then_some(Step::DealRound)
            .or(self.may_turn(board).then_some(Step::Turn))
    }

    fn play(&self, board: &mut Self::State, step: Step) {
        board.play(self.rules, step);
    }

    fn rate(&self, board: &Self::State) -> Option<Rating> {
        let hash = |seed: u64, bytes: &[u8]| {
            mix(bytes.iter().fold(seed, |hash, &byte| hash.wrapping_mul(131).wrapping_add(byte.into())))
        };
        let columns = (0..self.rules.columns).map(|column| board.pile(column));
        let talon = board.pile(self.rules.talon_pile());
        let counts = [board.waste, board.redeals_left, board.span(self.rules.reserve_pile()).len() as u8];
        let progress = hash(hash(hash(0, &board.heights[..self.rules.foundations]), &counts), talon);
        let down = columns.clone().fold(progress, |seed, column| {
            hash(seed, &[column.iter().filter(|&&card| card >= DOWN).count() as u8])
        });
        let identity = columns.fold(progress, |sum, column| sum.wrapping_add(hash(1, column)));
        Some(Rating { cost: self.weights.cost(self.rules, board), identity, kind: down })
    }
}

impl<const CARDS: usize, const PILES: usize> Broad<'_, CARDS, PILES> {
    /// Where passes are limited each draw is a stage, so that only boards equally far through the stock compete.
    fn walks_the_stock(&self) -> bool {
        self.rules.stock.deals == Deals::Waste && self.rules.stock.passes != Passes::Unlimited
    }

    fn may_turn(&self, board: &Board<CARDS, PILES>) -> bool {
        self.walks_the_stock()
            && (!board.stock_is_out(self.rules) || (board.redeals_left > 0 && board.waste > 0))
    }
}
