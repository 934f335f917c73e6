//! The search for games in which a move that is passed over is lost, so that the best routes are long.

use std::cmp::Reverse;

use super::{Routes, WORK_OF_A_RATING, Waypoint};
use crate::coach::adviser::planner::{Blindfold, Rating};
use crate::solver::Tier;

/// What a unit of progress is worth to a guided search, in wins.
const GUIDING_PROGRESS: f32 = 0.01;
impl<G: Blindfold> Routes<G> {
    /// Searches best first, as far as the turns. Gives a waypoint that is won.
    pub(super) fn follow(
        &mut self,
        game: &G,
        [least, widest]: [usize; 2],
        evaluator: &impl Fn(&G, &G::State) -> Rating,
        may_begin: &dyn Fn(G::Move) -> bool,
    ) -> Option<usize> {
        let promise = |rating: Rating| ((rating.chance + GUIDING_PROGRESS * rating.progress) * 1e6) as i32;
        let mut best = None;
        self.promising.clear();
        self.promising.push((0, Reverse(0), Tier::Likely));
        while let Some((hope, Reverse(index), tier)) = self.promising.pop()
            && self.waypoints.len() < if best < Some(hope) { widest } else { least }
        {
            let (first_new, first_end) = (self.waypoints.len(), self.ends.len());
            self.go_on_from(game, index as usize, tier, true, may_begin);
            self.work +=
                WORK_OF_A_RATING * (self.waypoints.len() - first_new + self.ends.len() - first_end) as u64;
            for (end, rating) in &mut self.ends[first_end..] {
                *rating = evaluator(game, &end.state);
                best = best.max(Some(promise(*rating)));
            }
            for (new, Waypoint { state, .. }) in self.waypoints.iter().enumerate().skip(first_new) {
                if game.is_won(state) {
                    return Some(new);
                }
                self.promising.push((promise(evaluator(game, state)), Reverse(new as u32), Tier::Likely));
            }
        }
        None
    }
}
