//! Sets of cards from two packs. A suit's cards are neighbouring bits, so a run is a span and a carry finds a gap.

use crate::cards::{ACE, Card, Suit};

/// A card as the number of its bit: 16 for each suit, from the Ace up.
pub(super) type Id = u8;

pub(super) const ACES: u64 = 0x0001_0001_0001_0001;

pub(super) const fn id_of(card: Card) -> Id {
    card.suit() as u8 * 16 + card.rank() - ACE
}

pub(super) const fn card_of(card: Id) -> Card {
    Card::new(rank(card) + ACE, Suit::ALL[card as usize / 16])
}

/// Ranks count from 0 here.
pub(super) const fn rank(card: Id) -> u8 {
    card % 16
}

pub(super) const fn only(card: Id) -> u64 {
    1 << (card % 64)
}

/// So many cards of a suit, from this one up.
pub(super) const fn span(lowest: Id, count: u8) -> u64 {
    ((1 << count) - 1) << (lowest % 64)
}

/// The cards of the same suit and a lower rank.
pub(super) const fn forerunners(card: Id) -> u64 {
    only(card) - only(card - rank(card))
}

#[derive(Clone, Copy, Default)]
pub(super) struct Copies {
    /// The cards that are there at least once.
    pub once: u64,
    pub twice: u64,
}

impl Copies {
    pub(super) const fn add(&mut self, cards: u64) {
        self.twice |= self.once & cards;
        self.once |= cards;
    }

    pub(super) const fn remove(&mut self, card: u64) {
        self.once ^= card & !self.twice;
        self.twice &= !card;
    }

    pub(super) const fn with(mut self, others: Self) -> Self {
        self.add(others.once);
        Self { once: self.once, twice: self.twice | others.twice }
    }

    pub(super) const fn has(self, card: Id) -> bool {
        self.once & only(card) != 0
    }

    pub(super) const fn count(self) -> i32 {
        (self.once.count_ones() + self.twice.count_ones()) as i32
    }

    /// Those that could go to the foundations if there were no others.
    pub(super) const fn founded(self) -> Self {
        Self { once: self.once & !(self.once + ACES), twice: self.twice & !(self.twice + ACES) }
    }

    /// Those that could not.
    pub(super) const fn stranded(self) -> Self {
        Self { once: self.once & (self.once + ACES), twice: self.twice & (self.twice + ACES) }
    }

    /// The highest card of each run, when they are built into as few runs as can be.
    pub(super) const fn run_heads(self) -> Self {
        Self { once: self.once & !(self.once >> 1), twice: self.twice & !(self.twice >> 1) }
    }
}
