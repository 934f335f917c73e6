//! A game of one or two suits, typed in other suits than ours.

use crate::cards::{Card, Pack, Suit};
use crate::rules::Laid;

/// The pack's suit for each typed one.
pub(super) struct SuitMap([Suit; 4]);

pub(super) fn suits_among(cards: impl Iterator<Item = Card>) -> Vec<Suit> {
    let mut suits: Vec<Suit> = cards.map(Card::suit).collect();
    suits.sort_unstable();
    suits.dedup();
    suits
}

impl SuitMap {
    /// Each suit that the pack lacks becomes one that was not typed, of its own colour if there is one.
    pub(super) fn onto(pack: &Pack, typed: impl Iterator<Item = Card>) -> Self {
        let (typed, mut map) = (suits_among(typed), Suit::ALL);
        let in_pack = |suit: Suit| pack.suit_of(suit as usize) == suit;
        let mut free: Vec<Suit> =
            Suit::ALL.into_iter().filter(|&suit| in_pack(suit) && !typed.contains(&suit)).collect();
        for &suit in typed.iter().filter(|&&suit| !in_pack(suit) && typed.len() <= pack.suits) {
            free.sort_by_key(|other| other.is_red() == suit.is_red());
            map[suit as usize] = free.pop().unwrap_or(suit);
        }
        Self(map)
    }

    pub(super) fn card(&self, typed: Card) -> Card {
        Card::new(typed.rank(), self.0[typed.suit() as usize])
    }

    pub(super) fn apply<'a>(&self, cards: impl IntoIterator<Item = &'a mut Laid>) {
        cards.into_iter().filter(|laid| !laid.is_unknown()).for_each(|laid| laid.card = self.card(laid.card));
    }
}
