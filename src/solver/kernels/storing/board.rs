//! A position of a storing game, and its moves.
//!
//! Drawing is no move here. An emptied pile takes the waste card or else the stock's top, which is the same
//! card, so it never matters whether the next card has been turned.

use crate::cards::Card;
use crate::rules::storing::{builds_down, wanted};
use crate::rules::{Move, Place, Position};
use crate::solver::search::Moves;

pub(super) const MOST_CARDS: usize = 208;
const MOST_FOUNDATIONS: usize = 16;
pub(super) const FACES: usize = 64;

/// A card's number: those in the piles come first, then the waste and stock in the order that they come.
pub(super) type Id = u8;
/// What the bottom card of a pile lies on.
pub(super) const TABLE: Id = u8::MAX;
/// What a card lies on when it is in the stock or on a foundation.
const AWAY: Id = u8::MAX - 1;

/// Sixteen times the suit, plus the rank. A complete foundation wants a face that no card has.
pub(super) type Face = u8;

const fn face_of(card: Card) -> Face {
    card.suit() as u8 * 16 + card.rank()
}

/// What a foundation wants once it has this face.
pub(super) const fn face_after(face: Face, foundation: usize) -> Face {
    if builds_down(foundation) { face - 1 } else { face + 1 }
}

/// What stays the same throughout a search.
pub(super) struct Layout {
    faces: [Face; 256],
    pub(super) cards: usize,
    pub(super) foundations: usize,
}

#[derive(Clone)]
pub(super) struct Board {
    pub(super) under: [Id; MOST_CARDS],
    tops: [Id; MOST_CARDS],
    piles: u8,
    pub(super) wants: [Face; MOST_FOUNDATIONS],
    /// The next card to come from the stock.
    pub(super) next: Id,
    /// How many cards are not yet on a foundation.
    pub(super) left: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    /// A pile's top card goes to a foundation.
    Found { pile: u8, foundation: u8 },
    /// The stock's next card goes to a foundation.
    FoundNext { foundation: u8 },
    /// The stock's next card goes on a pile.
    Store { pile: u8 },
}

impl Layout {
    pub(super) fn of(position: &Position) -> (Self, Board) {
        let (piles, pack) = (position.piles(), &position.game().rules().pack);
        let mut layout = Self { faces: [0; 256], cards: 0, foundations: piles.foundations.len() };
        let mut board = Board {
            under: [AWAY; MOST_CARDS],
            tops: [TABLE; MOST_CARDS],
            piles: piles.tableau.len() as u8,
            wants: [0; MOST_FOUNDATIONS],
            next: 0,
            left: (pack.size() - piles.founded()) as u8,
        };
        for (pile, cards) in piles.tableau.iter().enumerate() {
            for laid in cards {
                layout.add(laid.card);
                board.store_next(pile);
            }
        }
        piles.waste.iter().chain(piles.stock.iter().rev()).for_each(|laid| layout.add(laid.card));
        for (foundation, cards) in piles.foundations.iter().enumerate() {
            board.wants[foundation] = wanted(pack, foundation, cards.len()).map_or(0, face_of);
        }
        (layout, board)
    }

    fn add(&mut self, card: Card) {
        self.faces[self.cards] = face_of(card);
        self.cards += 1;
    }

    #[inline]
    pub(super) fn face(&self, card: Id) -> Face {
        self.faces[usize::from(card)] % FACES as u8
    }

    fn card(&self, card: Id) -> Card {
        let face = usize::from(self.face(card));
        Card::from_index(face / 16 * 13 + face % 16 - 1)
    }
}

impl Board {
    /// Each pile that holds a card, with its top.
    pub(super) fn tops(&self) -> impl Iterator<Item = (u8, Id)> {
        (0..self.piles).zip(self.tops).filter(|&(_, top)| top != TABLE)
    }

    pub(super) fn stock(&self, layout: &Layout) -> std::ops::Range<Id> {
        self.next..layout.cards as Id
    }

