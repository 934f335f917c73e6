//! Sets of cards as bits, laid out so that one shift goes from a card to its parents.
//!
//! A *class* is a rank and a colour. Alternate building splits the classes into two *ladders*: black Ace,
//! red 2, black 3 and so on, and its mirror. Each ladder has 16 bits of a [`Classes`], by rank. A [`Cards`]
//! is two of those, one for each suit of a colour.

use std::array;

pub(super) use crate::cards::sets::{each, lowest};
use crate::cards::{Card, Suit};

pub(super) type Cards = u64;
pub(super) type Classes = u32;

pub(super) const ACE_CLASSES: Classes = 0x0001_0001;
pub(super) const ACES: Cards = cards_of(ACE_CLASSES);
const FIRST_LADDER: Cards = 0x0000_ffff_0000_ffff;
const ODD_RANKS: Cards = 0x5555_5555_5555_5555;
const CLUBS: Cards = 0x2aaa_5555;
const HEARTS: Cards = 0x5555_2aaa;
const SUITS: [Cards; 4] = [CLUBS, CLUBS << 32, HEARTS, HEARTS << 32];

pub(super) const fn bit_of(card: Card) -> Cards {
    SUITS[card.suit() as usize] & of_rank(card.rank() as u32 - 1)
}

pub(super) const fn card_at(bit: Cards) -> Card {
    Card::new(rank_index(bit) as u8 + 1, Suit::ALL[suit_index(bit)])
}

/// The cards of a rank, counted from 0.
pub(super) const fn of_rank(rank: u32) -> Cards {
    ACES << rank
}

pub(super) const fn index_of(card: Cards) -> usize {
    (card.trailing_zeros() % Cards::BITS) as usize
}

/// A card's rank, from 0.
pub(super) const fn rank_index(card: Cards) -> u32 {
    card.trailing_zeros() % 16
}

pub(super) const fn suit_of(card: Cards) -> Cards {
    SUITS[suit_index(card)]
}

const fn suit_index(card: Cards) -> usize {
    let index = index_of(card);
    index / 32 + 2 * (((index / 16) ^ index) % 2)
}

pub(super) const fn cards_of(classes: Classes) -> Cards {
    classes as Cards * (1 << 32 | 1)
}

/// The classes with a card in the set.
pub(super) const fn classes_of(cards: Cards) -> Classes {
    (cards | cards >> 32) as Classes
}

/// The classes with both their cards in the set.
pub(super) const fn whole_classes(cards: Cards) -> Classes {
    (cards & cards >> 32) as Classes
}

/// The set with at most one card of a class.
pub(super) const fn one_of_each_class(cards: Cards) -> Cards {
    cards & !(cards << 32)
}

const fn swap_ladders(cards: Cards) -> Cards {
    (cards & FIRST_LADDER) << 16 | (cards >> 16) & FIRST_LADDER
}

pub(super) const fn next_in_suit(cards: Cards) -> Cards {
    swap_ladders(cards) << 1
}

/// The Aces of the suits of these Kings, in a pack of so many ranks.
pub(super) const fn aces_after(kings: Cards, ranks: u32) -> Cards {
    (if ranks % 2 == 1 { kings } else { swap_ladders(kings) }) >> (ranks - 1) & ACES
}

/// A card with the higher ones of its suit.
pub(super) const fn suit_from(card: Cards) -> Cards {
    suit_of(card) & !(of_rank(rank_index(card)) - ACES)
}

/// How many cards of each suit a set holds, at four bits a suit, if they run from the Ace up.
pub(super) fn heights(cards: Cards) -> u64 {
    let suit_lanes = cards & ODD_RANKS | swap_ladders(cards) & !ODD_RANKS;
    (0..4).fold(0, |heights, lane| heights << 4 | u64::from((suit_lanes >> (16 * lane)).trailing_ones()))
}

/// Cards from `PACKS` packs: one set for each copy.
///
/// Unless said otherwise copies are not told apart, and the second set is filled only after the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Copies<const PACKS: usize>(pub [Cards; PACKS]);

impl<const PACKS: usize> Copies<PACKS> {
    pub const NONE: Self = Self([0; PACKS]);

    /// The cards with a copy here.
    pub fn any(self) -> Cards {
        self.0.iter().fold(0, |any, cards| any | cards)
    }

    pub fn count(self, cards: Cards) -> u32 {
        self.0.iter().map(|copy| (copy & cards).count_ones()).sum()
    }

    /// With one more copy of each of these cards.
    pub fn with(self, cards: Cards) -> Self {
        Self(array::from_fn(|copy| self.0[copy] | if copy == 0 { cards } else { cards & self.0[copy - 1] }))
    }

    /// With one copy fewer of each of these cards.
    pub fn without(self, cards: Cards) -> Self {
        Self(array::from_fn(|copy| self.0[copy] & (!cards | self.0.get(copy + 1).unwrap_or(&0))))
    }

    /// The copies that `other` lacks. They keep their sets, so the result is only for counting.
    pub fn beyond(self, other: Self) -> Self {
        Self(array::from_fn(|copy| self.0[copy] & !other.0[copy]))
    }

    #[inline(always)]
    pub fn tally(self) -> ClassCounts {
        let mut more_than = [0; 4];
        for classes in self.0.iter().flat_map(|&cards| [cards as Classes, (cards >> 32) as Classes]) {
            more_than =
                array::from_fn(|n| more_than[n] | if n == 0 { classes } else { classes & more_than[n - 1] });
        }
        ClassCounts(more_than)
    }
}

/// A number from 0 to 4 for every class: entry `n` holds the classes that have more than `n`.
///
/// With one pack the last two entries are constant zeros, and inlining removes the work on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClassCounts([Classes; 4]);

impl ClassCounts {
    /// The classes that have any.
    pub const fn any(self) -> Classes {
        self.0[0]
    }

    #[inline(always)]
    pub fn total(self) -> u32 {
        let pair = |n: usize| u64::from(self.0[n]) << 32 | u64::from(self.0[n + 1]);
        pair(0).count_ones() + pair(2).count_ones()
    }

    /// Each class's number, handed to its parents' class.
    #[inline(always)]
    pub fn at_parents(self) -> Self {
        Self(self.0.map(|classes| classes << 1))
    }

    /// Subtracts class by class, stopping at 0.
    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self(array::from_fn(|n| (n..4).fold(0, |classes, more| classes | self.0[more] & !other.0[more - n])))
    }
}
