//! The cards of a pairing game, numbered: the pyramid's first, then the talon's in the order of drawing.

use crate::rules::pairing::Pairing;
use crate::rules::{Laid, Position};
use crate::solver::search::Bits;

/// The numbers of two cards that are discarded together. A King is paired with itself.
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
    /// For each card of the pyramid, those that lie directly on it.
    covered_by: Vec<Bits<N>>,
    of_rank: [Bits<N>; 16],
    highest_rank: u8,
    cover_pair: bool,
    pub pyramid: Bits<N>,
    /// Its Kings are left out: each can go when the cursor meets it, and until then it is in nobody's way.
    pub talon: Bits<N>,
    pub first_in_talon: usize,
    pub first_in_stock: usize,
}

impl<const N: usize> Layout<N> {
    pub fn new(position: &Position, rules: &Pairing) -> Self {
        let (piles, highest_rank) = (position.piles(), position.game().rules().pack.ranks);
        let mut cards: Vec<Laid> = Vec::with_capacity(position.game().rules().pack.size());
        let mut held = vec![Bits::EMPTY; piles.tableau.len()];
        for (place, pile) in piles.tableau.iter().enumerate().filter(|(_, pile)| !pile.is_empty()) {
            held[place] = Bits::single(cards.len());
            cards.extend(pile);
        }
        let covered_by = (0..held.len()).filter(|&place| !held[place].is_empty()).map(|place| {
            rules.peaks().covers(place).map_or(Bits::EMPTY, |[left, right]| held[left] | held[right])
        });
        let needs_partner = |laid: &&Laid| laid.card.rank() != highest_rank;
        let first_in_talon = cards.len();
        cards.extend(piles.waste.iter().filter(needs_partner));
        let first_in_stock = cards.len();
        cards.extend(piles.stock.iter().rev().filter(needs_partner));
        let mut of_rank = [Bits::EMPTY; 16];
        for (number, laid) in cards.iter().enumerate() {
            of_rank[usize::from(laid.card.rank())] |= Bits::single(number);
        }
        Self {
            covered_by: covered_by.collect(),
            of_rank,
            highest_rank,
            cover_pair: rules.cover_pair,
            pyramid: Bits::below(first_in_talon),
            talon: Bits::below(cards.len()) ^ Bits::below(first_in_talon),
            first_in_talon,
            first_in_stock,
            cards,
        }
    }

    pub fn talon_size(&self) -> usize {
        self.cards.len() - self.first_in_talon
    }

    /// What tells the two cards from their twins on the plain engine.
    pub fn tags(&self, pair: Pair) -> [u8; 2] {
        pair.0.map(|card| self.cards[usize::from(card)].tag)
    }

    pub fn partners(&self, card: usize) -> Bits<N> {
        self.of_rank[usize::from(self.highest_rank - self.cards[card].card.rank())]
    }

    pub fn uncovered(&self, left: Bits<N>) -> Bits<N> {
        let is_uncovered = |card: usize| !self.covered_by[card].meets(left);
        (left & self.pyramid).iter().filter(|&card| is_uncovered(card)).collect()
    }

    /// Discarding an uncovered King is always safe: it is no card's partner, and only uncovers others.
    pub fn free_king(&self, uncovered: Bits<N>) -> Option<Pair> {
        (uncovered & self.of_rank[usize::from(self.highest_rank)]).lowest().map(|king| Pair::of(king, king))
    }

    /// The pairs that an uncovered card makes with earlier cards of the pyramid.
    pub fn pairs_in_pyramid(
        &self,
        card: usize,
        uncovered: Bits<N>,
        left: Bits<N>,
    ) -> impl Iterator<Item = Pair> {
        let is_available = move |&other: &usize| {
            uncovered.contains(other)
                || (self.cover_pair && self.covered_by[other] & left == Bits::single(card))
        };
        let earlier = self.partners(card) & left & Bits::below(card);
        earlier.iter().filter(is_available).map(move |other| Pair::of(card, other))
    }

    /// Discards a pair, but for a talon card takes the first one left of the same rank.
    pub fn discard_by_rank(&self, left: Bits<N>, pair: Pair) -> Bits<N> {
        pair.0.into_iter().map(usize::from).fold(left, |left, card| {
            let stand_ins = self.of_rank[usize::from(self.cards[card].card.rank())] & self.talon & left;
            let taken = stand_ins.lowest().filter(|_| card >= self.first_in_talon).unwrap_or(card);
            left & !Bits::single(taken)
        })
    }
}
