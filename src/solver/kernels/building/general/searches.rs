//! The game as the core's searches see it.

use std::cell::Cell;

use super::board::Board;
use super::compiled_rules::CompiledRules;
use super::estimate::Estimate;
use super::play::Step;
use super::pruning::Pruning;
use super::steps::{Manner, Steps};
use super::weights::Feature;
use crate::rules::Passes;
use crate::rules::building::Deals;
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::{Moves, Puzzle, Rating, Terrain, Tier, mix};

/// Deadlocks are looked for on every board while that finds one in so many, and otherwise on one board in as many.
const WORTHWHILE: u32 = 32;

/// What a search is after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Every position: all steps at once.
    Proof,
    /// A win, by the likely steps first.
    Win,
    /// A win, in stages from one draw or redeal to the next, so that only boards equally far through the stock compete.
    WinInStages,
}

pub(super) struct Patience<'a, const CARDS: usize, const PILES: usize> {
    rules: &'a CompiledRules<'a>,
    pruning: &'a Pruning,
    purpose: Purpose,
    manner: Manner,
    has_stages: bool,
    /// Boards met, and how many more are worth looking at for a deadlock.
    deadlock_credit: Cell<(u32, u32)>,
}

impl<'a, const CARDS: usize, const PILES: usize> Patience<'a, CARDS, PILES> {
    pub fn new(rules: &'a CompiledRules<'a>, pruning: &'a Pruning, purpose: Purpose) -> Self {
        let has_stages = purpose == Purpose::WinInStages && rules.model.stock.passes != Passes::Unlimited;
        let manner = Manner {
            defers_draws: rules.defers_draws && !has_stages,
            merges_piles: purpose != Purpose::Proof || !rules.order_matters,
        };
        Self { rules, pruning, purpose, manner, has_stages, deadlock_credit: Cell::new((0, WORTHWHILE)) }
    }

    #[inline]
    fn steps(&self, board: &Board<CARDS, PILES>, offer: &mut impl FnMut(Step, Tier)) {
        let rules = self.rules;
        let mut steps = Steps::of(board, rules, self.pruning, self.manner);
        if let Some(step) = steps.safe_step() {
            return offer(step, Tier::Likely);
        } else if self.is_stuck(board) {
            return;
        }
        steps.shifts(offer);
        if !(self.manner.defers_draws || self.has_stages) {
            if board.may_draw(rules) {
                offer(Step::Draw, Tier::Likely);
            }
            if board.may_redeal(rules) {
                offer(Step::Redeal, if rules.gathers() { Tier::Unlikely } else { Tier::Likely });
            }
        }
    }

    /// Whether the board is found to be lost. No board of a winning line ever is, so their steps never vary.
    #[inline]
    fn is_stuck(&self, board: &Board<CARDS, PILES>) -> bool {
        let (met, credit) = self.deadlock_credit.get();
        let is_stuck = (credit > 0 || met.is_multiple_of(WORTHWHILE))
            && (board.is_deadlocked(self.rules, self.pruning)
                || (self.pruning.finds_knots && board.is_knotted(self.rules)));
        let credit = if is_stuck {
            (credit + WORTHWHILE).min(WORTHWHILE * WORTHWHILE)
        } else {
            credit.saturating_sub(1)
        };
        self.deadlock_credit.set((met.wrapping_add(1), credit));
        is_stuck
    }
}

impl<const CARDS: usize, const PILES: usize> Puzzle for Patience<'_, CARDS, PILES> {
    type State = Board<CARDS, PILES>;
    type Move = Step;

    #[inline]
    fn is_won(&self, board: &Self::State) -> bool {
        board.is_won(self.rules)
    }

    fn moves(&self, board: &Self::State, moves: &mut Moves<Step>) {
        let mut likely = 0;
        self.steps(board, &mut |step, tier| {
            let fills_a_space = matches!(step, Step::Shift { at, from, to }
                if board.height(to.into()) == 0 && usize::from(at) > board.span(from.into()).start);
            if (tier == Tier::Unlikely && self.purpose == Purpose::Win)
                || (board.is_closing && !fills_a_space)
            {
                return;
            }
            moves.push(step);
            if tier == Tier::Likely {
                let last = moves.len() - 1;
                moves.swap(likely, last);
                likely += 1;
            }
        });
    }

    fn unlikely_moves(&self, board: &Self::State, moves: &mut Moves<Step>) {
        if self.purpose == Purpose::Win {
            self.steps(board, &mut |step, tier| moves.extend((tier == Tier::Unlikely).then_some(step)));
        }
    }

    fn play(&self, board: &mut Self::State, step: Step) {
        board.play(self.rules, step);
    }
}

/// The game with an estimate, for a beam.
pub(super) struct Guide<'a, const CARDS: usize, const PILES: usize> {
    pub game: Patience<'a, CARDS, PILES>,
    pub estimate: Estimate<'a>,
}

impl<const CARDS: usize, const PILES: usize> Puzzle for Guide<'_, CARDS, PILES> {
    type State = Board<CARDS, PILES>;
    type Move = Step;

    #[inline]
    fn is_won(&self, board: &Self::State) -> bool {
        self.game.is_won(board)
    }

    fn moves(&self, board: &Self::State, moves: &mut Moves<Step>) {
        self.game.moves(board, moves);
    }

    fn play(&self, board: &mut Self::State, step: Step) {
        self.game.play(board, step);
    }
}

impl<const CARDS: usize, const PILES: usize> Terrain for Guide<'_, CARDS, PILES> {
    fn patience(&self, board: &Self::State) -> usize {
        let rules = self.game.rules;
        let is_last_stage =
            !self.game.has_stages || !(board.in_stock(rules) > 0 || board.has_a_pass_left(rules));
        match (board.is_closing, is_last_stage) {
            (true, _) => usize::MAX,
            (_, true) => tuned!("building.last-patience", 30) as usize,
            _ => self.estimate.weights[Feature::Patience].max(0) as usize / 10,
        }
    }

    fn exit(&self, board: &Self::State) -> Option<Step> {
        let (rules, stock) = (self.game.rules, &self.game.rules.model.stock);
        let exit = match stock.deals {
            _ if !self.game.has_stages => return None,
            Deals::Columns if board.awaits_a_round(rules) && !stock.deal_on_empty && !board.is_closing => {
                Step::Close
            }
            _ if board.may_draw(rules) => Step::Draw,
            _ if board.may_redeal(rules) => Step::Redeal,
            _ => return None,
        };
        (!self.game.is_stuck(board)).then_some(exit)
    }

    fn rate(&self, board: &Self::State) -> Option<Rating> {
        let hashes = board.hashes(self.game.rules);
        let (cost, depths) = self.estimate.of(board, &hashes);
        let variant = (hashes.whole >> 32) % tuned!("building.variety", 2) as u64;
        let kind = mix(hashes.foundations ^ hashes.talon ^ variant) ^ u64::from(depths);
        Some(Rating { cost, identity: hashes.whole, kind })
    }
}
