//! What the adviser's means of planning share.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::cards::Card;
use crate::rules::{Move, Position, Seen};
use crate::solver::{Allowance, Limits, Meter, Outcome, Solver, Stopped};

/// The moves up to the next card turned, or to the end.
pub(super) struct Plan {
    pub moves: Vec<Move>,
    pub chance: Option<f64>,
}

/// What planning spends, and what it spends it with.
pub(super) struct Effort<'a> {
    pub meter: Meter<'a>,
    /// In the solver's nodes. It decides how long to think, where the meter only decides when to ask for a stop.
    pub work: u64,
    solver: Solver,
}

impl<'a> Effort<'a> {
    pub fn new(allowance: Allowance<'a>) -> Self {
        Self { meter: Meter::new(allowance), work: 0, solver: Solver::new() }
    }

    pub fn solve(&mut self, position: &Position, nodes: u64) -> Result<Outcome, Stopped> {
        self.meter.handle(position)?;
        let outcome = self.meter.solve(&mut self.solver, position, Limits::nodes(nodes))?;
        self.work += outcome.nodes;
        Ok(outcome)
    }
}

/// Chance that follows from the unseen cards alone, so that it gives none of their places away.
pub(super) fn seeded_by(seen: &Seen) -> ChaCha8Rng {
    let fold = |seed: u64, card: &Card| seed.wrapping_mul(53).wrapping_add(card.index() as u64 + 1);
    ChaCha8Rng::seed_from_u64(seen.unseen().iter().fold(0, fold))
}

/// The position after as much of a route as is legal.
pub(super) fn after(start: &Position, route: &[Move]) -> Position {
    let mut position = start.clone();
    route.iter().take_while(|&&next| position.play(next).is_ok()).for_each(drop);
    position
}
