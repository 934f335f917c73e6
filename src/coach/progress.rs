//! The measures of a game's progress.

use crate::rules::{Family, Position};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Progress {
    /// The cards that are on the foundations, or in order in their rows or piles.
    pub founded: usize,
    pub unseen: usize,
    pub face_down: usize,
}

impl Progress {
    pub fn of(position: &Position) -> Self {
        let piles = position.piles();
        let founded = match &position.game().rules().family {
            Family::Gaps(rules) => rules.in_order(&position.game().rules().pack, piles),
            Family::Building(words) => words.model(&position.game().rules().pack).done(piles),
            _ => piles.founded(),
        };
        Self {
            founded,
            unseen: piles.cards().filter(|laid| !laid.seen).count(),
            face_down: piles.tableau.iter().flatten().filter(|laid| !laid.up).count(),
        }
    }

    pub fn is_ahead_of(&self, other: &Self) -> bool {
        self.founded > other.founded || self.unseen < other.unseen || self.face_down < other.face_down
    }
}

/// A shuffle hides what it will bring, however many cards are in view.
pub(super) fn has_a_shuffle_to_come(position: &Position) -> bool {
    position.shuffler().is_some() && position.redeals_left() != Some(0)
}
