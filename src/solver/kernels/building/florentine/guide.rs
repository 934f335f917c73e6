//! The game as a beam sees it. Each place of the talon is a stage, so only boards at one moment are compared.

use super::board::{Board, CENTRE, Cross, Ranked, Step};
use crate::cards::sets::{members, suit_of};
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::{Moves, Puzzle, Rating, Terrain, hash_words, mix};

/// What the cards left in the talon cost.
#[derive(Clone, Copy)]
struct TalonWeights {
    card: i32,
    /// For each rank from a card to the highest.
    low: i32,
    /// For a card that comes before a lower one of its suit,
    blocker: i32,
    /// and for each rank that it is above the lowest such card of any suit.
    over: i32,
    /// For each rank of its suit that waits for it alone.
    stalls: i32,
    /// For a card that the next can be built on.
    parent: i32,
}

/// What the cross costs.
#[derive(Clone, Copy)]
struct CrossWeights {
    space: i32,
    empty_centre: i32,
    card: i32,
    /// For each rank from a pile's top to the highest.
    low_top: i32,
    /// For a pile that goes round from the base to the highest rank.
    wrapped: i32,
    /// For each card that must go up before a pile's bottom card can,
    bottom_wait: i32,
    /// and before the card in reserve can.
    centre_wait: i32,
}

/// For the waste of the last pass, which comes back only from its top.
fn buried_weights() -> TalonWeights {
    tuned!(
        "florentine.buried",
        TalonWeights { card: 35, low: 2, blocker: 28, over: 16, stalls: 16, parent: -19 }
    )
}

/// For the cards that will still be drawn.
fn coming_weights() -> TalonWeights {
    tuned!(
        "florentine.coming",
        TalonWeights { card: 83, low: 5, blocker: 34, over: 3, stalls: 3, parent: -17 }
    )
}

fn cross_weights() -> CrossWeights {
    tuned!(
        "florentine.cross",
        CrossWeights {
            space: -32,
            empty_centre: -61,
            card: 13,
            low_top: -1,
            wrapped: 231,
            bottom_wait: 16,
            centre_wait: 17
        }
    )
}

pub(super) struct Guide<'a>(pub &'a Cross);

impl Guide<'_> {
    /// The cost of cards of the talon, given from the last that can be played to the first.
    fn talon_cost(&self, places: impl Iterator<Item = u8>, weights: TalonWeights) -> i32 {
        let ranks = i32::from(self.0.ranks);
        let lowest_rank = |cards: u64| (cards.trailing_zeros() as i32 / 4).min(ranks);
        let (mut cost, mut later, mut next_rank) = (0, 0, ranks);
        for card in places.map(|place| self.0.row[place as usize]) {
            let rank = i32::from(card.rank());
            let below_suit = lowest_rank(later & suit_of(card.0)) - rank;
            cost += weights.card
                + weights.low * (ranks - rank)
                + if below_suit < 0 { weights.blocker } else { weights.stalls * below_suit }
                + weights.over * (rank - lowest_rank(later)).max(0)
                + weights.parent * i32::from(rank == next_rank + 1);
            (later, next_rank) = (later | 1 << card.0, rank);
        }
        cost
    }

    fn pile_cost(&self, board: &Board, index: usize) -> i32 {
        let (pile, ranks, weights) = (board.piles[index], self.0.ranks, cross_weights());
        let is_reserve = self.0.centre_is_reserve && index == CENTRE;
        let Some(top) = pile.top() else {
            return if is_reserve { weights.empty_centre } else { weights.space };
        };
        let wait = |card: Ranked| i32::from(card.rank() - board.heights[card.suit()]);
        if is_reserve {
            return weights.centre_wait * wait(top);
        }
        weights.card * i32::from(pile.len())
            + weights.low_top * i32::from(ranks - top.rank())
            + weights.wrapped * i32::from(top.rank() + pile.len() > ranks)
            + weights.bottom_wait * wait(pile.bottom(ranks))
    }
}

impl Puzzle for Guide<'_> {
    type State = Board;
    type Move = Step;

    fn is_won(&self, board: &Board) -> bool {
        self.0.is_won(board)
    }

    fn moves(&self, board: &Board, steps: &mut Moves<Step>) {
        self.0.list_shifts(board, steps);
    }

    fn play(&self, board: &mut Board, step: Step) {
        self.0.play(board, step, |_| {});
    }
}

impl Terrain for Guide<'_> {
    fn patience(&self, _: &Board) -> usize {
        2
    }

    fn exit(&self, board: &Board) -> Option<Step> {
        self.0.onward(board)
    }

    fn rate(&self, board: &Board) -> Option<Rating> {
        if board.has_full_pile() {
            return None;
        }
        let buried = if board.redeals == 0 { board.waste() } else { 0 };
        let cost = self.talon_cost(members(buried), buried_weights())
            + self.talon_cost(
                members((board.left ^ buried).reverse_bits()).map(|place| 63 - place),
                coming_weights(),
            )
            + (0..board.piles.len()).map(|pile| self.pile_cost(board, pile)).sum::<i32>();
        let identity = hash_words(&board.key(self.0.centre_is_reserve));
        Some(Rating { cost, identity, kind: mix(board.left) })
    }
}
