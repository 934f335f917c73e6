//! A row of piles as bit planes: one mask for each bit of the top cards' codes, with a bit for each pile.
//!
//! Comparing a plane with itself shifted finds all the matches at one distance at once.

use crate::cards::{Card, Suit};
use crate::solver::search::Bits;

/// A card's code is its rank in four bits, under its suit in two.
pub(super) const RANK_PLANES: usize = 4;
pub(super) const PLANES: usize = RANK_PLANES + 2;
const RANK_MASK: usize = (1 << RANK_PLANES) - 1;

pub(crate) fn code_of(card: Card) -> usize {
    (card.suit() as usize) << RANK_PLANES | usize::from(card.rank())
}

/// A set of cards, with a bit at each one's code.
#[derive(Clone, Copy)]
pub(super) struct Cards(pub u64);

impl Cards {
    /// The ranks held in each suit.
    pub fn suits(self) -> [u16; 4] {
        [0, 16, 32, 48].map(|shift| (self.0 >> shift) as u16)
    }

    /// A lower bound on the piles left, always sound: the cards of one pile are linked by shared suits and
    /// ranks, so groups with no such link between them never join.
    #[inline]
    pub fn unlinked_groups(self) -> usize {
        let mut suits = self.suits();
        let mut groups = 0;
        for suit in 0..suits.len() {
            let (ranks, mut linked) = (suits[suit], false);
            for later in &mut suits[suit + 1..] {
                let shares_a_rank = *later & ranks != 0;
                *later |= if shares_a_rank { ranks } else { 0 };
                linked |= shares_a_rank;
            }
            groups += usize::from(ranks != 0 && !linked);
        }
        groups
    }
}

/// The top cards from the left, and after them any cards still to be dealt.
#[derive(Clone, Copy)]
pub(crate) struct Row<const N: usize>(pub [Bits<N>; PLANES]);

impl<const N: usize> Row<N> {
    pub fn of(cards: impl Iterator<Item = Card>) -> Self {
        let mut planes = [Bits::EMPTY; PLANES];
        for (place, card) in cards.enumerate() {
            for (bit, plane) in planes.iter_mut().enumerate() {
                *plane |= if code_of(card) >> bit & 1 == 1 { Bits::single(place) } else { Bits::EMPTY };
            }
        }
        Self(planes)
    }

    #[inline]
    pub fn code_at(&self, place: usize) -> usize {
        self.0.iter().rfold(0, |code, plane| code << 1 | usize::from(plane.contains(place)))
    }

    pub fn card_at(&self, place: usize) -> Card {
        let code = self.code_at(place);
        Card::new((code & RANK_MASK) as u8, Suit::ALL[code >> RANK_PLANES])
    }

    /// The places among `piles` whose card matches one of them so far to its left, or if negative to its right.
    #[inline]
    pub fn matches(&self, jump: i8, piles: Bits<N>) -> Bits<N> {
        let distance = jump.unsigned_abs().into();
        let differ = |planes: &[Bits<N>]| {
            planes.iter().fold(Bits::EMPTY, |set, &plane| set | (plane ^ plane.raised(distance)))
        };
        let (ranks, suits) = self.0.split_at(RANK_PLANES);
        let right_ones = piles & !(differ(ranks) & differ(suits)) & !Bits::below(distance);
        if jump > 0 { right_ones } else { right_ones.lowered(distance) }
    }

    /// The places whose code agrees with this one in its lowest planes: the rank's, or all.
    #[inline]
    pub fn places_of<const COMPARED: usize>(&self, code: usize) -> Bits<N> {
        let agree = |bit: usize| if code >> bit & 1 == 1 { self.0[bit] } else { !self.0[bit] };
        (0..COMPARED).fold(!Bits::EMPTY, |set, bit| set & agree(bit))
    }

    /// The row after the pile at `from` has moved, and lies at `landing` now that the row has closed up.
    #[inline]
    pub fn folded(&self, from: usize, landing: usize) -> Self {
        let (target, left_of_gap) = (Bits::single(landing), Bits::below(from));
        Self(self.0.map(|plane| {
            let closed_up = (plane & left_of_gap) | (plane.lowered(1) & !left_of_gap);
            (closed_up & !target) | if plane.contains(from) { target } else { Bits::EMPTY }
        }))
    }
}
