//! The search for games in which most moves can be taken back, so that there are too many states to see them all.
//!
//! It goes best first. A move waits unplayed, with the promise of its state and its own
//! [prospect](Blindfold::prospect), so that few ratings are spent on poor ones.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Routes, WORK_OF_A_RATING, Waypoint};
use crate::coach::adviser::planner::{Blindfold, Rating};

/// Promise is counted in whole numbers, of which a doubling of the odds is so many.
const DOUBLING: f32 = 65536.0;
/// What a state loses in promise each time that the number of its kin doubles.
const CROWDING: f32 = 0.08;

/// About the logarithm of the odds, which a number's own bits give, and the progress.
fn promise(Rating { chance, progress }: Rating) -> i32 {
    let odds = (chance + 1e-5) / (1.00001 - chance);
    (odds.to_bits() >> 7) as i32 + (DOUBLING * progress) as i32
}

impl<G: Blindfold> Routes<G> {
    /// Keeps the best end of each kinship. Gives a waypoint that is won.
    pub(super) fn follow_promise(
        &mut self,
        game: &G,
        [usual, widest]: [usize; 2],
        slack: f32,
        evaluator: &impl Fn(&G, &G::State) -> Rating,
        may_begin: &dyn Fn(G::Move) -> bool,
    ) -> Option<usize> {
        let promises = vec![promise(evaluator(game, &self.waypoints[0].state))];
        let mut search = Promising {
            routes: self,
            game,
            evaluator,
            may_begin,
            promises,
            kinships: Vec::new(),
            best: 0,
            rated: 0,
        };
        let win = search.try_likely_moves(usual, widest, slack);
        if win.is_none() && search.kinships.is_empty() {
            search.try_unlikely_moves(usual / 2);
        }
        win
    }
}

struct Promising<'a, G: Blindfold, E> {
    routes: &'a mut Routes<G>,
    game: &'a G,
    evaluator: &'a E,
    may_begin: &'a dyn Fn(G::Move) -> bool,
    /// Of each waypoint.
    promises: Vec<i32>,
    /// Of each end.
    kinships: Vec<u16>,
    /// The promise of the best end.
    best: i32,
    rated: usize,
}

impl<G: Blindfold, E: Fn(&G, &G::State) -> Rating> Promising<'_, G, E> {
    /// Gives a waypoint that is won.
    fn try_likely_moves(&mut self, usual: usize, widest: usize, slack: f32) -> Option<usize> {
        let (game, mut crowds) = (self.game, [0u32; 256]);
        let (mut waiting, mut origins) =
            (BinaryHeap::with_capacity(4 * usual), Vec::with_capacity(4 * usual));
        self.routes.moves.clear();
        let mut reached = Some(0);
        loop {
            if let Some(index) = reached {
                let state = &self.routes.waypoints[index].state;
                if game.is_won(state) {
                    return Some(index);
                }
                let crowd = &mut crowds[usize::from(game.kinship(state) % 256)];
                *crowd += 1;
                let promise = self.promises[index] - (DOUBLING * CROWDING) as i32 * crowd.ilog2() as i32;
                game.moves(state, &mut self.routes.moves);
                for &step in &self.routes.moves[origins.len()..] {
                    let promise = promise + (DOUBLING * game.prospect(state, step)) as i32;
                    // One number orders faster than a pair. Among equals, the first listed goes first.
                    waiting.push(i64::from(promise) << 32 | i64::from(!(origins.len() as u32)));
                    origins.push(index);
                }
            }
            let next = waiting.pop()?;
            let is_hopeless = ((next >> 32) as i32) < self.best - (DOUBLING * slack) as i32;
            if is_hopeless || self.rated >= if self.kinships.is_empty() { widest } else { usual } {
                return None;
            }
            let listed = !(next as u32) as usize;
            reached = self.try_move(origins[listed], self.routes.moves[listed]);
        }
    }

    /// From the best states, follows the best of the unlikely moves until a card is turned.
    fn try_unlikely_moves(&mut self, ratings: usize) {
        let limit = self.rated + ratings;
        let mut starts: BinaryHeap<_> = self.promises.iter().copied().zip((0..).map(Reverse)).collect();
        while (self.rated < limit || self.kinships.is_empty())
            && let Some((_, Reverse(start))) = starts.pop()
        {
            let mut next = Some(start);
            while let Some(index) = next {
                self.routes.moves.clear();
                self.game.unlikely_moves(&self.routes.waypoints[index].state, &mut self.routes.moves);
                let first_new = self.promises.len();
                for listed in 0..self.routes.moves.len() {
                    self.try_move(index, self.routes.moves[listed]);
                }
                next = (first_new..self.promises.len()).max_by_key(|&new| self.promises[new]);
            }
        }
    }

    /// Gives the waypoint that it adds, if it leads to a new state and turns no card.
    fn try_move(&mut self, index: usize, step: G::Move) -> Option<usize> {
        let (game, routes) = (self.game, &mut *self.routes);
        if index == 0 && !(self.may_begin)(step) {
            return None;
        }
        let mut next = Waypoint { from: Some((index as u32, step)), ..routes.waypoints[index].clone() };
        game.play(&mut next.state, step);
        if !routes.is_new(game, &next.state) {
            return None;
        }
        let rating = (self.evaluator)(game, &next.state);
        (self.rated, routes.work) = (self.rated + 1, routes.work + WORK_OF_A_RATING);
        if !game.is_turning(&next.state) {
            self.promises.push(promise(rating));
            routes.waypoints.push(next);
            return Some(self.promises.len() - 1);
        }
        let kinship = game.kinship(&next.state);
        self.best = self.best.max(promise(rating));
        match self.kinships.iter().position(|&other| other == kinship) {
            Some(kin) if promise(routes.ends[kin].1) >= promise(rating) => {}
            Some(kin) => routes.ends[kin] = (next, rating),
            None => {
                self.kinships.push(kinship);
                routes.ends.push((next, rating));
            }
        }
        None
    }
}
