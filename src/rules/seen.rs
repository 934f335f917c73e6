//! What a player knows.

use rand::Rng;
use rand::seq::SliceRandom;

use super::{Game, Move, Place, Position};
use crate::cards::Card;

/// A position without the cards that the player has not seen.
///
/// Two positions that differ only in unseen cards give equal values, so nothing built on one can peek.
#[derive(Clone, Debug)]
pub struct Seen {
    /// The position, with the unseen places filled from `unseen` in sorted order.
    stand_in: Position,
    unseen: Vec<Card>,
}

impl Seen {
    pub(super) fn of(position: &Position) -> Self {
        let (pack, piles) = (position.state.pack, position.piles());
        let mut unseen: Vec<Card> = piles.cards().filter(|laid| !laid.seen).map(|laid| laid.card).collect();
        if pack.cards.is_some() {
            // The cards left out of a short pack could be in the stock, for all that the player knows.
            for card in (0..52).map(Card::from_index) {
                let in_play = piles.cards().filter(|laid| laid.card == card).count();
                unseen.extend(std::iter::repeat_n(card, pack.copies(card) - in_play));
            }
        }
        unseen.sort_unstable();
        Self { stand_in: with_unseen(position, &unseen), unseen }
    }

    /// The game, with its house rules.
    pub const fn game(&self) -> &Game {
        self.stand_in.game()
    }

    /// Every legal move. No move's legality depends on a face-down card.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.stand_in.legal_moves()
    }

    /// Each pile from bottom to top: a card if it is known, and whether it lies face up.
    pub fn piles(&self) -> impl Iterator<Item = (Place, Vec<(Option<Card>, bool)>)> {
        self.stand_in.piles().iter().map(|(place, pile)| {
            (place, pile.iter().map(|laid| (laid.seen.then_some(laid.card), laid.up)).collect())
        })
    }

    /// The cards that may lie in the unseen places, sorted.
    pub fn unseen(&self) -> &[Card] {
        &self.unseen
    }

    /// One position that fits what is known, always the same one. Its unseen cards are arbitrary.
    pub const fn stand_in(&self) -> &Position {
        &self.stand_in
    }

    /// A position drawn evenly from all that fit what is known.
    pub fn sample(&self, rng: &mut impl Rng) -> Position {
        let mut cards = self.unseen.clone();
        cards.shuffle(rng);
        with_unseen(&self.stand_in, &cards)
    }
}

impl PartialEq for Seen {
    fn eq(&self, other: &Self) -> bool {
        self.stand_in == other.stand_in && self.piles().eq(other.piles())
    }
}

impl Eq for Seen {}

fn with_unseen(position: &Position, cards: &[Card]) -> Position {
    let mut filled = position.clone();
    for (laid, &card) in filled.state.piles.cards_mut().filter(|laid| !laid.seen).zip(cards) {
        laid.card = card;
    }
    filled
}
