//! The opening of a pairing game.

use super::matching::Fate;
use super::{Form, Pairing, Spread};
use crate::cards::{ACE, Pack, Shuffled};
use crate::rules::dealer::Dealer;
use crate::rules::{Face, Piles, talon};

/// How often one column's cards are exchanged before it is left as it is.
const MOST_EXCHANGES: usize = 1000;

impl Pairing {
    pub(super) fn lay_out(&self, pack: &Pack, mut dealer: Dealer) -> Piles {
        let (mut tableau, mut reserves) = (vec![Vec::new(); self.piles()], vec![Vec::new(); self.reserves]);
        let in_reserves = if self.reserves > 0 { pack.size() - self.dealt() } else { 0 };
        if self.spread != Spread::None {
            dealer.rearrange(|cards, pick_below| self.spread_out(pack, cards, pick_below));
            for (column, &cards) in tableau.iter_mut().zip(&self.columns) {
                (0..cards).for_each(|_| dealer.deal(column, self.covered));
            }
        }
        (0..in_reserves).for_each(|card| dealer.deal(&mut reserves[card % self.reserves], Face::Up));
        if self.shape != Form::Columns {
            dealer.round(&mut tableau, self.covered);
        }
        for round in 0..self.columns.iter().copied().max().unwrap_or(0) {
            for (column, &cards) in tableau.iter_mut().zip(&self.columns) {
                if column.len() == round && round < cards {
                    dealer.deal(column, self.covered);
                }
            }
        }
        let reserve = if self.reserves == 1 { reserves.remove(0) } else { Vec::new() };
        let mut piles = Piles { tableau, reserve, reserves, stock: dealer.into_stock(), ..Piles::default() };
        if self.has_waste() {
            talon::draw(&mut piles, self.draw);
        }
        piles
    }

    /// Turns the pack over, to be dealt a column at a time, and exchanges the cards that must not share one.
    fn spread_out(&self, pack: &Pack, cards: &mut [Shuffled], pick_below: &mut dyn FnMut(usize) -> usize) {
        cards.reverse();
        let mut start = 0;
        for &height in &self.columns {
            let (column, later) = cards[start..].split_at_mut(height);
            match self.spread {
                Spread::Ranks => part_equal_ranks(column, later, pick_below),
                Spread::Triples => self.part_triples(pack, column, later),
                Spread::None => {}
            }
            start += height;
        }
    }

    /// The middle one of three changes places with the last card of another rank.
    fn part_triples(&self, pack: &Pack, column: &mut [Shuffled], later: &mut [Shuffled]) {
        for rank in (ACE..=pack.ranks).filter(|&rank| self.matching(pack).fate(rank) == Fate::Pairs(rank)) {
            let found: Vec<usize> = (0..column.len()).filter(|&at| column[at].card.rank() == rank).collect();
            if let ([_, middle, _], Some(other)) =
                (&found[..], later.iter_mut().rfind(|next| next.card.rank() != rank))
            {
                std::mem::swap(&mut column[*middle], other);
            }
        }
    }
}

/// The lower card of the first two of one rank changes places with a later card, picked at random.
fn part_equal_ranks(
    column: &mut [Shuffled],
    later: &mut [Shuffled],
    pick_below: &mut dyn FnMut(usize) -> usize,
) {
    for _ in 0..MOST_EXCHANGES {
        let same_below =
            |at: usize| (0..at).find(|&under| column[under].card.rank() == column[at].card.rank());
        let Some(lower) = (0..column.len()).find_map(same_below).filter(|_| !later.is_empty()) else {
            return;
        };
        std::mem::swap(&mut column[lower], &mut later[pick_below(later.len())]);
    }
}
