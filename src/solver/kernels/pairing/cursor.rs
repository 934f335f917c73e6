//! Pairing from a pyramid or columns, with draws of one or no stock at all.
//!
//! The stock and the waste are one row, the talon, with a cursor between them. A move discards a pair, after
//! the fewest draws and redeals that bring it in reach.

use super::expand;
use super::layout::{Layout, Pair};
use super::open_talon::OpenTalon;
use crate::rules::pairing::{Pairing, StockTop};
use crate::rules::{Move, Position};
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::{
    Answer, Bits, Budget, COST_BITS, Charges, CostTable, DepthFirst, Fidelity, Halt, Judgement, Keyed, Moves,
    Puzzle, Race, Stages, Sweeps, hash_words,
};

const COSTS: usize = CostTable::<1>::MAX_COST + 1;
/// Where a wide key keeps the part of the time that is too large for a cost: above any pack's cards.
const ERA_SHIFT: u32 = 32;
const FIRST_SLICE: u64 = 30_000;
const FIRST_WIDTH: usize = 30;

pub(super) fn solve(position: &Position, rules: &Pairing, budget: &mut Budget) -> Answer<Vec<Move>> {
    let (piles, passes) = (position.piles(), position.redeals_left().unwrap_or(0) as usize + 1);
    let talon = piles.stock.len() + piles.waste.len();
    if piles.cards().count() <= (u64::BITS - COST_BITS) as usize && passes * (talon + 1) <= COSTS {
        search::<1>(position, rules, budget)
    } else {
        search::<4>(position, rules, budget)
    }
}

pub(super) fn search<const N: usize>(
    position: &Position,
    rules: &Pairing,
    budget: &mut Budget,
) -> Answer<Vec<Move>> {
    let layout = Layout::<N>::new(position, rules);
    let (left, cursor) = (layout.laid_out | layout.talon, layout.first_in_stock as u8);
    let start = State { left, left_by_kind: left, time: Time { redeals: 0, cursor } };
    let pyramid = Pyramid {
        layout: &layout,
        most_redeals: position.redeals_left(),
        talon_pairs: rules.stock_top == StockTop::Open,
    };
    let visited = (CostTable::new(budget), OpenTalon::new(&layout, budget));
    let mut complete = DepthFirst::new(pyramid, start, visited, budget);
    let mut race = Race::new().with(FIRST_SLICE, move |budget| complete.run(budget));
    // With one pack the complete search is soon over, and sweeps would only hold it up.
    if position.game().rules().pack.decks > 1 {
        let mut sweeps = Sweeps::new(pyramid, start, FIRST_WIDTH);
        race = race.with(2 * FIRST_SLICE, move |budget| sweeps.run(budget));
    }
    let finding = race.run(budget)?;
    Ok(finding.map(|line| expand::expand(position, line.iter().map(|step| layout.tags(step.pair)))))
}

/// How far the player has gone through the talon. Any later time can be reached by drawing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Time {
    redeals: u8,
    /// The cards numbered below this are in the waste.
    cursor: u8,
}

#[derive(Clone, Copy)]
struct Step {
    time: Time,
    pair: Pair,
}

#[derive(Clone, Copy)]
struct State<const N: usize> {
    left: Bits<N>,
    /// As `left`, had the first talon card of its kind been taken every time.
    left_by_kind: Bits<N>,
    time: Time,
}

#[derive(Clone, Copy)]
struct Pyramid<'a, const N: usize> {
    layout: &'a Layout<N>,
    most_redeals: Option<u32>,
    talon_pairs: bool,
}

