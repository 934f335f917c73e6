//! Pairing from a pyramid or columns, with draws of one or no stock at all.
//!
//! The stock and the waste are one row, the talon, with a cursor between them. A move discards a pair, after
//! the fewest draws and redeals that bring it in reach.

use super::expand;
use super::layout::{Layout, Pair};
use super::open_talon::OpenTalon;
use crate::rules::pairing::{Pairing, StockTop};
use crate::rules::{Move, Position};
use crate::solver::search::{
    Answer, Bits, Budget, COST_BITS, CostTable, DepthFirst, Fidelity, Halt, Kernel, Moves,
};

const COSTS: usize = CostTable::<1>::MAX_COST + 1;
/// Where a wide key keeps the part of the time that is too large for a cost: above any pack's cards.
const ERA_SHIFT: u32 = 32;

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
    let pyramid = Pyramid::new(&layout, position, rules, budget);
    let finding = DepthFirst::new(pyramid, CostTable::new(budget), budget).run(budget)?;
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

struct Pyramid<'a, const N: usize> {
    layout: &'a Layout<N>,
    open_talon: OpenTalon<'a, N>,
    most_redeals: Option<u32>,
    talon_pairs: bool,
    state: State<N>,
}

impl<'a, const N: usize> Pyramid<'a, N> {
    fn new(layout: &'a Layout<N>, position: &Position, rules: &Pairing, budget: &Budget) -> Self {
        let left = layout.laid_out | layout.talon;
        let time = Time { redeals: 0, cursor: layout.first_in_stock as u8 };
        Self {
            layout,
            open_talon: OpenTalon::new(layout, budget),
            most_redeals: position.redeals_left(),
            talon_pairs: rules.stock_top == StockTop::Open,
            state: State { left, left_by_kind: left, time },
        }
    }

    fn waste_top(&self) -> Option<usize> {
        (self.state.left & self.layout.talon & Bits::below(self.state.time.cursor.into())).highest()
    }

    /// When a talon card is next on top of the waste, with the cursor where taking the card leaves it.
    fn time_to_reach(&self, card: usize, waste_top: Option<usize>) -> Option<Time> {
        let Some(most_redeals) = self.most_redeals else { return Some(self.state.time) };
        let redeals = self.state.time.redeals + u8::from(waste_top.is_some_and(|top| card < top));
        (u32::from(redeals) <= most_redeals).then_some(Time { redeals, cursor: card as u8 })
    }

    fn list_talon_pairs(&self, waste_top: Option<usize>, moves: &mut Moves<Step>) {
        let talon = self.state.left & self.layout.talon;
        for (one, other) in talon.iter().zip(talon.iter().skip(1)) {
            if self.layout.partners(one).contains(other) {
                let pair = Pair::of(one, other);
                moves.extend(self.time_to_reach(one, waste_top).map(|time| Step { time, pair }));
            }
        }
    }
}

impl<const N: usize> Kernel for Pyramid<'_, N> {
    type Move = Step;
    type Undo = State<N>;
    type Visited = CostTable<N>;
    const FIDELITY: Fidelity = Fidelity::Exact;

    fn is_won(&self) -> bool {
        self.layout.is_won(self.state.left)
    }

    /// The same cards at an earlier time are at least as good, since drawing is always allowed.
    fn first_visit(&mut self, visited: &mut CostTable<N>, budget: &mut Budget) -> Result<bool, Halt> {
        if !self.open_talon.allows(self.state.left_by_kind, budget)? {
            return Ok(false);
        }
        let drawn = self.waste_top().map_or(0, |top| top + 1 - self.layout.first_in_talon);
        let time = match self.most_redeals {
            Some(_) => usize::from(self.state.time.redeals) * (self.layout.talon_size() + 1) + drawn,
            None => 0,
        };
        let mut key = self.state.left.0;
        key[N - 1] |= ((time / COSTS) as u64) << ERA_SHIFT;
        visited.improve(key, time % COSTS, budget)
    }

    fn moves(&mut self, moves: &mut Moves<Step>) {
        let (State { left, time, .. }, waste_top) = (self.state, self.waste_top());
        let uncovered = self.layout.uncovered(left);
        if let Some(single) = self.layout.free_single(uncovered) {
            return moves.push(Step { time, pair: single });
        }
        for card in uncovered.iter() {
            moves.extend(self.layout.pairs_laid_out(card, uncovered, left).map(|pair| Step { time, pair }));
            for other in (self.layout.partners(card) & left & self.layout.talon).iter() {
                let pair = Pair::of(card, other);
                moves.extend(self.time_to_reach(other, waste_top).map(|time| Step { time, pair }));
            }
        }
        if self.talon_pairs {
            self.list_talon_pairs(waste_top, moves);
        }
        moves.sort_by_key(|step| step.time);
    }

    fn play(&mut self, Step { time, pair }: Step) -> State<N> {
        let State { left, left_by_kind, .. } = self.state;
        let left_by_kind = self.layout.discard_by_kind(left_by_kind, pair);
        std::mem::replace(&mut self.state, State { left: left ^ pair.cards(), left_by_kind, time })
    }

    fn unplay(&mut self, _: Step, before: State<N>) {
        self.state = before;
    }
}
