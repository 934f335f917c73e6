//! A packed position, the steps that change it, and their translation into plain moves.

use std::ops::Range;

use super::compiled_rules::{CompiledRules, MOST_FOUNDATIONS};
use crate::cards::Card;
use crate::rules::building::Reserve;
use crate::rules::{Laid, Move, Passes, Place, Position};

/// Marks a card that lies face down in a column.
pub(super) const DOWN: u8 = 64;

/// Every pile but the foundations, end to end in one array.
#[derive(Clone, Copy)]
pub(super) struct Board<const CARDS: usize, const PILES: usize> {
    pub cards: [u8; CARDS],
    ends: [u8; PILES],
    pub heights: [u8; MOST_FOUNDATIONS],
    /// How many cards of the talon are in the waste.
    pub waste: u8,
    /// Stays at 1 where there is no limit.
    pub redeals_left: u8,
}

/// A card's pile, and its index in [`Board::cards`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub pile: u8,
    pub at: u8,
}

/// A step from the talon includes the draws, and the redeal, that bring its card to the top of the waste.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    /// A card goes to a column or the cells. From a column it takes along all that lie on it.
    Shift(Source, u8),
    /// A card, or a whole suit, goes to this foundation.
    Found(Source, u8),
    WorryBack {
        foundation: u8,
        column: u8,
    },
    DealRound,
    /// One draw, or the redeal once the stock is out. Only the beam takes these one by one.
    Turn,
}

impl<const CARDS: usize, const PILES: usize> Board<CARDS, PILES> {
    pub fn of(rules: &CompiledRules, position: &Position) -> Self {
        let piles = position.piles();
        let mut board = Self {
            cards: [0; CARDS],
            ends: [0; PILES],
            heights: std::array::from_fn(|index| piles.foundations.get(index).map_or(0, Vec::len) as u8),
            waste: piles.waste.len() as u8,
            redeals_left: position.redeals_left().unwrap_or(1) as u8,
        };
        let code = |laid: &Laid| laid.card.index() as u8;
        for (pile, column) in piles.tableau.iter().enumerate() {
            column
                .iter()
                .for_each(|laid| board.push(rules, pile, code(laid) | if laid.up { 0 } else { DOWN }));
        }
        piles.cells.iter().flatten().for_each(|laid| board.push(rules, rules.cell_pile(), code(laid)));
        piles.reserve.iter().for_each(|laid| board.push(rules, rules.reserve_pile(), code(laid)));
        let talon = piles.waste.iter().chain(piles.stock.iter().rev());
        talon.for_each(|laid| board.push(rules, rules.talon_pile(), code(laid)));
        board
    }

    #[inline]
    pub fn span(&self, pile: usize) -> Range<usize> {
        pile.checked_sub(1).map_or(0, |before| self.ends[before].into())..self.ends[pile].into()
    }

    #[inline]
    pub fn pile(&self, pile: usize) -> &[u8] {
        &self.cards[self.span(pile)]
    }

    /// How many cards are not on the foundations.
    #[inline]
    pub fn left(&self, rules: &CompiledRules) -> usize {
        self.ends[rules.talon_pile()].into()
    }

    pub fn is_won(&self, rules: &CompiledRules) -> bool {
        self.left(rules) == 0
    }

    /// The card that a foundation takes next.
    #[inline]
    pub fn wanted(&self, rules: &CompiledRules, foundation: usize) -> u8 {
        rules.ladders[foundation][usize::from(self.heights[foundation])]
    }

    /// Where a complete suit on top of this column starts.
    pub fn whole_suit(&self, rules: &CompiledRules, column: usize) -> Option<usize> {
        let (span, ranks) = (self.span(column), usize::from(rules.pack.ranks));
        let ace = *self.cards[span.clone()].last().filter(|&&top| top < DOWN && top % 13 == 0)?;
        let at = (span.len() >= ranks).then(|| span.end - ranks)?;
        self.cards[at..span.end].iter().rev().zip(ace..).all(|(&card, wanted)| card == wanted).then_some(at)
    }

    /// Whether a talon card, counted from the bottom of the waste, can reach its top without a redeal.
    #[inline]
    pub fn comes_this_pass(&self, rules: &CompiledRules, index: usize, talon: usize) -> bool {
        let ahead = (index + 1).checked_sub(self.waste.into());
        ahead.is_some_and(|ahead| ahead.is_multiple_of(rules.stock.draw) || index + 1 == talon)
    }

    pub fn stock_is_out(&self, rules: &CompiledRules) -> bool {
        usize::from(self.waste) == self.span(rules.talon_pile()).len()
    }

    pub fn play(&mut self, rules: &CompiledRules, step: Step) {
        match step {
            Step::Shift(source, to) => {
                let count = self.lift(rules, source);
                self.transfer(source, count, to.into());
                self.settle(rules, [source.pile, to].map(usize::from));
            }
            Step::Found(source, foundation) => {
                let count = self.lift(rules, source);
                self.found(rules, source, count, foundation.into());
                self.settle(rules, [source.pile.into()]);
            }
            Step::WorryBack { foundation, column } => {
                self.heights[usize::from(foundation)] -= 1;
                self.push(rules, column.into(), self.wanted(rules, foundation.into()));
            }
            Step::Turn if self.stock_is_out(rules) => {
                (self.waste, self.redeals_left) = (0, self.redeals_left - 1)
            }
            Step::Turn => {
                self.waste = (usize::from(self.waste) + rules.stock.draw)
                    .min(self.span(rules.talon_pile()).len()) as u8
            }
            Step::DealRound => {
                let pile = rules.talon_pile();
                for column in 0..rules.columns.min(self.span(pile).len()) {
                    self.transfer(Source { pile: pile as u8, at: self.span(pile).start as u8 }, 1, column);
                }
                self.settle(rules, 0..rules.columns);
            }
        }
    }