impl<const N: usize> Pyramid<'_, N> {
    fn waste_top(&self, state: &State<N>) -> Option<usize> {
        (state.left & self.layout.talon & Bits::below(state.time.cursor.into())).highest()
    }

    /// The draws that it takes to come this far, had no card left the talon. With endless passes it does not matter.
    fn elapsed(&self, state: &State<N>) -> usize {
        let drawn = self.waste_top(state).map_or(0, |top| top + 1 - self.layout.first_in_talon);
        self.most_redeals
            .map_or(0, |_| usize::from(state.time.redeals) * (self.layout.talon_size() + 1) + drawn)
    }

    /// When a talon card is next on top of the waste, with the cursor where taking the card leaves it.
    fn time_to_reach(&self, state: &State<N>, card: usize, waste_top: Option<usize>) -> Option<Time> {
        let Some(most_redeals) = self.most_redeals else { return Some(state.time) };
        let redeals = state.time.redeals + u8::from(waste_top.is_some_and(|top| card < top));
        (u32::from(redeals) <= most_redeals).then_some(Time { redeals, cursor: card as u8 })
    }

    fn list_talon_pairs(&self, state: &State<N>, waste_top: Option<usize>, moves: &mut Moves<Step>) {
        let talon = state.left & self.layout.talon;
        for (one, other) in talon.iter().zip(talon.iter().skip(1)) {
            if self.layout.partners(one).contains(other) {
                let pair = Pair::of(one, other);
                moves.extend(self.time_to_reach(state, one, waste_top).map(|time| Step { time, pair }));
            }
        }
    }
}

impl<const N: usize> Puzzle for Pyramid<'_, N> {
    type State = State<N>;
    type Move = Step;

    fn is_won(&self, state: &Self::State) -> bool {
        self.layout.is_won(state.left)
    }

    fn moves(&self, state: &Self::State, moves: &mut Moves<Step>) {
        let (State { left, time, .. }, waste_top) = (*state, self.waste_top(state));
        let uncovered = self.layout.uncovered(left);
        if let Some(single) = self.layout.free_single(uncovered) {
            return moves.push(Step { time, pair: single });
        }
        for card in uncovered.iter() {
            moves.extend(self.layout.pairs_laid_out(card, uncovered, left).map(|pair| Step { time, pair }));
            for other in (self.layout.partners(card) & left & self.layout.talon).iter() {
                let pair = Pair::of(card, other);
                moves.extend(self.time_to_reach(state, other, waste_top).map(|time| Step { time, pair }));
            }
        }
        if self.talon_pairs {
            self.list_talon_pairs(state, waste_top, moves);
        }
        moves.sort_by_key(|step| step.time);
    }

    #[inline]
    fn play(&self, state: &mut Self::State, Step { time, pair }: Step) {
        let left_by_kind = self.layout.discard_by_kind(state.left_by_kind, pair);
        *state = State { left: state.left ^ pair.cards(), left_by_kind, time };
    }
}

impl<'a, const N: usize> Keyed for Pyramid<'a, N> {
    type Visited = (CostTable<N>, OpenTalon<'a, N>);
    const FIDELITY: Fidelity = Fidelity::Exact;

    /// The same cards at an earlier time are at least as good, since drawing is always allowed.
    fn first_visit(
        &self,
        state: &mut Self::State,
        (visited, open_talon): &mut Self::Visited,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        if !open_talon.allows(state.left_by_kind, budget)? {
            return Ok(false);
        }
        let time = self.elapsed(state);
        let mut key = state.left.0;
        key[N - 1] |= ((time / COSTS) as u64) << ERA_SHIFT;
        visited.improve(key, time % COSTS, budget)
    }
}

/// Positions with as many cards left compete, by how many of the talon's they have paired, in how few draws.
impl<const N: usize> Stages for Pyramid<'_, N> {
    fn stage(&self, state: &State<N>) -> u32 {
        !(state.left.len() as u32)
    }

    fn expansions(&self, _: &State<N>, width: usize) -> usize {
        width
    }

    fn judge(&self, state: &State<N>, is_new: impl FnOnce(u64) -> bool) -> Option<Judgement> {
        let (cards, elapsed) = (hash_words(&state.left.0), self.elapsed(state));
        is_new(cards ^ elapsed as u64).then(|| {
            let laid_out = state.left & self.layout.laid_out;
            let cost = tuned!("pairing.draw", 10) * elapsed as i32
                - tuned!("pairing.laid-out", 20) * laid_out.len() as i32
                - tuned!("pairing.uncovered", 10) * self.layout.uncovered(state.left).len() as i32;
            let kinds = [hash_words(&laid_out.0), hash_words(&state.left_by_kind.0), cards];
            Judgement { cost, kinds: kinds.map(|kind| (kind >> 32) as u32) }
        })
    }

    fn charges(&self) -> Charges {
        Charges { crowding: [tuned!("pairing.shape", 20), 20, 200], unlikely: None, whim: 8 }
    }
}
