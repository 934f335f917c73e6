//! The tableau of a chaining game, whatever its shape: cards, and which lie on which.

use std::hint::select_unpredictable;

use crate::cards::Card;
use crate::rules::Position;
use crate::rules::chaining::Chaining;
use crate::solver::search::Bits;

/// A card of the tableau. Cards are numbered, and sets of them are bit masks.
pub(crate) struct Spot<const N: usize> {
    pub card: Card,
    pub rank: u8,
    pub pile: u8,
    /// The cards that lie directly on this one.
    pub covered_by: Bits<N>,
    /// The two cards at most that it lies directly on, each with all that do.
    beneath: [(Bits<N>, Bits<N>); 2],
    /// How many cards wait for it to go.
    pub burden: u8,
}

impl<const N: usize> Spot<N> {
    /// The cards that its going uncovers, when these are `left`.
    #[inline]
    pub fn frees(&self, left: Bits<N>) -> Bits<N> {
        let [one, other] =
            self.beneath.map(|(under, over)| select_unpredictable(over.meets(left), Bits::EMPTY, under));
        one | other
    }
}

pub(crate) fn lay_out<const N: usize>(position: &Position, rules: &Chaining) -> Vec<Spot<N>> {
    let mut spots = Vec::with_capacity(position.piles().in_tableau());
    for (pile, cards) in position.piles().tableau.iter().enumerate() {
        spots.extend(cards.iter().map(|&laid| Spot {
            card: laid.card,
            rank: laid.card.rank(),
            pile: pile as u8,
            covered_by: Bits::EMPTY,
            beneath: [(Bits::EMPTY, Bits::EMPTY); 2],
            burden: 0,
        }));
    }
    // A card is numbered before any that covers it.
    let mut buried = vec![Bits::<N>::EMPTY; spots.len()];
    for under in 0..spots.len() {
        let pile = usize::from(spots[under].pile);
        let covers: Bits<N> = match rules.peaks() {
            Some(peaks) => {
                let places = peaks.covers(pile);
                let is_cover =
                    |&over: &usize| places.is_some_and(|places| places.contains(&spots[over].pile.into()));
                (under + 1..spots.len()).filter(is_cover).collect()
            }
            None => (under + 1..spots.len())
                .take(1)
                .filter(|&over| spots[over].pile == spots[under].pile)
                .collect(),
        };
        for over in covers.iter() {
            spots[under].covered_by |= Bits::single(over);
            let nth = usize::from(!spots[over].beneath[0].0.is_empty());
            spots[over].beneath[nth] = (Bits::single(under), covers);
            buried[over] = buried[over] | buried[under] | Bits::single(under);
        }
        spots[under].burden = buried[under].len() as u8;
    }
    spots
}
