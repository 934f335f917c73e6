//! Pairing with draws of several cards, as in King Tut. A later turn of the stock may show what an earlier one
//! cannot, so each draw is a move of its own.

use super::expand::discard;
use super::layout::{Layout, Pair};
use super::open_talon::OpenTalon;
use crate::rules::pairing::{Pairing, StockTop};
use crate::rules::{Move, Position};
use crate::solver::search::{
    Answer, Bits, Budget, DepthFirst, Fidelity, Halt, KeyTable, Keyed, Moves, Puzzle,
};

/// A key is the cards left, with the size of the waste and the redeals left above them in its last word.
const WASTE_SHIFT: u32 = 48;
const REDEALS_SHIFT: u32 = 56;

pub(super) fn solve(position: &Position, rules: &Pairing, budget: &mut Budget) -> Answer<Vec<Move>> {
    if position.piles().cards().count() <= (u64::BITS + WASTE_SHIFT) as usize {
        search::<2>(position, rules, budget)
    } else {
        search::<4>(position, rules, budget)
    }
}

pub(super) fn search<const N: usize>(
    position: &Position,
    rules: &Pairing,
    budget: &mut Budget,
) -> Answer<Vec<Move>> {
    let layout = &Layout::<N>::new(position, rules);
    let left = layout.laid_out | layout.talon;
    let redeals_left = position.redeals_left().map(|left| left as u8);
    let state = State { left, left_by_kind: left, cursor: layout.first_in_stock as u8, redeals_left };
    let visited = (KeyTable::new(budget), OpenTalon::new(layout, budget));
    let finding = DepthFirst::new(Packets { layout, rules }, state, visited, budget).run(budget)?;
    let mut reached = position.clone();
    let mut plain = |step| {
        let played = match step {
            Step::Discard(pair) => discard(&reached, layout.tags(pair))?,
            Step::Draw => Move::Draw,
            Step::Redeal => Move::Redeal,
        };
        reached.play(played).ok().map(|()| played)
    };
    Ok(finding.map(|line| line.into_iter().map_while(&mut plain).collect()))
}

#[derive(Clone, Copy)]
enum Step {
    Discard(Pair),
    Draw,
    Redeal,
}

#[derive(Clone, Copy)]
struct State<const N: usize> {
    left: Bits<N>,
    /// As `left`, had the first talon card of its kind been taken every time.
    left_by_kind: Bits<N>,
    /// The talon's cards numbered below this are in the waste.
    cursor: u8,
    redeals_left: Option<u8>,
}

struct Packets<'a, const N: usize> {
    layout: &'a Layout<N>,
    rules: &'a Pairing,
}

impl<const N: usize> Packets<'_, N> {
    fn waste_and_stock(&self, state: &State<N>) -> (Bits<N>, Bits<N>) {
        let (talon, drawn) = (state.left & self.layout.talon, Bits::below(state.cursor.into()));
        (talon & drawn, talon & !drawn)
    }
}

impl<const N: usize> Puzzle for Packets<'_, N> {
    type State = State<N>;
    type Move = Step;

    fn is_won(&self, state: &Self::State) -> bool {
        self.layout.is_won(state.left)
    }

    fn moves(&self, state: &Self::State, moves: &mut Moves<Step>) {
        let (layout, left, (waste, stock)) = (self.layout, state.left, self.waste_and_stock(state));
        let uncovered = layout.uncovered(left);
        if let Some(single) = layout.free_single(uncovered) {
            return moves.push(Step::Discard(single));
        }
        for card in uncovered.iter() {
            moves.extend(layout.pairs_laid_out(card, uncovered, left).map(Step::Discard));
        }
        let mut available = uncovered;
        for top in waste
            .highest()
            .into_iter()
            .chain(stock.lowest().filter(|_| self.rules.stock_top == StockTop::Open))
        {
            let partners = (layout.partners(top) & available) | (layout.singles & Bits::single(top));
            moves.extend(partners.iter().map(|other| Step::Discard(Pair::of(top, other))));
            available |= Bits::single(top);
        }
        if !stock.is_empty() {
            moves.push(Step::Draw);
        } else if !waste.is_empty() && state.redeals_left != Some(0) {
            moves.push(Step::Redeal);
        }
    }

    #[inline]
    fn play(&self, state: &mut Self::State, step: Step) {
        match step {
            Step::Discard(pair) => {
                state.left = state.left ^ pair.cards();
                state.left_by_kind = self.layout.discard_by_kind(state.left_by_kind, pair);
            }
            Step::Draw => {
                let last_drawn = self.waste_and_stock(state).1.iter().take(self.rules.draw).last();
                state.cursor = last_drawn.map_or(state.cursor, |card| card as u8 + 1);
            }
            Step::Redeal => (state.cursor, state.redeals_left) = (0, state.redeals_left.map(|left| left - 1)),
        }
    }
}

impl<'a, const N: usize> Keyed for Packets<'a, N> {
    type Visited = (KeyTable<N>, OpenTalon<'a, N>);
    const FIDELITY: Fidelity = Fidelity::Exact;

    fn first_visit(
        &self,
        state: &mut Self::State,
        (visited, open_talon): &mut Self::Visited,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let (mut key, (waste, _)) = (state.left.0, self.waste_and_stock(state));
        key[N - 1] |=
            (waste.len() as u64) << WASTE_SHIFT | u64::from(state.redeals_left.unwrap_or(0)) << REDEALS_SHIFT;
        Ok(open_talon.allows(state.left_by_kind, budget)? && visited.insert(key, budget)?)
    }
}
