//! A chaining game, packed without its unseen cards.

use crate::cards::sets::members;
use crate::cards::{ACE, Card};
use crate::coach::adviser::families::unseen::unseen_cards;
use crate::coach::adviser::planner::{Blindfold, Packed};
use crate::rules::{Family, Move, Place, Position};
use crate::solver::{Bits, Moves, Puzzle, Spot, lay_out, mix};

/// Ranks count from 1, and 0 is none.
pub(super) const RANKS: usize = 14;

pub(in crate::coach::adviser::families) fn pack(position: &Position) -> Option<Packed<Chain>> {
    let (Family::Chaining(rules), pack) = (&position.game().rules().family, &position.game().rules().pack)
    else {
        return None;
    };
    let (piles, top) = (position.piles(), position.piles().top(Place::Waste)?);
    if rules.holes > 1 || pack.ranks != 13 || piles.in_tableau() > u64::BITS as usize {
        return None;
    }
    let spots: Vec<Spot<1>> = lay_out(position, rules);
    let mut start = State { top: top.rank(), stock: piles.stock.len() as u8, ..State::default() };
    // A card is numbered before any that covers it.
    let mut over = vec![0; spots.len()];
    for (spot, laid) in piles.tableau.iter().flatten().enumerate().collect::<Vec<_>>().into_iter().rev() {
        let covers = spots[spot].covered_by;
        over[spot] = covers.iter().fold(covers.0[0], |all, cover| all | over[cover]);
        start.left |= 1 << spot;
        start.free |= u64::from(covers.is_empty()) << spot;
        start.of_rank[if laid.seen { usize::from(laid.card.rank()) } else { 0 }] |= 1 << spot;
    }
    let unseen = unseen_cards(position);
    let stock: Vec<Option<u8>> = piles.stock.iter().map(|laid| laid.seen.then(|| laid.card.rank())).collect();
    for rank in unseen.iter().map(|card| card.rank()).chain(stock.iter().flatten().copied()) {
        start.to_come[usize::from(rank)] += 1;
    }
    let ranks_where = |holds: &dyn Fn(u8) -> bool| {
        let mut ranks = (ACE..=pack.ranks).filter(|&rank| holds(rank)).map(usize::from);
        [ranks.next().unwrap_or(0), ranks.next().unwrap_or(0)]
    };
    let followers = std::array::from_fn(|top| ranks_where(&|rank| rules.follows(pack, rank, top as u8)));
    let leaders = std::array::from_fn(|rank| ranks_where(&|top| rules.follows(pack, rank as u8, top)));
    let game = Chain { spots, over, stock, followers, leaders, wraps: rules.wrap };
    Some(Packed { game, start, unseen })
}

pub(in crate::coach::adviser::families) struct Chain {
    /// Only which lies on which is read, never a card.
    pub(super) spots: Vec<Spot<1>>,
    /// For each spot, all those that must go before it.
    pub(super) over: Vec<u64>,
    /// From the bottom up, the ranks that were seen before an undo.
    pub(super) stock: Vec<Option<u8>>,
    /// The ranks that go on each rank, and those that it goes on.
    pub(super) followers: [[usize; 2]; RANKS],
    pub(super) leaders: [[usize; 2]; RANKS],
    pub(super) wraps: bool,
}

#[derive(Clone, Copy, Default)]
pub(in crate::coach::adviser::families) struct State {
    pub(super) left: u64,
    pub(super) free: u64,
    /// The spots that are left, by rank. Those of no rank are unseen.
    pub(super) of_rank: [u64; RANKS],
    /// How many of each rank are in the stock or unseen.
    pub(super) to_come: [u8; RANKS],
    /// The waste's rank, or none while a card is drawn.
    pub(super) top: u8,
    pub(super) stock: u8,
}

#[derive(Clone, Copy)]
pub(in crate::coach::adviser::families) enum Step {
    Play { spot: u8, rank: u8 },
    Draw,
}

impl Chain {
    /// The free cards once one of them has gone and these are left.
    #[inline]
    pub(super) fn freed(&self, free: u64, spot: u8, left: u64) -> u64 {
        free & left | self.spots[usize::from(spot)].frees(Bits([left])).0[0]
    }
}

impl Puzzle for Chain {
    type State = State;
    type Move = Step;

    fn is_won(&self, state: &State) -> bool {
        state.left == 0
    }

    fn moves(&self, state: &State, moves: &mut Moves<Step>) {
        for rank in self.followers[usize::from(state.top)].into_iter().filter(|&rank| rank > 0) {
            moves.extend(
                members(state.of_rank[rank] & state.free).map(|spot| Step::Play { spot, rank: rank as u8 }),
            );
        }
        moves.extend((state.stock > 0).then_some(Step::Draw));
    }

    fn play(&self, state: &mut State, step: Step) {
        match step {
            Step::Play { spot, rank } => {
                state.left ^= 1 << spot;
                state.of_rank[usize::from(rank)] ^= 1 << spot;
                (state.free, state.top) = (self.freed(state.free, spot, state.left), rank);
            }
            Step::Draw => {
                state.stock -= 1;
                state.top = self.stock[usize::from(state.stock)].unwrap_or(0);
                state.to_come[usize::from(state.top)] -= u8::from(state.top > 0);
            }
        }
    }
}

impl Blindfold for Chain {
    fn is_turning(&self, state: &State) -> bool {
        state.top == 0 || state.free & state.of_rank[0] != 0
    }

    fn show(&self, state: &mut State, card: Card) {
        let rank = usize::from(card.rank());
        state.to_come[rank] -= 1;
        match members(state.free & state.of_rank[0]).next() {
            Some(spot) => [0, rank].into_iter().for_each(|rank| state.of_rank[rank] ^= 1 << spot),
            None => state.top = card.rank(),
        }
    }

    fn has_more_to_turn(&self, state: &State) -> bool {
        state.stock > 0 || state.of_rank[0] != 0
    }

    fn key(&self, state: &State) -> u64 {
        mix(mix(state.left) ^ u64::from(state.top) << 8 ^ u64::from(state.stock))
    }

    fn progress(&self, state: &State) -> f32 {
        1.0 - state.left.count_ones() as f32 / 5.0
    }

    fn spell(&self, _: &Position, _: State, route: &[Step]) -> Option<Vec<Move>> {
        let plain = |step: &Step| match *step {
            Step::Play { spot, .. } => {
                let Spot { card, pile, .. } = self.spots[usize::from(spot)];
                Move::shift(card, Place::Tableau(pile), Place::Waste)
            }
            Step::Draw => Move::Draw,
        };
        Some(route.iter().map(plain).collect())
    }
}
