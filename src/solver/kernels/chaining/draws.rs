//! What the stock of a chaining game has to offer, and for how long.

use std::array::from_fn;

use crate::cards::{ACE, KING, Pack};
use crate::rules::Position;
use crate::rules::chaining::Chaining;

pub(super) const NO_TOP: u8 = 0;
const NEVER: u8 = u8::MAX;
/// A number for each rank, with a spare place at each end.
pub(super) type ByRank<T> = [T; 16];

pub(super) fn ranks_following(rules: &Chaining, pack: &Pack, top: u8) -> impl Iterator<Item = usize> {
    let neighbours = [pack.rank_above(top, 1), pack.rank_above(top, usize::from(pack.ranks) - 1)];
    neighbours.into_iter().filter(move |&rank| rules.follows(pack, rank, top)).map(usize::from)
}

/// A count for each of the next draws. Sums over these compile to vector instructions.
type Ahead = [u8; 16];
const NONE: Ahead = [0; 16];
/// Each count, for every draw alike. Spreading a byte over a vector takes longer than looking it up.
static THROUGHOUT: [Ahead; 256] = {
    let (mut all, mut count) = ([NONE; 256], 0);
    while count < all.len() {
        all[count] = [count as u8; 16];
        count += 1;
    }
    all
};

/// How many cards of each rank the tableau holds.
#[derive(Clone, Copy)]
pub(super) struct Counts(ByRank<u8>);

impl Counts {
    pub fn of_ranks(ranks: impl Iterator<Item = u8>) -> Self {
        let mut counts = [0; 16];
        ranks.for_each(|rank| counts[usize::from(rank)] += 1);
        Self(counts)
    }

    #[inline]
    pub fn of(&self, rank: u8) -> u8 {
        self.0[usize::from(rank)]
    }

    #[inline]
    pub fn remove(&mut self, rank: u8) {
        self.0[usize::from(rank)] -= 1;
    }
}

/// The stock as it is after some number of draws.
#[derive(Clone, Copy)]
struct Rest {
    /// For each rank, the number of draws in all after which it can next be played.
    playable_after: ByRank<u8>,
    /// How many of each rank it holds now, after one more draw, and so on.
    holds: ByRank<Ahead>,
}

pub(super) struct Draws {
    /// By the number of draws made.
    rests: Vec<Rest>,
    highest_rank: usize,
    wrap: bool,
    queens_on_kings: bool,
}

impl Draws {
    pub fn new(position: &Position, rules: &Chaining) -> Self {
        let &Chaining {
            shape: _,
            width: _,
            depth: _,
            covered: _,
            wrap,
            queens_on_kings,
            starter: _,
            holes: _,
            scoring: _,
        } = rules;
        let (pack, cards) = (&position.game().rules().pack, &position.piles().stock);
        let mut rest = Rest { playable_after: [NEVER; 16], holds: [NONE; 16] };
        let mut rests = vec![rest; cards.len() + 1];
        for (drawn, laid) in cards.iter().rev().enumerate().rev() {
            for rank in ranks_following(rules, pack, laid.card.rank()) {
                rest.playable_after[rank] = drawn as u8 + 1;
            }
            rest.holds.iter_mut().for_each(|ahead| *ahead = from_fn(|draw| ahead[draw.saturating_sub(1)]));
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
    pub fn draws_until_neighbours_run_short(&self, drawn: u8, left: &Counts, top: u8) -> u8 {
        let left = |rank: usize| THROUGHOUT[usize::from(left.0[rank])];
        let (holds, mut offered) = (&self.rests[usize::from(drawn)].holds, [NONE; 16]);
        for rank in usize::from(ACE)..usize::from(KING) + 1 {
            offered[rank] = more(holds[rank], left(rank));
        }
        if top != NO_TOP {
            offered[usize::from(top)] = more(offered[usize::from(top)], THROUGHOUT[1]);
        }
        if !self.queens_on_kings {
            offered[self.highest_rank] = NONE;
        }
        if self.wrap {
            offered[0] = offered[self.highest_rank];
            offered[self.highest_rank + 1] = offered[usize::from(ACE)];
        }
        let (mut spare, mut short) = ([offered[0], offered[1]], NONE);
        for rank in usize::from(ACE)..usize::from(KING) + 1 {
            let unserved = less(left(rank), spare[0]);
            let lacking = less(unserved, offered[rank + 1]);
            short = from_fn(|draw| short[draw] | lacking[draw]);
            spare = [spare[1], less(offered[rank + 1], unserved)];
        }
        match u128::from_le_bytes(short) {
            0 => NEVER - 1 - drawn,
            short => (short.trailing_zeros() / u8::BITS) as u8,
        }
    }
}

#[inline(always)]
fn more(mut counts: Ahead, added: Ahead) -> Ahead {
    counts.iter_mut().zip(added).for_each(|(count, added)| *count += added);
    counts
}

#[inline]
fn less(counts: Ahead, taken: Ahead) -> Ahead {
    from_fn(|draw| counts[draw].saturating_sub(taken[draw]))
}
