//! What a position owes to the play before it, which a written one lacks.

use serde::{Deserialize, Serialize};

use super::Position;
use super::tally::Tally;

/// Which cards the player knows, and the running score.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Recollection {
    /// For each card, in the order of [`Piles::cards`](super::Piles::cards).
    seen: Vec<bool>,
    points: i64,
    timed_points: i64,
    streak: i64,
}

impl Position {
    pub(crate) fn recollection(&self) -> Recollection {
        let seen = self.piles().cards().map(|laid| laid.seen).collect();
        let Tally { points, timed_points, streak, .. } = self.state.tally;
        Recollection { seen, points, timed_points, streak }
    }

    /// Makes a position that was written and read back, untimed, the same as it was.
    pub(crate) fn recollect(&mut self, Recollection { seen, points, timed_points, streak }: Recollection) {
        self.state.piles.cards_mut().zip(seen).for_each(|(laid, seen)| laid.seen = seen);
        self.state.tally = Tally { points, timed_points, streak, seconds: 0 };
    }
}
