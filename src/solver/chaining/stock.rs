//! What the stock of a chaining game has to offer, and for how long.

use std::array::from_fn;

use super::{ByRank, ranks_following};
use crate::cards::{ACE, KING};
use crate::rules::Position;
use crate::rules::chaining::Chaining;

pub(super) const NO_TOP: u8 = 0;
const NEVER: u8 = u8::MAX;

/// A count for each of the next draws. Sums over these compile to vector instructions.
type Ahead = [u8; 16];

/// The stock as it is after some number of draws.
#[derive(Clone, Copy)]
struct Rest {
    /// For each rank, the number of draws in all after which it can next be played.
    playable_after: ByRank<u8>,
    /// How many of each rank it holds now, after one more draw, and so on.
    holds: ByRank<Ahead>,
}

pub(super) struct Stock {
    /// By the number of draws made.
    rests: Vec<Rest>,
    highest_rank: usize,
    wrap: bool,
    queens_on_kings: bool,
}

impl Stock {
    pub fn new(position: &Position, rules: &Chaining) -> Self {
        let &Chaining {
            shape: _,
            width: _,
            depth: _,
            covered: _,
            wrap,
            queens_on_kings,
            starter: _,
            scoring: _,
        } = rules;
        let (pack, cards) = (&position.game().rules().pack, &position.piles().stock);
        let mut rest = Rest { playable_after: [NEVER; 16], holds: [[0; 16]; 16] };
        let mut rests = vec![rest; cards.len() + 1];
        for (drawn, laid) in cards.iter().rev().enumerate().rev() {
            for rank in ranks_following(rules, pack, laid.card.rank()) {
                rest.playable_after[rank] = drawn as u8 + 1;
            }
            rest.holds.iter_mut().for_each(|ahead| ahead.copy_within(..15, 1));
            rest.holds[usize::from(laid.card.rank())][0] += 1;
            rests[drawn] = rest;
        }
        Self { rests, highest_rank: pack.ranks.into(), wrap, queens_on_kings }
    }

    /// The draws in all after which a card of this rank can next be played; more than any deadline if never.
    #[inline]
    pub fn playable_after(&self, drawn: u8, rank: u8) -> u8 {
        self.rests[usize::from(drawn)].playable_after[usize::from(rank)]
    }

    /// How many more cards can be drawn before the next is played; 0 if the game is lost already.
    ///
    /// Sound always: each card left must go on a neighbour of its own, which is the waste's `top`, a card still in
    /// the stock or another card left. Going up the ranks, the lower neighbours are used first, since no later rank
    /// wants them. With wrap, Kings and Aces are offered at both ends, which only errs towards going on.
    #[inline]
    pub fn draws_until_neighbours_run_short(&self, drawn: u8, left: &ByRank<u8>, top: u8) -> u8 {
        let holds = &self.rests[usize::from(drawn)].holds;
        let offered = |rank: usize| -> Ahead {
            let besides = left[rank] + u8::from(rank == usize::from(top));
            let takes_cards = self.queens_on_kings || rank != self.highest_rank;
            holds[rank].map(|held| if takes_cards { held + besides } else { 0 })
        };
        let beyond_the_end = |rank: usize| if self.wrap { offered(rank) } else { [0; 16] };
        let mut spare = [beyond_the_end(self.highest_rank), offered(ACE.into())];
        let mut short: Ahead = [0; 16];
        for rank in usize::from(ACE)..self.highest_rank.min(KING.into()) + 1 {
            let above =
                if rank == self.highest_rank { beyond_the_end(ACE.into()) } else { offered(rank + 1) };
            let unserved = spare[0].map(|below| left[rank].saturating_sub(below));
            short = from_fn(|draw| short[draw] | unserved[draw].saturating_sub(above[draw]));
            spare = [spare[1], from_fn(|draw| above[draw].saturating_sub(unserved[draw]))];
        }
        match u128::from_le_bytes(short) {
            0 => NEVER - 1 - drawn,
            short => (short.trailing_zeros() / u8::BITS) as u8,
        }
    }
}
