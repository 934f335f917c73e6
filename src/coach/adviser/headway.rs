//! When to give up a game whose shuffles have no end, and so never bring a position back.

use crate::rules::{Move, Position};

const MOST_BARREN_SHUFFLES: u32 = 30;

/// The furthest that a game has come.
#[derive(Clone, Default)]
pub(super) struct Headway {
    /// The fewest cards that were still to be played or turned, and the redeals made by then.
    record: Option<(usize, u32)>,
}

impl Headway {
    pub fn note(&mut self, position: &Position) {
        let piles = position.piles();
        let covered = piles.tableau.iter().flatten().filter(|laid| !laid.up).count();
        let left = piles.cards().count() - piles.founded() + piles.stock.len() + piles.waste.len() + covered;
        if self.record.is_none_or(|(fewest, _)| left < fewest) {
            self.record = Some((left, position.redeals()));
        }
    }

    pub fn is_in_vain(&self, position: &Position, next: Move) -> bool {
        position.is_shuffle(next) && self.has_stalled(position)
    }

    pub fn has_stalled(&self, position: &Position) -> bool {
        position.redeals_left().is_none()
            && self.record.is_some_and(|(_, redeals)| {
                position.redeals().saturating_sub(redeals) >= MOST_BARREN_SHUFFLES
            })
    }
}
