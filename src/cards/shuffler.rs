//! The generator behind a deal number. As in PySolFC, it carries on after the deal and fixes every later shuffle.

use std::fmt;
use std::str::FromStr;

use rand::{Rng, RngExt};
use rand_mt::Mt;

use super::{DealNumber, Pack, serde_as_text};

/// Resuming takes time by the picks made, so past this many a generator hands over to the next deal's.
const MOST_PICKS: u32 = 4096;

/// A deal's generator, and how far it has run. It is written as the two of them: `24+51`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shuffler {
    deal: DealNumber,
    picks: u32,
}

impl Shuffler {
    /// Stands in for a generator that is not known.
    pub const UNKNOWN: Self = Self::new(DealNumber::FIRST);

    pub const fn new(deal: DealNumber) -> Self {
        Self { deal, picks: 0 }
    }

    pub fn random(rng: &mut impl Rng) -> Self {
        DealNumber::new(rng.random::<u64>().into()).map_or(Self::UNKNOWN, Self::new)
    }

    /// The decks' cards in dealing order, each as its place in the decks sorted by suit.
    pub fn shuffle_pack(&mut self, pack: &Pack) -> Vec<u8> {
        let mut order = pack.sorted();
        if self.deal.shuffles_as_microsoft() && pack.decks == 1 {
            // Microsoft sorts by rank, and then clubs, diamonds, hearts, spades.
            order.iter_mut().for_each(|at| *at = [0, 39, 26, 13][usize::from(*at % 4)] + *at / 4);
        }
        self.shuffle(&mut order);
        order.reverse();
        order
    }

    /// Shuffles cards of which the last is dealt first.
    pub fn shuffle<T>(&mut self, cards: &mut [T]) {
        self.picking(|pick_below| {
            (1..cards.len()).rev().for_each(|last| cards.swap(last, pick_below(last + 1)));
        });
    }

    /// Lends out the generator as a function that picks a number below a given one.
    pub fn picking<T>(&mut self, work: impl FnOnce(&mut dyn FnMut(usize) -> usize) -> T) -> T {
        if self.deal.shuffles_as_microsoft() {
            self.resume(microsoft_picks(self.deal.number()), work)
        } else {
            self.resume(twister_picks(self.deal.number()), work)
        }
    }

    fn resume<T>(
        &mut self,
        mut pick_below: impl FnMut(u32) -> u32,
        work: impl FnOnce(&mut dyn FnMut(usize) -> usize) -> T,
    ) -> T {
        for _ in 0..self.picks {
            pick_below(1);
        }
        let made = work(&mut |bound| {
            self.picks += 1;
            pick_below(bound as u32) as usize
        });
        if self.picks > MOST_PICKS {
            *self = self.deal.checked_add(1).map_or(Self::UNKNOWN, Self::new);
        }
        made
    }

    /// Bytes that are equal only for equal generators.
    pub fn bytes(self) -> impl Iterator<Item = u8> {
        let number = self.deal.number().to_le_bytes();
        number.into_iter().chain(self.picks.to_le_bytes()).chain([self.deal.is_microsoft().into()])
    }
}

/// The C runtime's generator, with FreeCell Pro's extension past 2^31.
fn microsoft_picks(number: u128) -> impl FnMut(u32) -> u32 {
    let mut state = number as u32;
    move |bound| {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        let high = state >> 16;
        let value = match number >> 31 {
            0 => high & 0x7fff,
            1 => high | 0x8000,
            _ => high + 1,
        };
        value % bound
    }
}

/// Python's generator, seeded and scaled as PySolFC does.
fn twister_picks(number: u128) -> impl FnMut(u32) -> u32 {
    let digits = (0..=number.ilog2() / 32).map(|digit| (number >> (32 * digit)) as u32);
    let mut twister = Mt::new_with_key(digits);
    move |bound| {
        let (high, low) = (twister.next_u32() >> 5, twister.next_u32() >> 6);
        let fraction = ((u64::from(high) << 26) + u64::from(low)) as f64 / (1_u64 << 53) as f64;
        (fraction * f64::from(bound)) as u32
    }
}

impl fmt::Display for Shuffler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.deal, self.picks)
    }
}

impl FromStr for Shuffler {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = text.split_once('+').and_then(|(deal, picks)| {
            let picks = picks.trim().parse().ok().filter(|&picks| picks <= MOST_PICKS)?;
            Some(Self { deal: deal.parse().ok()?, picks })
        });
        read.ok_or_else(|| {
            format!("`{text}` is not a deal number and up to {MOST_PICKS} picks, such as 24+51")
        })
    }
}

serde_as_text!(Shuffler);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generator_that_is_written_down_carries_on_where_it_stopped() {
        for deal in ["24", "ms4294967300", "65024103915294655977"] {
            let mut whole = Shuffler::new(deal.parse().unwrap());
            let mut parts = whole;
            let ten = whole.picking(|pick_below| (0..10).map(|_| pick_below(52)).collect::<Vec<_>>());
            for wanted in ten {
                parts = parts.to_string().parse().unwrap();
                assert_eq!(parts.picking(|pick_below| pick_below(52)), wanted, "{deal}");
            }
            assert_eq!(parts, whole);
        }
    }

    #[test]
    fn no_number_of_shuffles_makes_one_that_cannot_be_read() {
        let mut shuffler = Shuffler::UNKNOWN;
        for _ in 0..100 {
            shuffler.shuffle(&mut [0; 104]);
            assert_eq!(shuffler.to_string().parse(), Ok(shuffler));
        }
        assert!("1+4000000000".parse::<Shuffler>().is_err());
    }
}
