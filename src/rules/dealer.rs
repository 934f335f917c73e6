//! Hands out a shuffled pack.

use std::collections::VecDeque;

use super::{Face, Laid};
use crate::cards::{Card, Shuffled, Shuffler};

pub(super) struct Dealer {
    /// The cards not yet dealt, the next first.
    cards: VecDeque<Shuffled>,
    /// The generator as the shuffle left it.
    pub shuffler: Shuffler,
}

impl Dealer {
    pub fn new(cards: Vec<Shuffled>) -> Self {
        Self { cards: cards.into(), shuffler: Shuffler::UNKNOWN }
    }

    pub const fn with_shuffler(mut self, shuffler: Shuffler) -> Self {
        self.shuffler = shuffler;
        self
    }

    pub fn peek(&self) -> Option<Card> {
        self.cards.front().map(|next| next.card)
    }

    /// Deals the next card onto a pile, while the pack lasts.
    pub fn deal(&mut self, pile: &mut Vec<Laid>, face: Face) {
        pile.extend(self.cards.pop_front().map(|next| Laid::new(next.card, face == Face::Up)));
    }

    /// Deals a card onto each pile.
    pub fn round(&mut self, piles: &mut [Vec<Laid>], face: Face) {
        piles.iter_mut().for_each(|pile| self.deal(pile, face));
    }

    /// Takes the first such card out of the pack, face up.
    pub fn take(&mut self, wanted: impl Fn(&Shuffled) -> bool) -> Option<Laid> {
        let taken = self.cards.remove(self.cards.iter().position(wanted)?)?;
        Some(Laid::new(taken.card, true))
    }

    /// Takes this rank of one particular suit sequence out of the pack, as a new pile.
    pub fn take_base(&mut self, rank: u8, sequence: usize) -> Vec<Laid> {
        self.take(|next| next.card.rank() == rank && next.sequence == sequence).into_iter().collect()
    }

    /// Takes the earliest deck's copy of a card out of the pack, face up.
    pub fn take_first_copy(&mut self, card: Card) -> Option<Laid> {
        let sequence = self.cards.iter().filter(|next| next.card == card).map(|next| next.sequence).min()?;
        self.take(|next| next.card == card && next.sequence == sequence)
    }

    /// Moves the first such card to the front of the pack.
    pub fn bring_forward(&mut self, wanted: impl Fn(&Shuffled) -> bool) {
        if let Some(found) = self.cards.iter().position(wanted).and_then(|at| self.cards.remove(at)) {
            self.cards.push_front(found);
        }
    }

    /// Lends out the cards not yet dealt, the next first, with the generator's picks.
    pub fn rearrange(&mut self, work: impl FnOnce(&mut [Shuffled], &mut dyn FnMut(usize) -> usize)) {
        self.shuffler.picking(|pick_below| work(self.cards.make_contiguous(), pick_below));
    }

    /// The rest of the pack face down, the next card on top.
    pub fn into_stock(self) -> Vec<Laid> {
        self.cards.into_iter().rev().map(|next| Laid::new(next.card, false)).collect()
    }
}
