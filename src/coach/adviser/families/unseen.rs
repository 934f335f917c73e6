//! The cards that a player has not seen.

use crate::cards::Card;
use crate::rules::Position;

pub(super) fn unseen_cards(position: &Position) -> Vec<Card> {
    let mut unseen: Vec<Card> =
        position.piles().cards().filter(|laid| !laid.seen).map(|laid| laid.card).collect();
    unseen.sort_unstable();
    unseen
}

/// Beside a real pack, buried cards may be unknown too.
pub(super) fn hides_only_its_stock(position: &Position) -> bool {
    position.piles().tableau.iter().flatten().all(|laid| laid.seen)
}
