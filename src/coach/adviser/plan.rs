//! What the adviser and its specialists share.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::cards::Card;
use crate::rules::{Move, Seen};

/// The moves up to the next card turned, or to the end.
pub(super) struct Plan {
    pub moves: Vec<Move>,
    pub chance: Option<f64>,
}

/// Chance that follows from the unseen cards alone, so that it gives none of their places away.
pub(super) fn seeded_by(seen: &Seen) -> ChaCha8Rng {
    let fold = |seed: u64, card: &Card| seed.wrapping_mul(53).wrapping_add(card.index() as u64 + 1);
    ChaCha8Rng::seed_from_u64(seen.unseen().iter().fold(0, fold))
}
