//! The planner: it finds the routes to the next unseen card, an evaluator names the likely ones, and short games
//! over the unseen cards rank those. It knows no rules.

mod blindfold;
mod network;
mod routes;
#[cfg(test)]
pub(super) mod training;

use rand::Rng;
use rand::seq::SliceRandom;

pub(super) use self::blindfold::{Blindfold, Packed, Rating};
pub(super) use self::network::{Described, Kinds, Network, exp};
pub(super) use self::routes::Reach;
use self::routes::Routes;
use crate::cards::Card;
use crate::solver::{Meter, Stopped};

/// How a family is planned for.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    /// For the games played in the mind, and for the one on the table.
    pub quick: Reach,
    pub thorough: Reach,
    /// What a unit of progress is worth, in wins.
    pub progress_worth: f32,
    /// How many routes are tried in the mind, of those whose merit is within the margin of the best.
    pub candidates: usize,
    pub margin: f32,
    /// The fewest games in the mind for each of them, and the turns in one before the evaluator's word is taken.
    pub trials: usize,
    pub turns_ahead: usize,
    /// The log odds, for each unseen card, that all this gains over a player who only glances.
    pub edge: f64,
    /// In the solver's nodes, about a fifth of a second.
    pub work_for_a_chance: u64,
}

impl Manner {
    fn merit(&self, rating: Rating) -> f32 {
        rating.chance + self.progress_worth * rating.progress
    }
}

pub(super) struct Planner<'a, G: Blindfold, E> {
    packed: &'a Packed<G>,
    manner: &'a Manner,
    evaluator: E,
    routes: Routes<G>,
}

/// A route under consideration, with the sum of its ratings.
struct Candidate<S> {
    end: usize,
    state: S,
    total: Rating,
}

impl<'a, G: Blindfold, E: Fn(&G, &G::State) -> Rating> Planner<'a, G, E> {
    pub fn new(packed: &'a Packed<G>, manner: &'a Manner, evaluator: E) -> Self {
        Self { packed, manner, evaluator, routes: Routes::default() }
    }

    /// The best route that begins with an allowed move, and the chance after it for a player who only glances.
    pub fn choose(
        &mut self,
        is_allowed: &dyn Fn(G::Move) -> bool,
        rng: &mut impl Rng,
        meter: &mut Meter<'_>,
    ) -> Result<(Vec<G::Move>, f32), Stopped> {
        let (Packed { game, start, unseen }, manner) = (self.packed, self.manner);
        let mut routes = Routes::default();
        routes.search(game, *start, manner.thorough, &self.evaluator, is_allowed);
        meter.spend(routes.take_work())?;
        let candidate = |(end, (state, total))| Candidate { end, state, total };
        let mut candidates: Vec<_> = routes.ends().enumerate().map(candidate).collect();
        let least = self.best_of(&routes).map_or(0.0, |(_, best)| manner.merit(best)) - manner.margin;
        candidates.retain(|candidate| manner.merit(candidate.total) >= least);

        let mut unseen = unseen.clone();
        let (mut kept, mut trials) = (manner.candidates, 1);
        let mut shuffles = manner.trials.div_ceil(unseen.len().max(1));
        // Each round drops the worse half, and gives the rest twice the trials.
        loop {
            candidates.sort_by(|one, other| manner.merit(other.total).total_cmp(&manner.merit(one.total)));
            candidates.truncate(kept);
            match &candidates[..] {
                [] => return Ok((Vec::new(), 0.0)),
                [best] => return Ok((routes.route_to(best.end), best.total.chance / trials as f32)),
                _ => {}
            }
            for _ in 0..shuffles {
                unseen.shuffle(rng);
                // Every card comes first once, and all candidates meet the same cards.
                for _ in 0..unseen.len() {
                    unseen.rotate_left(1);
                    for Candidate { state, total, .. } in &mut candidates {
                        let Rating { chance, progress } = self.play_on(*state, &unseen, manner.turns_ahead);
                        *total =
                            Rating { chance: total.chance + chance, progress: total.progress + progress };
                    }
                    meter.spend(self.routes.take_work())?;
                }
            }
            (kept, shuffles, trials) =
                (candidates.len().div_ceil(2), 2 * shuffles, trials + shuffles * unseen.len());
        }
    }

    /// The chance for a player who only glances, after so many turns of one game in the mind.
    pub fn try_out(
        &mut self,
        turns: usize,
        rng: &mut impl Rng,
        meter: &mut Meter<'_>,
    ) -> Result<f32, Stopped> {
        let mut unseen = self.packed.unseen.clone();
        unseen.shuffle(rng);
        let (end, at_first) = self.glance(self.packed.start);
        let rating = if turns == 0 { at_first } else { self.play_on(end, &unseen, turns) };
        meter.spend(self.routes.take_work())?;
        Ok(rating.chance)
    }

    /// The end of the route that looks best at first sight, and its rating.
    fn glance(&mut self, state: G::State) -> (G::State, Rating) {
        self.routes.search(&self.packed.game, state, self.manner.quick, &self.evaluator, &|_| true);
        self.best_of(&self.routes).unwrap_or((state, Rating::default()))
    }

    fn best_of(&self, routes: &Routes<G>) -> Option<(G::State, Rating)> {
        routes.ends().max_by(|one, other| self.manner.merit(one.1).total_cmp(&self.manner.merit(other.1)))
    }

    /// The rating after some more turns, in which the cards come up in this order.
    fn play_on(&mut self, mut end: G::State, cards: &[Card], turns: usize) -> Rating {
        let (game, mut cards) = (&self.packed.game, cards.iter().copied());
        let mut rating = Rating::at_the_end(game, &end);
        for _ in 0..turns {
            if !turn(game, &mut end, &mut cards) {
                break;
            }
            (end, rating) = self.glance(end);
        }
        rating
    }
}

impl Rating {
    fn at_the_end<G: Blindfold>(game: &G, state: &G::State) -> Self {
        Self { chance: game.is_won(state).into(), progress: game.progress(state) }
    }
}

/// Shows the cards that are being turned, and says whether there were any.
fn turn<G: Blindfold>(game: &G, state: &mut G::State, cards: &mut impl Iterator<Item = Card>) -> bool {
    let mut has_turned = false;
    while game.is_turning(state)
        && let Some(card) = cards.next()
    {
        game.show(state, card);
        has_turned = true;
    }
    has_turned
}
