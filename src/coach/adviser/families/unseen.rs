//! The cards that a player has not seen.

use crate::cards::Card;
use crate::rules::{Piles, Position};

pub(super) fn unseen_cards(position: &Position) -> Vec<Card> {
    let mut unseen: Vec<Card> =
        position.piles().cards().filter(|laid| !laid.seen).map(|laid| laid.card).collect();
    unseen.sort_unstable();
    unseen
}

pub(super) fn unseen_in_the_tableau(piles: &Piles) -> usize {
    piles.tableau.iter().flatten().filter(|laid| !laid.seen).count()
}

/// Beside a real pack, buried cards may be unknown too.
pub(super) fn hides_only_its_stock(position: &Position) -> bool {
    unseen_in_the_tableau(position.piles()) == 0
}
