//! A folding game's packed position and its moves, shared by the complete search and the beam.

use std::iter::repeat_n;

use super::row::{Cards, PLANES, Row, code_of};
use crate::rules::folding::{Compulsion, Direction, Ending, Folding, MOST_JUMPS};
use crate::rules::{Move, Place, Position};
use crate::solver::search::Bits;

#[derive(Clone, Copy)]
pub(super) enum Step {
    Fold { from: u8, to: u8 },
    Deal,
}

#[derive(Clone, Copy)]
pub(super) struct State<const N: usize> {
    pub row: Row<N>,
    /// The cards not yet covered.
    pub cards: Cards,
    pub piles: u8,
    pub undealt: u8,
    /// The place of the last card dealt, once only that one may move.
    last: Option<u8>,
}

impl<const N: usize> State<N> {
    pub fn reaches(&self, goal: usize) -> bool {
        self.undealt == 0 && usize::from(self.piles) <= goal
    }

    /// The piles and the cards that will become piles.
    pub fn length(&self) -> usize {
        usize::from(self.piles + self.undealt)
    }
}

/// What does not change during a game.
pub(super) struct Course<const N: usize> {
    pub start: State<N>,
    /// The cards dealt before the search starts.
    dealt_early: usize,
    /// How many places to the left a pile may go, or if negative to the right.
    pub jumps: Vec<i8>,
    pub only_left: bool,
    forced: bool,
    last_card_ends: bool,
    has_twins: bool,
}

impl<const N: usize> Course<N> {
    pub fn new(position: &Position, rules: &Folding) -> Self {
        let &Folding { deal: _, moves, ending, goal: _, result: _, jumps: _, direction } = rules;
        let (forced, last_card_ends) = (moves == Compulsion::Forced, ending == Ending::LastCard);
        let piles = position.piles();
        let tops = || piles.tableau.iter().filter_map(|pile| pile.last()).map(|top| top.card);
        let in_play = || tops().chain(piles.stock.iter().rev().map(|laid| laid.card));
        let cards = in_play().fold(0_u64, |cards, card| cards | 1 << code_of(card));
        let has_twins = in_play().count() > cards.count_ones() as usize;
        let dealt_early = safe_to_deal_early(piles.stock.len(), forced, last_card_ends);
        let in_row = piles.tableau.len() + dealt_early;
        let start = State {
            row: Row::of(in_play()),
            cards: Cards(cards),
            piles: in_row as u8,
            undealt: (piles.stock.len() - dealt_early) as u8,
            // A last card that is covered never moves, like one beyond the row.
            last: position.last().map(|last| tops().position(|top| top == last).unwrap_or(in_row) as u8),
        };
        let jumps = rules.reach().map(|jump| jump as i8).collect();
        Self {
            start,
            dealt_early,
            jumps,
            only_left: direction == Direction::Left,
            forced,
            last_card_ends,
            has_twins,
        }
    }

    /// Offers the folds of the piles from `leftmost` on, from left to right, and then the deal.
    #[inline]
    pub fn steps(&self, state: &State<N>, leftmost: u8, mut offer: impl FnMut(Step)) {
        let piles = Bits::below(state.piles.into());
        let (mut by_jump, mut movable) = ([Bits::EMPTY; 2 * MOST_JUMPS], Bits::EMPTY);
        for (places, &jump) in by_jump.iter_mut().zip(&self.jumps) {
            *places = state.row.matches(jump, piles);
            movable |= *places;
        }
        let movable = state.last.map_or(movable, |last| movable & Bits::single(last.into()));
        for from in (movable & !Bits::below(leftmost.into())).iter() {
            for (places, &jump) in by_jump.iter().zip(&self.jumps) {
                if places.contains(from) {
                    offer(Step::Fold { from: from as u8, to: (from as u8).wrapping_add_signed(-jump) });
                }
            }
        }
        if state.undealt > 0 && (!self.forced || movable.is_empty()) {
            offer(Step::Deal);
        }
    }

    #[inline]
    pub fn after(&self, state: &State<N>, step: Step) -> State<N> {
        let &State { row, cards, piles, undealt, last } = state;
        match step {
            Step::Deal => {
                let last = (self.last_card_ends && undealt == 1).then_some(piles);
                State { row, cards, piles: piles + 1, undealt: undealt - 1, last }
            }
            Step::Fold { from, to } => {
                let (covered, landing) = (row.code_at(to.into()), to - u8::from(to > from));
                let row = row.folded(from.into(), landing.into());
                let twin_remains = self.has_twins && !row.places_of::<PLANES>(covered).is_empty();
                let cards = Cards(cards.0 ^ u64::from(!twin_remains) << covered);
                State { row, cards, piles: piles - 1, undealt, last: last.and(Some(landing)) }
            }
        }
    }

    /// The piles that a line leaves once every card is dealt.
    pub fn piles_after(&self, line: &[Step]) -> usize {
        self.start.length() - line.iter().filter(|step| matches!(step, Step::Fold { .. })).count()
    }

    /// Adds to a line the first move on offer, for as long as there is one.
    pub fn played_out(&self, mut line: Vec<Step>) -> Vec<Step> {
        let mut state = line.iter().fold(self.start, |state, &step| self.after(&state, step));
        loop {
            let mut first = None;
            self.steps(&state, 0, |step| first = first.or(Some(step)));
            let Some(step) = first else { return line };
            state = self.after(&state, step);
            line.push(step);
        }
    }

    pub fn expand(&self, line: &[Step]) -> Vec<Move> {
        let mut state = self.start;
        let plain = line.iter().map(|&step| {
            let before = state;
            state = self.after(&before, step);
            match step {
                Step::Deal => Move::Draw,
                Step::Fold { from, to } => {
                    let card = before.row.card_at(from.into());
                    Move::shift(card, Place::Tableau(from), Place::Tableau(to))
                }
            }
        });
        repeat_n(Move::Draw, self.dealt_early).chain(plain).collect()
    }
}

/// Sound when moves are optional: a fold depends only on the piles that it spans, and dealing adds at the right,
/// so dealing first spoils none. A last card that stops the other piles is the exception.
const fn safe_to_deal_early(stock: usize, forced: bool, last_card_ends: bool) -> usize {
    if forced { 0 } else { stock.saturating_sub(last_card_ends as usize) }
}
