//! Pairing with draws of several cards, as in King Tut. A later turn of the stock may show what an earlier one
//! cannot, so each draw is a move of its own.

use super::expand::discard;
use super::layout::{Layout, Pair};
use super::open_talon::OpenTalon;
use crate::rules::pairing::{Pairing, StockTop};
use crate::rules::{Move, Position};
use crate::solver::search::{Answer, Bits, Budget, DepthFirst, Fidelity, Halt, Kernel, KeyTable, Moves};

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
    let packets = Packets { layout, open_talon: OpenTalon::new(layout, budget), rules, state };
    let finding = DepthFirst::new(packets, KeyTable::new(budget), budget).run(budget)?;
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
    open_talon: OpenTalon<'a, N>,
    rules: &'a Pairing,
    state: State<N>,
}

impl<const N: usize> Packets<'_, N> {
    fn waste_and_stock(&self) -> (Bits<N>, Bits<N>) {
        let (talon, drawn) = (self.state.left & self.layout.talon, Bits::below(self.state.cursor.into()));
        (talon & drawn, talon & !drawn)
    }
}

impl<const N: usize> Kernel for Packets<'_, N> {
    type Move = Step;
    type Undo = State<N>;
    type Visited = KeyTable<N>;
    const FIDELITY: Fidelity = Fidelity::Exact;

    fn is_won(&self) -> bool {
        self.layout.is_won(self.state.left)
    }

    fn first_visit(&mut self, visited: &mut KeyTable<N>, budget: &mut Budget) -> Result<bool, Halt> {
        let (mut key, (waste, _)) = (self.state.left.0, self.waste_and_stock());
        key[N - 1] |= (waste.len() as u64) << WASTE_SHIFT
            | u64::from(self.state.redeals_left.unwrap_or(0)) << REDEALS_SHIFT;
        Ok(self.open_talon.allows(self.state.left_by_kind, budget)? && visited.insert(key, budget)?)
    }

    fn moves(&mut self, moves: &mut Moves<Step>) {
        let (layout, left, (waste, stock)) = (self.layout, self.state.left, self.waste_and_stock());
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
        } else if !waste.is_empty() && self.state.redeals_left != Some(0) {
            moves.push(Step::Redeal);
        }
    }

    fn play(&mut self, step: Step) -> State<N> {
        let before = self.state;
        match step {
            Step::Discard(pair) => {
                self.state.left = before.left ^ pair.cards();
                self.state.left_by_kind = self.layout.discard_by_kind(before.left_by_kind, pair);
            }
            Step::Draw => {
                let last_drawn = self.waste_and_stock().1.iter().take(self.rules.draw).last();
                self.state.cursor = last_drawn.map_or(before.cursor, |card| card as u8 + 1);
            }
            Step::Redeal => {
                self.state.cursor = 0;
                self.state.redeals_left = before.redeals_left.map(|left| left - 1);
            }
        }
        before
    }

    fn unplay(&mut self, _: Step, before: State<N>) {
        self.state = before;
    }
}