    /// Makes the draws that a talon card needs, and says how many cards leave with the source.
    #[inline]
    fn lift(&mut self, rules: &CompiledRules, source: Source) -> usize {
        let (pile, at) = (usize::from(source.pile), usize::from(source.at));
        let span = self.span(pile);
        if pile == rules.talon_pile() {
            let index = at - span.start;
            if rules.stock.passes != Passes::Unlimited && !self.comes_this_pass(rules, index, span.len()) {
                self.redeals_left -= 1;
            }
            self.waste = index as u8;
        }
        if pile < rules.columns { span.end - at } else { 1 }
    }

    #[inline]
    fn transfer(&mut self, source: Source, count: usize, to: usize) {
        let (from, at, end) = (usize::from(source.pile), usize::from(source.at), self.span(to).end);
        if from < to {
            self.cards[at..end].rotate_left(count);
            self.ends[from..to].iter_mut().for_each(|end| *end -= count as u8);
        } else {
            self.cards[end..at + count].rotate_right(count);
            self.ends[to..from].iter_mut().for_each(|end| *end += count as u8);
        }
    }

    fn found(&mut self, rules: &CompiledRules, source: Source, count: usize, foundation: usize) {
        let (at, left) = (usize::from(source.at), self.left(rules));
        self.cards.copy_within(at + count..left, at);
        self.ends[source.pile.into()..rules.piles()].iter_mut().for_each(|end| *end -= count as u8);
        self.heights[foundation] += count as u8;
    }

    fn push(&mut self, rules: &CompiledRules, pile: usize, card: u8) {
        let (at, left) = (self.span(pile).end, self.left(rules));
        self.cards.copy_within(at..left, at + 1);
        self.cards[at] = card;
        self.ends[pile..rules.piles()].iter_mut().for_each(|end| *end += 1);
    }

    pub fn first_empty_foundation(&self) -> usize {
        self.heights.iter().take_while(|&&height| height > 0).count()
    }

    /// Turns cards up, removes complete suits and fills spaces, from left to right as the rules do.
    #[inline]
    fn settle(&mut self, rules: &CompiledRules, changed: impl IntoIterator<Item = usize>) {
        let fills = rules.reserve == Reserve::Filling;
        for column in changed.into_iter().filter(|&pile| pile < rules.columns) {
            loop {
                let span = self.span(column);
                self.cards[span].last_mut().into_iter().for_each(|top| *top &= !DOWN);
                let Some(at) = rules.discards_at_once.then(|| self.whole_suit(rules, column)).flatten()
                else {
                    break;
                };
                let source = Source { pile: column as u8, at: at as u8 };
                self.found(rules, source, rules.pack.ranks.into(), self.first_empty_foundation());
            }
        }
        for column in 0..if fills { rules.columns } else { 0 } {
            let pile = rules.reserve_pile();
            if let Some(top) = self.span(pile).next_back().filter(|_| self.span(column).is_empty()) {
                self.transfer(Source { pile: pile as u8, at: top as u8 }, 1, column);
            }
        }
    }

    /// The plain moves of a line of steps from this board, which is `position` packed.
    pub fn expand(mut self, rules: &CompiledRules, position: &Position, line: &[Step]) -> Vec<Move> {
        let mut written = Written { position: position.clone(), moves: Vec::new() };
        for &step in line {
            if self.write(rules, step, &mut written).is_none() {
                break;
            }
            self.play(rules, step);
        }
        written.moves
    }

    fn write(&self, rules: &CompiledRules, step: Step, written: &mut Written) -> Option<()> {
        let (source, to) = match step {
            Step::Turn if self.stock_is_out(rules) => return written.play(Move::Redeal),
            Step::DealRound | Step::Turn => return written.play(Move::Draw),
            Step::WorryBack { foundation, column } => {
                return written.play(written.position.carry(
                    Place::Foundation(foundation),
                    1,
                    Place::Tableau(column),
                ));
            }
            Step::Found(source, foundation) => (source, Place::Foundation(foundation)),
            Step::Shift(source, to) if usize::from(to) == rules.cell_pile() => {
                (source, written.cell_with(None)?)
            }
            Step::Shift(source, to) => (source, Place::Tableau(to)),
        };
        let (pile, at) = (usize::from(source.pile), usize::from(source.at));
        let card = Card::from_index(self.cards[at].into());
        let (from, count) = match pile {
            _ if pile < rules.columns => (Place::Tableau(source.pile), self.span(pile).end - at),
            _ if pile == rules.cell_pile() => (written.cell_with(Some(card))?, 1),
            _ if pile == rules.reserve_pile() => (Place::Reserve, self.span(pile).end - at),
            _ => {
                written.draw_until(at - self.span(pile).start + 1)?;
                (Place::Waste, 1)
            }
        };
        written.play(written.position.carry(from, count, to))
    }
}

/// Plain moves, and the position that they lead to.
struct Written {
    position: Position,
    moves: Vec<Move>,
}

impl Written {
    fn play(&mut self, plain: Move) -> Option<()> {
        self.moves.push(plain);
        self.position.play(plain).ok()
    }

    fn cell_with(&self, card: Option<Card>) -> Option<Place> {
        let cells = &self.position.piles().cells;
        cells
            .iter()
            .position(|cell| cell.first().map(|laid| laid.card) == card)
            .map(|index| Place::Cell(index as u8))
    }

    /// Draws until the waste holds so many cards.
    fn draw_until(&mut self, cards: usize) -> Option<()> {
        self.moves.extend(self.position.draw_until(|waste| waste.len() == cards)?);
        Some(())
    }
}
