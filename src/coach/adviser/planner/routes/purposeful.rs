//! The search for games in which a card is best turned soon, but the best way to it may be long.
//!
//! Most orders of moves are aimless, so it follows those in which each move makes the next one possible.

use super::pursuit::Trail;
use super::{Routes, Waypoint};
use crate::coach::adviser::planner::{Blindfold, Rating};
use crate::solver::Tier;

impl<G: Blindfold> Routes<G> {
    /// A detour is a move that was open a move earlier too, or going on where a card can be turned. Gives a waypoint that is won.
    pub(super) fn pursue(
        &mut self,
        game: &G,
        [usual, widest, deepest]: [usize; 3],
        may_begin: &dyn Fn(G::Move) -> bool,
    ) -> Option<usize> {
        if !game.has_more_to_turn(&self.waypoints[0].state) {
            return self.spread(game, [0, 0, deepest], may_begin);
        }
        self.pursuit.begin();
        let mut searched = 0;
        while searched < if self.ends.is_empty() { widest } else { usual }
            && let Some(index) = self.pursuit.next_waypoint()
        {
            let (first_new, trail) = (self.waypoints.len(), self.pursuit.to_waypoints[index]);
            let passed_over = self.branch(game, index, may_begin);
            // The only move is no detour.
            let old = if self.moves.len() > 1 { trail.offered } else { 0 };
            let could_turn = passed_over != self.waypoints[index].passed_over;
            for new in first_new..self.waypoints.len() {
                let is_old = self.pursuit.to_waypoints[new].played & !trail.played & old != 0;
                self.waypoints[new].passed_over = passed_over;
                self.pursuit.waiting[usize::from(is_old) + usize::from(could_turn)].push_back(new as u32);
            }
            searched += 1;
        }
        None
    }

    /// Adds all that is a move away from a waypoint. Gives the moves that could have turned a card so far.
    #[inline]
    fn branch(&mut self, game: &G, index: usize, may_begin: &dyn Fn(G::Move) -> bool) -> u128 {
        let Waypoint { state, mut passed_over, .. } = self.waypoints[index].clone();
        self.moves.list(game, &state, Tier::Likely);
        let offered = self.moves.iter().fold(0, |all, &step| all | game.haste(step));
        let played = self.pursuit.to_waypoints[index].played;
        for listed in 0..self.moves.len() {
            let (step, name) = (self.moves[listed], game.haste(self.moves[listed]));
            if passed_over & name != 0 || index == 0 && !may_begin(step) {
                continue;
            }
            let mut next = Waypoint { state: state.clone(), from: Some((index as u32, step)), passed_over };
            game.play(&mut next.state, step);
            let trail = Trail { played: played | name, offered };
            if game.is_turning(&next.state) {
                passed_over |= name;
                if !self.pursuit.to_ends.iter().any(|other| trail.pads(other)) {
                    self.pursuit.to_ends.push(trail);
                    self.ends.push((next, Rating::default()));
                }
            } else if self.is_new(game, &next.state) {
                self.pursuit.to_waypoints.push(trail);
                self.waypoints.push(next);
            }
        }
        passed_over
    }
}
