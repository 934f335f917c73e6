//! The game in stages, for a sweep.
//!
//! While passes are limited, a stage is a draw, a round or a redeal, so that only boards equally far through the stock
//! compete. After that it is a card off the waste, and then a card home.

use super::board::Board;
use super::estimate::Estimate;
use super::play::Step;
use super::searches::Patience;
use crate::rules::Passes;
use crate::rules::building::{Deals, Goal};
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::{Charges, Judgement, Moves, Puzzle, Stages};

pub(super) struct Staged<'a, const CARDS: usize, const PILES: usize> {
    pub game: Patience<'a, CARDS, PILES>,
    pub estimate: Estimate<'a>,
    #[cfg(feature = "tuning")]
    pub expanded: std::cell::RefCell<Option<Vec<Board<CARDS, PILES>>>>,
}

impl<'a, const CARDS: usize, const PILES: usize> Staged<'a, CARDS, PILES> {
    pub fn new(game: Patience<'a, CARDS, PILES>, estimate: Estimate<'a>) -> Self {
        Self {
            game,
            estimate,
            #[cfg(feature = "tuning")]
            expanded: None.into(),
        }
    }
}

impl<const CARDS: usize, const PILES: usize> Puzzle for Staged<'_, CARDS, PILES> {
    type State = Board<CARDS, PILES>;
    type Move = Step;

    #[inline]
    fn is_won(&self, board: &Self::State) -> bool {
        self.game.is_won(board)
    }

    fn moves(&self, board: &Self::State, moves: &mut Moves<Step>) {
        self.game.moves(board, moves);
    }

    fn unlikely_moves(&self, board: &Self::State, moves: &mut Moves<Step>) {
        self.game.unlikely_moves(board, moves);
    }

    fn play(&self, board: &mut Self::State, step: Step) {
        self.game.play(board, step);
    }
}

impl<const CARDS: usize, const PILES: usize> Stages for Staged<'_, CARDS, PILES> {
    #[inline]
    fn stage(&self, board: &Self::State) -> u32 {
        let rules = self.game.rules;
        let home = board.count(rules.foundations()) as u8;
        let (drawn, unwasted) = (!(board.in_stock(rules) as u8), !board.waste);
        u32::from_be_bytes(match rules.model.stock.passes {
            Passes::Unlimited => [0, 0, 0, home],
            _ if board.follows_the_stock(rules) => [board.redeals, drawn, 0, board.is_closing.into()],
            _ => [board.redeals, drawn, unwasted, if board.waste == 0 { home } else { 0 }],
        })
    }

    fn expansions(&self, board: &Self::State, width: usize) -> usize {
        let rules = self.game.rules;
        let (long, round) =
            (tuned!("building.long-stage", 16) as usize, tuned!("building.round", 8) as usize);
        let leaves_in_batches = rules.takes_batches || rules.model.goal == Goal::Order;
        let widths = match rules.model.stock.deals {
            _ if board.is_closing => 2,
            _ if !board.follows_the_stock(rules) && leaves_in_batches => long,
            _ if !board.follows_the_stock(rules) => 1,
            Deals::Waste => 1,
            Deals::Columns => round.min(rules.groups[rules.model.stock.to].piles.len()),
            Deals::None => long,
        };
        widths * width
    }

    fn overtime(&self) -> usize {
        tuned!("building.overtime", 8) as usize
    }

    #[inline]
    fn judge(&self, board: &Self::State, is_new: impl FnOnce(u64) -> bool) -> Option<Judgement> {
        let hashes = board.hashes(self.game.rules);
        is_new(hashes.whole).then(|| {
            let (cost, shape) = self.estimate.of(board, &hashes);
            let finest = shape.depths ^ ((hashes.talon ^ hashes.foundations) >> 32) as u32;
            Judgement { cost, kinds: [shape.burying, shape.depths, finest] }
        })
    }

    #[inline]
    fn charges(&self) -> Charges {
        let crowding =
            [tuned!("building.burying", 20), tuned!("building.dug", 30), tuned!("building.alike", 30)];
        Charges { crowding, unlikely: Some(tuned!("building.unlikely", 60)), whim: 8 }
    }

    fn follow_ups(&self, step: Step, after: &Self::State, moves: &mut Moves<Step>) {
        if let Step::Shift { from, to, .. } = step
            && usize::from(to) < self.game.rules.talon
            && after.height(to.into()) == 1
            && !after.is_closing
        {
            self.game.moves_from(after, from.into(), moves);
        }
    }

    #[cfg(feature = "tuning")]
    fn observe(&self, board: &Self::State) {
        self.expanded.borrow_mut().iter_mut().for_each(|expanded| expanded.push(*board));
    }
}
