//! The cards of a pairing game, numbered: those laid out first, then the talon's in the order of drawing.

use crate::rules::pairing::matching::Fate;
use crate::rules::pairing::{Pairing, Win};
use crate::rules::{Laid, Position};
use crate::solver::search::Bits;

/// The numbers of two cards that are discarded together. A single, such as a King, is paired with itself.
#[derive(Clone, Copy)]
pub(super) struct Pair([u8; 2]);

impl Pair {
    pub fn of(one: usize, other: usize) -> Self {
        Self([one as u8, other as u8])
    }

    pub fn cards<const N: usize>(self) -> Bits<N> {
        self.0.into_iter().map(usize::from).collect()
    }
}

pub(super) struct Layout<const N: usize> {
    cards: Vec<Laid>,
    kinds: Vec<u8>,
    /// For each card laid out, those that lie directly on it.
    covered_by: Vec<Bits<N>>,
    of_kind: [Bits<N>; 16],
    partners_of_kind: [Bits<N>; 16],
    /// The cards that may pair with their last cover.
    cover_pair: Bits<N>,
    /// The cards that go alone.
    pub singles: Bits<N>,
    /// The tableau and the reserves.
    pub laid_out: Bits<N>,
    /// With draws of one its singles are left out: each can go when the cursor meets it, and until then it is in
    /// nobody's way.
    pub talon: Bits<N>,
    /// The cards that must go, all but `spare` of them.
    goal: Bits<N>,
    pub spare: usize,
    pub first_in_talon: usize,
    pub first_in_stock: usize,
}

impl<const N: usize> Layout<N> {
    pub fn new(position: &Position, rules: &Pairing) -> Self {
        let (piles, pack) = (position.piles(), &position.game().rules().pack);
        let matching = rules.matching(pack);
        let (mut cards, mut covered_by) = (Vec::<Laid>::with_capacity(pack.size()), Vec::new());
        let mut bottoms = Vec::with_capacity(piles.tableau.len());
        for pile in piles.tableau.iter().chain([&piles.reserve]).chain(&piles.reserves) {
            bottoms.push((!pile.is_empty()).then_some(cards.len()));
            covered_by.extend((1..pile.len()).map(|depth| Bits::single(cards.len() + depth)));
            covered_by.extend(pile.last().map(|_| Bits::EMPTY));
            cards.extend(pile);
        }
        if let Some(peaks) = rules.peaks() {
            for (place, card) in (0..peaks.places()).filter_map(|place| Some((place, bottoms[place]?))) {
                covered_by[card] =
                    peaks.covers(place).into_iter().flatten().filter_map(|over| bottoms[over]).collect();
            }
        }
        let fate = |laid: &Laid| matching.fate(matching.kind(laid.card));
        let matters = |laid: &&Laid| rules.draw > 1 || fate(laid) != Fate::Alone;
        let first_in_talon = cards.len();
        cards.extend(piles.waste.iter().filter(matters));
        let first_in_stock = cards.len();
        cards.extend(piles.stock.iter().rev().filter(matters));

        let kinds: Vec<u8> = cards.iter().map(|laid| matching.kind(laid.card)).collect();
        let (mut of_kind, mut partners_of_kind, mut singles) =
            ([Bits::EMPTY; 16], [Bits::EMPTY; 16], Bits::EMPTY);
        for (number, &kind) in kinds.iter().enumerate() {
            of_kind[usize::from(kind)] |= Bits::single(number);
            match matching.fate(kind) {
                Fate::Pairs(partner) => partners_of_kind[usize::from(partner)] |= Bits::single(number),
                Fate::Alone => singles |= Bits::single(number),
                Fate::Stays => {}
            }
        }
        let (goal, spare) = match rules.win {
            Win::Pyramid => (Bits::below(piles.in_tableau()), 0),
            Win::All => (Bits::below(cards.len()), matching.spare()),
        };
        Self {
            kinds,
            covered_by,
            of_kind,
            partners_of_kind,
            cover_pair: Bits::below(if rules.cover_pair && rules.peaks().is_some() {
                piles.in_tableau()
            } else {
                0
            }),
            singles,
            laid_out: Bits::below(first_in_talon),
            talon: Bits::below(cards.len()) ^ Bits::below(first_in_talon),
            goal,
            spare,
            first_in_talon,
            first_in_stock,
            cards,
        }
    }

    pub fn talon_size(&self) -> usize {
        self.cards.len() - self.first_in_talon
    }

    pub fn is_won(&self, left: Bits<N>) -> bool {
        if self.spare == 0 { !left.meets(self.goal) } else { left.len() == self.spare }
    }

    /// What tells the two cards from their twins on the plain engine.
    pub fn tags(&self, pair: Pair) -> [u8; 2] {
        pair.0.map(|card| self.cards[usize::from(card)].tag)
    }

    /// The card is among them if its kind pairs with itself.
    pub fn partners(&self, card: usize) -> Bits<N> {
        self.partners_of_kind[usize::from(self.kinds[card])]
    }

    pub fn uncovered(&self, left: Bits<N>) -> Bits<N> {
        let is_uncovered = |card: usize| !self.covered_by[card].meets(left);
        (left & self.laid_out).iter().filter(|&card| is_uncovered(card)).collect()
    }

    /// Discarding an uncovered single is always safe: it is no card's partner, and only uncovers others.
    pub fn free_single(&self, uncovered: Bits<N>) -> Option<Pair> {
        (uncovered & self.singles).lowest().map(|single| Pair::of(single, single))
    }

    /// The pairs that an uncovered card makes with earlier cards that are laid out.
    pub fn pairs_laid_out(
        &self,
        card: usize,
        uncovered: Bits<N>,
        left: Bits<N>,
    ) -> impl Iterator<Item = Pair> {
        let is_available = move |&other: &usize| {
            uncovered.contains(other)
                || (self.cover_pair.contains(other) && self.covered_by[other] & left == Bits::single(card))
        };
        let earlier = self.partners(card) & left & Bits::below(card);
        earlier.iter().filter(is_available).map(move |other| Pair::of(card, other))
    }

    /// Discards a pair, but for a talon card takes the first one left of the same kind.
    pub fn discard_by_kind(&self, left: Bits<N>, pair: Pair) -> Bits<N> {
        pair.cards::<N>().iter().fold(left, |left, card| {
            let stand_ins = self.of_kind[usize::from(self.kinds[card])] & self.talon & left;
            let taken = stand_ins.lowest().filter(|_| card >= self.first_in_talon).unwrap_or(card);
            left & !Bits::single(taken)
        })
    }
}
