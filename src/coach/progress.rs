//! The measures of a game's progress.

use crate::rules::Position;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Progress {
    pub founded: usize,
    pub unseen: usize,
    pub face_down: usize,
}

impl Progress {
    pub fn of(position: &Position) -> Self {
        let piles = position.piles();
        Self {
            founded: piles.founded(),
            unseen: piles.cards().filter(|laid| !laid.seen).count(),
            face_down: piles.tableau.iter().flatten().filter(|laid| !laid.up).count(),
        }
    }

    pub fn is_ahead_of(&self, other: &Self) -> bool {
        self.founded > other.founded || self.unseen < other.unseen || self.face_down < other.face_down
    }
}
