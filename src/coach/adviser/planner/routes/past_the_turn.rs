//! The search for rules of thumb, which see too little to judge a turn by anything but what can follow it.

use std::cmp::Reverse;

use super::Routes;
use crate::coach::adviser::planner::{Blindfold, Rating};
use crate::solver::Tier;

/// A state's unlikely moves wait until all others look worse by so many moves.
const RELUCTANCE: i32 = 30;

impl<G: Blindfold> Routes<G> {
    /// Each end is a first turn, rated by the best state beyond it. Gives a waypoint that is won with none.
    pub(super) fn look_past(
        &mut self,
        game: &G,
        [usual, widest]: [usize; 2],
        evaluator: &impl Fn(&G, &G::State) -> Rating,
        may_begin: &dyn Fn(G::Move) -> bool,
    ) -> Option<usize> {
        self.ways.clear();
        self.ways.push((0, None));
        self.promising.clear();
        self.promising.push((
            evaluator(game, &self.waypoints[0].state).progress as i32,
            Reverse(0),
            Tier::Likely,
        ));
        let (mut record, mut most) = (f32::MIN, widest);
        while self.waypoints.len() < most
            && let Some((promise, Reverse(index), tier)) = self.promising.pop()
        {
            if tier == Tier::Likely {
                self.promising.push((promise - RELUCTANCE, Reverse(index), Tier::Unlikely));
            }
            self.go_on_from(game, index as usize, tier, false, may_begin);
            let (moves, end) = self.ways[index as usize];
            for (new, waypoint) in self.waypoints.iter().enumerate().skip(self.ways.len()) {
                if end.is_none() && game.is_won(&waypoint.state) {
                    return Some(new);
                }
                let promise = evaluator(game, &waypoint.state).progress - moves as f32;
                let rating = Rating { chance: 0.0, progress: promise };
                let end = end.or_else(|| {
                    game.is_turning(&waypoint.state).then(|| self.ends.push((waypoint.clone(), rating)))?;
                    Some(self.ends.len() as u32 - 1)
                });
                if let Some((_, best)) = end.map(|end| &mut self.ends[end as usize]) {
                    best.progress = best.progress.max(promise);
                    if promise > record {
                        (record, most) = (promise, widest.min(new + usual));
                    }
                }
                self.ways.push((moves + 1, end));
                self.promising.push((promise as i32, Reverse(new as u32), Tier::Likely));
            }
        }
        None
    }
}
