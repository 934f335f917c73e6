//! The chaining family, with a stock and one waste: Golf and Tri-Peaks. Only ranks matter.

mod features;
mod heights;

use self::heights::Heights;
pub(super) use self::heights::Table;
use super::{Kept, Prepared, Ready, by_network, unseen_cards, weights};
use crate::cards::sets::members;
use crate::cards::{ACE, Card};
use crate::coach::adviser::planner::{Blindfold, Manner, Network, Packed, Reach};
use crate::rules::chaining::{Chaining, Spread};
use crate::rules::{Face, Family, Move, Place, Position};
use crate::solver::{Bits, Meter, Moves, Puzzle, Spot, Stopped, lay_out, mix};

pub(super) const MANNER: Manner = Manner {
    quick: Reach::Short { usual: 40, widest: 100, deepest: 100 },
    thorough: Reach::Short { usual: 1000, widest: 1000, deepest: 1000 },
    progress_worth: 0.02,
    candidates: 4,
    margin: 0.08,
    trials: 24,
    turns_ahead: 3,
    edge: 0.003,
    work_for_a_chance: 300_000,
};

const BY_HEIGHTS: Manner = Manner { progress_worth: 0.005, margin: 0.02, edge: 0.03, ..MANNER };

/// Ranks count from 1, and 0 is none.
const RANKS: usize = 14;

pub(super) fn prepare<'a>(
    position: &'a Position,
    kept: &mut Kept,
    meter: &mut Meter<'_>,
) -> Result<Option<Box<dyn Ready + 'a>>, Stopped> {
    let rules = position.game().rules();
    let (Some(packed), Family::Chaining(words)) = (pack(position), &rules.family) else { return Ok(None) };
    let Chaining { shape, width, depth, covered, wrap, queens_on_kings, starter: _, holes: _, scoring: _ } =
        *words;
    if shape == Spread::Columns
        && packed.start.of_rank[0] == 0
        && let Some(heights) = Heights::of(&packed, &position.piles().tableau, kept, meter)?
    {
        let evaluator = move |_: &Chain, state: &State| heights.rate(state);
        return Ok(Some(Box::new(Prepared { packed, manner: BY_HEIGHTS, evaluator, knows_the_odds: false })));
    }
    // A network plays badly on any layout but its own.
    let was_taught = (shape, width, depth, covered) == (Spread::Peaks, 3, 4, Face::Down)
        && queens_on_kings
        && rules.pack.decks == 1;
    let network = || if wrap { weights!("peaks-wrapping") } else { weights!("peaks") };
    Ok(was_taught.then(|| by_network(packed, MANNER, network(), true)))
}

pub(super) fn pack(position: &Position) -> Option<Packed<Chain>> {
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

pub(super) struct Chain {
    /// Only which lies on which is read, never a card.
    spots: Vec<Spot<1>>,
    /// For each spot, all those that must go before it.
    over: Vec<u64>,
    /// From the bottom up, the ranks that were seen before an undo.
    stock: Vec<Option<u8>>,
    /// The ranks that go on each rank, and those that it goes on.
    followers: [[usize; 2]; RANKS],
    leaders: [[usize; 2]; RANKS],
    wraps: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct State {
    left: u64,
    free: u64,
    /// The spots that are left, by rank. Those of no rank are unseen.
    of_rank: [u64; RANKS],
    /// How many of each rank are in the stock or unseen.
    to_come: [u8; RANKS],
    /// The waste's rank, or none while a card is drawn.
    top: u8,
    stock: u8,
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    Play { spot: u8, rank: u8 },
    Draw,
}

impl Chain {
    /// The free cards once one of them has gone and these are left.
    #[inline]
    fn freed(&self, free: u64, spot: u8, left: u64) -> u64 {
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
