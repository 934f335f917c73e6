//! What a Klondike player knows, in a few masks.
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
pub(in crate::coach::adviser::families) struct Setting {
    pub draw: u8,
    pub is_endless: bool,
    pub worry_back: bool,
}

impl Setting {
    const fn is_in_step(&self, cards: u8) -> bool {
        self.draw == 1 || cards.is_multiple_of(3)
    }
}

#[derive(Clone, Copy, Default)]
pub(in crate::coach::adviser::families) struct Board {
    pub home: Cards,
    /// The face-up cards that lie on a parent, and the Kings at the bottom of a column.
    pub built: Cards,
    /// The other face-up cards, each the deepest of its column.
    pub heads: Cards,
    pub unseen: Cards,
    /// The waste from its bottom up, then the stock from its next card down, as far as it has been seen.
    pub places: [u8; MOST_IN_TALON],
    /// A bit for each of those places that still holds its card.
    pub talon: u32,
    /// How many unseen cards follow them.
    pub blind: u8,
    /// How many are left, or one if there is no end to them.
    pub redeals: u8,
    /// How many cards of the talon are in the waste.
    pub waste: u8,
    pub spaces: u8,
    /// The steps since a column's card was shown.
    pub effort: u8,
    pub head: [u8; COLUMNS],
    pub down: [u8; COLUMNS],
}

#[derive(Clone, Copy)]
pub(in crate::coach::adviser::families) enum Step {
    /// A card goes to its foundation or to the columns, from wherever it is: perhaps one of [`Board::places`].
    Send { card: u8, goes_home: bool, place: Option<u8> },
    /// As many draws as it takes to show an unseen card.
    Draw,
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

    /// How many cards of the talon have been seen.
    pub const fn known(&self) -> u8 {
        self.talon.count_ones() as u8
    }

    /// Whether drawing can bring the talon's card number `count`, from 1, to the top of the waste in this pass,
    /// with no card shown. So many are `known`.
    pub fn comes_this_pass(&self, setting: &Setting, count: u8, known: u8) -> bool {
        count == known + self.blind
            || count.checked_sub(self.waste).is_some_and(|ahead| setting.is_in_step(ahead))
    }

    /// The same for the next pass, whatever is shown before it.
    pub fn comes_next_pass(&self, setting: &Setting, count: u8) -> bool {
        self.redeals > 0 && setting.is_in_step(count)
    }

    /// Offers each step, those that go home first. A safe one is offered alone.
    pub fn steps(&self, setting: &Setting, offer: &mut impl FnMut(Step)) {
        let (next, placeable, safe) = (next_after(self.home), self.placeable(), self.safe());
        let ready = (self.built | self.heads) & self.open() & next;
        if let Some(card) = members(ready & safe).next() {
            return offer(Step::Send { card, goes_home: true, place: None });
        }
        members(ready).for_each(|card| offer(Step::Send { card, goes_home: true, place: None }));
        let known = self.known();
        let comes_up = |count: u8| {
            self.comes_this_pass(setting, count, known)
                || (self.blind == 0 && self.comes_next_pass(setting, count))
        };
        let is_wanted = |place: usize| ((next | placeable) >> self.places[place] & 1) << place;
        let places = (0..MOST_IN_TALON).fold(0, |all, place| all | is_wanted(place)) & u64::from(self.talon);
        for (goes_home, wanted) in [(true, next), (false, placeable)] {
            for place in members(places) {
                let (card, under) = (self.places[usize::from(place)], self.talon & ((1 << place) - 1));
                if wanted >> card & 1 == 1 && comes_up(under.count_ones() as u8 + 1) {
                    offer(Step::Send { card, goes_home, place: Some(place) });
                }
            }
        }
        let returnable = if setting.worry_back { self.home & !(self.home >> 4) & !safe } else { 0 };
        members((self.heads | returnable) & placeable)
            .for_each(|card| offer(Step::Send { card, goes_home: false, place: None }));
        if self.blind > 0 {
            offer(Step::Draw);
        }
    }

    pub fn play(&mut self, setting: &Setting, step: Step) {
        let Step::Send { card, goes_home, place } = step else {
            let draws = (self.known() - self.waste) / setting.draw + 1;
            self.waste = (self.waste + draws * setting.draw).min(self.known() + self.blind);
            return;
        };
        let bit: Cards = 1 << card;
        self.effort = self.effort.saturating_add(1);
        if let Some(place) = place {
            let under = (self.talon & ((1 << place) - 1)).count_ones() as u8;
            self.redeals -=
                u8::from(!setting.is_endless && !self.comes_this_pass(setting, under + 1, self.known()));
            (self.talon, self.waste) = (self.talon ^ 1 << place, under);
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
    }

    /// Whether the waste has cards that are about to be seen.
    pub const fn is_drawing(&self) -> bool {
        self.blind > 0 && self.waste > self.known()
    }

    /// Has the first unseen card of the talon prove to be this one.
    pub fn show_in_the_talon(&mut self, card: u8) {
        let place = u32::BITS - self.talon.leading_zeros();
        self.places[place as usize] = card;
        (self.talon, self.blind, self.unseen) =
            (self.talon | 1 << place, self.blind - 1, self.unseen ^ 1 << card);
    }

    /// The column whose card is about to be seen.
    pub fn turning(&self) -> Option<usize> {
        self.head.iter().position(|&head| head == TURNING)
    }

    /// The board once the card being turned in this column proves to be that one.
    pub fn showing(mut self, column: usize, card: u8) -> Self {
        let bit: Cards = 1 << card;
        (self.unseen, self.effort) = (self.unseen ^ bit, 0);
        if bit & KINGS != 0 && self.down[column] == 0 {
            (self.built, self.head[column]) = (self.built | bit, NO_HEAD);
        } else {
            (self.heads, self.head[column]) = (self.heads | bit, card);
        }
        self
    }

    /// Nearly always different for boards that play differently, among those between two turned cards.
    pub fn hash(&self, setting: &Setting) -> u64 {
        let is_as_new = setting.is_in_step(self.waste) || self.waste == self.known();
        let waste = match (setting.is_endless, is_as_new) {
            (true, true) => 0,
            (true, false) => u64::from(self.waste),
            (false, _) => u64::from(self.waste) | u64::from(self.redeals) << 5,
        };
        let mixed =
            (self.home | waste << 52).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ self.built;
        mixed.wrapping_mul(0xd6e8_feb8_6659_fd93)
    }
}
