//! Sets of cards as the bits of a word: four to a rank, the two black suits and then the two red.
//!
//! The two cards of one rank and colour are *twins*. Building in alternate colours, twins have the same two
//! *parents*, on which they may lie, and the same two *children*.

use crate::cards::Card;
use crate::solver::search::Bits;

/// A card's bit.
pub(super) type Id = u8;
pub(super) type Cards = u64;

/// No card: what a column starts on and what covers its top.
pub(super) const NONE: Id = 63;
pub(super) const ACES: Cards = 0b1111;
const CLUBS: Cards = 0x0001_1111_1111_1111;
const FIRST_TWINS: Cards = CLUBS * 0b0101;
const BLACK: Cards = CLUBS * 0b0011;

pub(super) const fn id_of(card: Card) -> Id {
    (card.rank() - 1) * 4 + card.suit() as u8
}

pub(super) const fn card_of(card: Id) -> Card {
    Card::from_index((card % 4 * 13 + card / 4) as usize)
}

#[inline]
pub(super) const fn only(card: Id) -> Cards {
    1 << (card % 64)
}

#[inline]
pub(super) fn each(cards: Cards) -> impl Iterator<Item = Id> {
    Bits([cards]).iter().map(|card| card as Id)
}

#[inline]
pub(super) const fn suit_of(card: Id) -> Cards {
    CLUBS << (card % 4)
}

/// These cards and their twins.
#[inline]
pub(super) const fn with_twins(cards: Cards) -> Cards {
    ((cards | cards >> 1) & FIRST_TWINS) * 0b11
}

/// Those of the cards whose twins are among them too.
#[inline]
pub(super) const fn both_twins(cards: Cards) -> Cards {
    (cards & cards >> 1 & FIRST_TWINS) * 0b11
}

#[inline]
const fn in_other_colour(cards: Cards) -> Cards {
    (cards & BLACK) << 2 | cards >> 2 & BLACK
}

/// Each card turned into one of its parents, and twins into different ones.
#[inline]
pub(super) const fn one_parent_each(cards: Cards) -> Cards {
    in_other_colour(cards) << 4
}

#[inline]
pub(super) const fn parents(cards: Cards) -> Cards {
    one_parent_each(with_twins(cards))
}

#[inline]
pub(super) const fn children(cards: Cards) -> Cards {
    in_other_colour(with_twins(cards)) >> 4
}