    /// The same position with each card of the stock in a pile of its own.
    pub(super) fn with_stock_spread(&self, layout: &Layout) -> Self {
        let mut spread = self.clone();
        for _ in self.stock(layout) {
            spread.store_next(spread.piles.into());
            spread.piles += 1;
        }
        spread
    }

    /// Lists the moves, those to a foundation first; or only a safe one, if there is any.
    pub(super) fn moves(&self, layout: &Layout, moves: &mut Moves<Step>) {
        for (pile, top) in self.tops() {
            for foundation in self.takers(layout, top) {
                let step = Step::Found { pile, foundation };
                if self.is_safe_to_found(layout, top) {
                    moves.clear();
                    return moves.push(step);
                }
                moves.push(step);
            }
        }
        if let Some(next) = self.stock(layout).next() {
            moves.extend(self.takers(layout, next).map(|foundation| Step::FoundNext { foundation }));
            moves.extend((0..self.piles).map(|pile| Step::Store { pile }));
        }
    }

    fn takers(&self, layout: &Layout, card: Id) -> impl Iterator<Item = u8> {
        let face = layout.face(card);
        (0..layout.foundations as u8).filter(move |&foundation| self.wants[usize::from(foundation)] == face)
    }

    /// Whether a pile's top card, which fits a foundation, may go there without looking at other moves.
    ///
    /// The last copy of a card can only go to this foundation, which can take nothing else until it does. So
    /// a winning line still wins with that move brought forward. It fails while another copy could go in its
    /// place, and where the pile would be emptied, since that decides which card fills it.
    fn is_safe_to_found(&self, layout: &Layout, card: Id) -> bool {
        let is_in_play = |other: Id| other >= self.next || self.under[usize::from(other)] != AWAY;
        let is_copy = |other: Id| other != card && layout.face(other) == layout.face(card);
        let would_be_refilled = self.under[usize::from(card)] == TABLE && !self.stock(layout).is_empty();
        !would_be_refilled && !(0..layout.cards as Id).any(|other| is_copy(other) && is_in_play(other))
    }

    pub(super) fn play(&mut self, layout: &Layout, step: Step) {
        match step {
            Step::Found { pile, foundation } => {
                let top = &mut self.tops[usize::from(pile)];
                *top = std::mem::replace(&mut self.under[usize::from(*top)], AWAY);
                if *top == TABLE && !self.stock(layout).is_empty() {
                    self.store_next(pile.into());
                }
                self.advance(foundation.into());
            }
            Step::FoundNext { foundation } => {
                self.next += 1;
                self.advance(foundation.into());
            }
            Step::Store { pile } => self.store_next(pile.into()),
        }
    }

    fn store_next(&mut self, pile: usize) {
        self.under[usize::from(self.next)] = std::mem::replace(&mut self.tops[pile], self.next);
        self.next += 1;
    }

    fn advance(&mut self, foundation: usize) {
        self.wants[foundation] = face_after(self.wants[foundation], foundation);
        self.left -= 1;
    }

    /// Writes steps from `position`, which this board stands for, as plain moves.
    pub(super) fn spell(mut self, layout: &Layout, position: &Position, steps: &[Step]) -> Vec<Move> {
        let mut line = Vec::with_capacity(2 * steps.len());
        let turned_already = (!position.piles().waste.is_empty()).then_some(self.next);
        for &step in steps {
            let (card, from, to) = match step {
                Step::Found { pile, foundation } => {
                    (self.tops[usize::from(pile)], Place::Tableau(pile), Place::Foundation(foundation))
                }
                Step::FoundNext { foundation } => (self.next, Place::Waste, Place::Foundation(foundation)),
                Step::Store { pile } => (self.next, Place::Waste, Place::Tableau(pile)),
            };
            line.extend((from == Place::Waste && turned_already != Some(card)).then_some(Move::Draw));
            line.push(Move::shift(layout.card(card), from, to));
            self.play(layout, step);
        }
        line
    }
}
