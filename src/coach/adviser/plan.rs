//! What the adviser's means of planning share.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::cards::Card;
use crate::rules::{Move, Position, Seen};
use crate::solver::{Allowance, Limits, Meter, Outcome, Solver, Stopped};

/// The moves up to the next card turned, or to the end.
#[derive(Default)]
pub(super) struct Plan {
    pub moves: Vec<Move>,
    pub chance: Option<f64>,
}

/// What planning spends, and what it spends it with.
pub(super) struct Effort<'a> {
    pub meter: Meter<'a>,
    /// Whether the game is only played in the mind, for the sake of a chance, and so at a glance.
    pub is_imagined: bool,
    solver: Solver,
    searched: u64,
}

impl<'a> Effort<'a> {
    pub fn new(allowance: Allowance<'a>) -> Self {
        Self { meter: Meter::new(allowance), is_imagined: false, solver: Solver::new(), searched: 0 }
    }

    pub fn imagined(allowance: Allowance<'a>) -> Self {
        Self { is_imagined: true, ..Self::new(allowance) }
    }

    /// In the solver's nodes. It decides how long to think.
    pub const fn work(&self) -> u64 {
        self.meter.spent() + self.searched
    }

    pub fn solve(&mut self, position: &Position, nodes: u64) -> Result<Outcome, Stopped> {
        self.meter.handle(position)?;
        let outcome = self.meter.solve(&mut self.solver, position, Limits::nodes(nodes))?;
        self.searched += outcome.nodes;
        Ok(outcome)
    }
}

/// Chance that follows from the unseen cards alone, so that it gives none of their places away.
pub(super) fn seeded_by(seen: &Seen) -> ChaCha8Rng {
    let fold = |seed: u64, card: &Card| seed.wrapping_mul(53).wrapping_add(card.index() as u64 + 1);
    ChaCha8Rng::seed_from_u64(seen.unseen().iter().fold(0, fold))
}

/// The chance from a share of wins. A few games that all went one way do not make a certainty.
pub(super) fn hedged(share: f64, games: u32) -> f64 {
    (share * f64::from(games) + 0.25) / (f64::from(games) + 0.5)
}
