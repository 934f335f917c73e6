//! What a Klondike player knows once they have been through the stock, in a few masks.
//!
//! A run can hop between the two cards of a rank and colour, so which it lies on is not kept. The idea is
//! lonelybot's.

use crate::cards::sets::{
    ACES, Cards, FIRST_TWINS, KINGS, PACK, both_twins, children, members, one_parent_each, with_twins,
};

pub(super) const COLUMNS: usize = 7;
pub(super) const MOST_IN_TALON: usize = 24;

/// In place of a column's head: it has none, or the card has been uncovered but not yet seen.
pub(super) const NO_HEAD: u8 = 62;
pub(super) const TURNING: u8 = 63;

/// The cards that foundations holding these take next.
pub(super) const fn next_after(home: Cards) -> Cards {
    (home << 4 | ACES) & !home & PACK
}

/// What stays the same through a game.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// The waste from its bottom up, then the stock from its next card down.
    pub talon: [u8; MOST_IN_TALON],
    pub draw: u8,
    pub worry_back: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Board {
    pub home: Cards,
    /// The face-up cards that lie on a parent, and the Kings at the bottom of a column.
    pub built: Cards,
    /// The other face-up cards, each the deepest of its column.
    pub heads: Cards,
    pub unseen: Cards,
    /// A bit for each place of [`Setting::talon`] that still holds its card.
    pub talon: u32,
    /// How many cards of the talon are in the waste.
    pub waste: u8,
    pub spaces: u8,
    pub head: [u8; COLUMNS],
    pub down: [u8; COLUMNS],
}

/// A card going to its foundation or to the columns, from wherever it is.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub card: u8,
    pub goes_home: bool,
    /// The card's place in [`Setting::talon`], if it is there.
    pub place: Option<u8>,
}

impl Board {
    /// Both cards of each rank and colour of which one is uncovered.
    pub fn open(&self) -> Cards {
        let per_pair = |cards: Cards| (cards & FIRST_TWINS) + (cards >> 1 & FIRST_TWINS);
        let covered = one_parent_each(per_pair(self.built & !KINGS));
        with_twins(per_pair(self.built | self.heads) - covered)
    }

    /// The cards that the columns take.
    pub fn placeable(&self) -> Cards {
        children(self.open()) | if self.spaces > 0 { KINGS } else { 0 }
    }

    /// The cards whose children, and theirs, are all home or can go there at once.
    fn safe(&self) -> Cards {
        let ready = both_twins(self.home | next_after(self.home));
        (one_parent_each(ready) | ACES) & (ready << 8 | 0xff)
    }

    /// Whether drawing can bring the talon's card number `count`, from 1, to the top of the waste.
    pub fn comes_up(&self, setting: &Setting, count: u8, size: u8) -> bool {
        let in_step = |cards: u8| setting.draw == 1 || cards.is_multiple_of(3);
        in_step(count) || count == size || count.checked_sub(self.waste).is_some_and(in_step)
    }

    /// Offers each step, those that go home first. A safe one is offered alone.
    pub fn steps(&self, setting: &Setting, offer: &mut impl FnMut(Step)) {
        let (next, placeable, safe) = (next_after(self.home), self.placeable(), self.safe());
        let ready = (self.built | self.heads) & self.open() & next;
        if let Some(card) = members(ready & safe).next() {
            return offer(Step { card, goes_home: true, place: None });
        }
        members(ready).for_each(|card| offer(Step { card, goes_home: true, place: None }));
        let size = self.talon.count_ones() as u8;
        for (goes_home, wanted) in [(true, next), (false, placeable)] {
            for (place, count) in members(self.talon.into()).zip(1..) {
                let card = setting.talon[usize::from(place)];
                if wanted >> card & 1 == 1 && self.comes_up(setting, count, size) {
                    offer(Step { card, goes_home, place: Some(place) });
                }
            }
        }
        let returnable = if setting.worry_back { self.home & !(self.home >> 4) & !safe } else { 0 };
        members((self.heads | returnable) & placeable)
            .for_each(|card| offer(Step { card, goes_home: false, place: None }));
    }

    pub fn after(mut self, Step { card, goes_home, place }: Step) -> Self {
        let bit: Cards = 1 << card;
        if let Some(place) = place {
            self.talon ^= 1 << place;
            self.waste = (self.talon & ((1 << place) - 1)).count_ones() as u8;
        } else if let Some(column) = self.head.iter().position(|&head| head == card) {
            self.heads ^= bit;
            self.head[column] = if self.down[column] == 0 { NO_HEAD } else { TURNING };
            self.spaces += u8::from(self.down[column] == 0);
            self.down[column] = self.down[column].saturating_sub(1);
        } else {
            self.spaces += u8::from(self.built & KINGS & bit != 0);
        }
        if goes_home {
            (self.home, self.built) = (self.home | bit, self.built & !bit);
        } else {
            (self.home, self.built) = (self.home & !bit, self.built | bit);
            self.spaces -= u8::from(bit & KINGS != 0);
        }
        self
    }

    /// The column whose card is about to be seen.
    pub fn turning(&self) -> Option<usize> {
        self.head.iter().position(|&head| head == TURNING)
    }

    /// The board once the card being turned in this column proves to be that one.
    pub fn showing(mut self, column: usize, card: u8) -> Self {
        let bit: Cards = 1 << card;
        self.unseen ^= bit;
        if bit & KINGS != 0 && self.down[column] == 0 {
            (self.built, self.head[column]) = (self.built | bit, NO_HEAD);
        } else {
            (self.heads, self.head[column]) = (self.heads | bit, card);
        }
        self
    }

    /// Nearly always different for boards that play differently, among those between two turned cards.
    pub fn hash(&self, setting: &Setting) -> u64 {
        let is_as_new = setting.draw == 1
            || self.waste.is_multiple_of(3)
            || u32::from(self.waste) == self.talon.count_ones();
        let waste = if is_as_new { 0 } else { u64::from(self.waste) };
        let mixed =
            (self.home | waste << 52).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ self.built;
        mixed.wrapping_mul(0xd6e8_feb8_6659_fd93) | 1
    }
}
