//! The stock and the waste as one row of cards, from which any card that drawing reaches is played directly.

use super::masks::lowest;

/// A set of places in the row. The waste's bottom card is the lowest bit, and the stock's the highest.
pub(super) type Places = u64;

/// How the row is gone through.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drawing {
    /// How many cards are turned at a time.
    pub draw: u32,
    pub limits_passes: bool,
    /// The places that must be reached by drawing, which come first. The others are a reserve.
    pub ordered: Places,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Talon {
    /// The places that still hold a card.
    pub left: Places,
    /// The first place past the waste.
    pub cursor: u8,
    /// How many redeals are left, if there is a limit.
    pub redeals: u8,
    /// How many cards the waste holds beyond whole draws.
    pub phase: u8,
}

/// The places whose card drawing can bring to the top of the waste.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub this_pass: Places,
    pub any_pass: Places,
}

impl Drawing {
    pub fn reach(self, talon: Talon) -> Reach {
        let row = talon.left & self.ordered;
        let waste = row & ((1 << talon.cursor) - 1);
        let this_pass = highest(waste) | highest(row) | self.turned_up(row ^ waste);
        let may_redeal = waste != 0 && (talon.redeals > 0 || !self.limits_passes);
        Reach { this_pass, any_pass: if may_redeal { this_pass | self.turned_up(row) } else { this_pass } }
    }

    /// The cards that end a full draw from this stock.
    fn turned_up(self, mut stock: Places) -> Places {
        if self.draw == 1 {
            return stock;
        }
        let mut tops = 0;
        while stock != 0 {
            (1..self.draw).for_each(|_| stock ^= lowest(stock));
            tops |= lowest(stock);
            stock ^= lowest(stock);
        }
        tops
    }

    /// Draws to a place within reach, in this pass if it can, and takes its card.
    pub fn take(self, talon: Talon, place: Places, reach: Reach) -> Talon {
        let redeals = talon.redeals - u8::from(self.limits_passes && place & reach.this_pass == 0);
        self.tidied(Talon {
            left: talon.left ^ place,
            cursor: place.trailing_zeros() as u8,
            redeals,
            phase: 0,
        })
    }

    /// Gives talons that offer the same cards the same cursor.
    ///
    /// With endless passes, a waste of whole draws or an empty stock offers just what a fresh pass does.
    pub fn tidied(self, talon: Talon) -> Talon {
        let row = talon.left & self.ordered;
        let waste = row & ((1 << talon.cursor) - 1);
        let phase = (waste.count_ones() % self.draw) as u8;
        if !self.limits_passes && (waste == row || phase == 0) {
            Talon { cursor: 0, phase: 0, ..talon }
        } else {
            Talon { cursor: (Places::BITS - waste.leading_zeros()) as u8, phase, ..talon }
        }
    }

    /// The talon at the start of the next pass, if there is one and it differs.
    pub fn redealt(self, talon: Talon) -> Option<Talon> {
        let redeals = talon.redeals.checked_sub(u8::from(self.limits_passes))?;
        Some(Talon { cursor: 0, phase: 0, redeals, ..talon }).filter(|&redealt| redealt != talon)
    }
}

const fn highest(places: Places) -> Places {
    if places == 0 { 0 } else { 1 << places.ilog2() }
}
