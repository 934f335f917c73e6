//! The search for games in which a card is best turned soon, and by few moves.

use super::Routes;
use crate::coach::adviser::planner::Blindfold;
use crate::solver::Tier;

impl<G: Blindfold> Routes<G> {
    /// Searches breadth first, and then depth first if that found no way. Gives a waypoint that is won.
    pub(super) fn spread(
        &mut self,
        game: &G,
        [usual, widest, deepest]: [usize; 3],
        may_begin: &dyn Fn(G::Move) -> bool,
    ) -> Option<usize> {
        let widest = if game.has_more_to_turn(&self.waypoints[0].state) { widest } else { 0 };
        let mut first_new = 0;
        while first_new < self.waypoints.len().min(if self.ends.is_empty() { widest } else { usual }) {
            if game.is_won(&self.waypoints[first_new].state) {
                return Some(first_new);
            }
            self.go_on_from(game, first_new, Tier::Likely, true, may_begin);
            first_new += 1;
        }
        self.waiting.clear();
        for _ in 0..deepest {
            self.waiting.extend((first_new as u32..self.waypoints.len() as u32).rev());
            let index = self.waiting.pop().filter(|_| self.ends.is_empty())? as usize;
            if game.is_won(&self.waypoints[index].state) {
                return Some(index);
            }
            first_new = self.waypoints.len();
            self.go_on_from(game, index, Tier::Likely, true, may_begin);
        }
        None
    }
}
