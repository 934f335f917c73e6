//! The planner: it finds the routes to the next unseen card, an evaluator names the likely ones, and short games
//! over the unseen cards rank those. It knows no rules.

mod blindfold;
#[cfg(test)]
pub(super) mod fitting;
mod gated;
mod network;
mod race;
mod routes;
#[cfg(test)]
pub(super) mod training;

use std::collections::BTreeMap;

use rand::Rng;
use rand::seq::SliceRandom;

pub(super) use self::blindfold::{Blindfold, Packed, Rating};
pub(super) use self::gated::{Composed, GatedNetwork};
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
    /// What a route loses in that choice for each better route with the same last move. Without this, the candidates
    /// are often one idea with different needless moves.
    pub per_rival: f32,
    /// Of the routes with a better chance than this, the shortest is played untried, to spare the player needless moves.
    pub as_good_as_won: f32,
    /// Whether each is tried only for as long as it might prove the best, where games in the mind are dear.
    pub is_raced: bool,
    /// The games in the mind for each of them: at most in a race, and otherwise at least. And the turns in one before
    /// the evaluator's word is taken.
    pub trials: usize,
    pub turns_ahead: usize,
    /// The log odds, for each unseen card, that all this gains over a player who only glances.
    pub edge: f64,
    /// In the solver's nodes, about a fifth of a second.
    pub work_for_a_chance: u64,
}

impl Manner {
    /// For a family that plays the route that looks best, with no games in the mind.
    pub const AT_A_GLANCE: Self = Self {
        quick: Reach::Short { usual: 400, widest: 400, deepest: 200 },
        thorough: Reach::Short { usual: 400, widest: 400, deepest: 200 },
        progress_worth: 1.0,
        candidates: 1,
        margin: 0.0,
        per_rival: 0.0,
        as_good_as_won: 1.0,
        is_raced: false,
        trials: 0,
        turns_ahead: 0,
        edge: 0.0,
        work_for_a_chance: 300_000,
    };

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
        let mut routes = Routes::default();
        let mut candidates = self.candidates(&mut routes, is_allowed, meter)?;
        if self.manner.is_raced {
            let best = self.race(candidates, rng, meter)?;
            return Ok(best.map_or((Vec::new(), 0.0), |(end, chance)| (routes.route_to(end), chance)));
        }
        let (mut unseen, manner, mut trials) = (self.packed.unseen.clone(), self.manner, 1);
        let mut shuffles = manner.trials.div_ceil(unseen.len().max(1));
        // Each round drops the worse half, and gives the rest twice the trials.
        loop {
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
                        let Rating { chance, progress } =
                            self.play_on(state.clone(), &unseen, manner.turns_ahead);
                        *total =
                            Rating { chance: total.chance + chance, progress: total.progress + progress };
                    }
                    meter.spend(self.routes.take_work())?;
                }
            }
            let half = candidates.len().div_ceil(2);
            self.keep_the_best(&mut candidates, half);
            (shuffles, trials) = (2 * shuffles, trials + shuffles * unseen.len());
        }
    }

    /// The routes that [`Planner::choose`] would try, best first, for a family that ranks them in its own way.
    pub fn shortlist(
        &self,
        is_allowed: &dyn Fn(G::Move) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Vec<G::Move>>, Stopped> {
        let mut routes = Routes::default();
        let candidates = self.candidates(&mut routes, is_allowed, meter)?;
        Ok(candidates.iter().map(|candidate| routes.route_to(candidate.end)).collect())
    }

    fn candidates(
        &self,
        routes: &mut Routes<G>,
        is_allowed: &dyn Fn(G::Move) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Candidate<G::State>>, Stopped> {
        let (Packed { game, start, .. }, manner) = (self.packed, self.manner);
        routes.search(game, start.clone(), manner.thorough, &self.evaluator, is_allowed);
        meter.spend(routes.take_work())?;
        let safe = routes.ends().enumerate().filter(|(_, (_, rating))| rating.chance > manner.as_good_as_won);
        if let Some((end, (state, total))) = safe.min_by_key(|&(end, _)| routes.way_back(end).count()) {
            return Ok(vec![Candidate { end, state: state.clone(), total }]);
        }
        let least = self.best_of(routes).map_or(0.0, |(_, best)| manner.merit(best)) - manner.margin;
        let likely = routes.ends().enumerate().filter(|&(_, (_, rating))| manner.merit(rating) >= least);
        let mut ranked: Vec<_> =
            likely.map(|(end, (state, total))| (manner.merit(total), end, state, total)).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut rivals = BTreeMap::new();
        for (merit, end, ..) in &mut ranked {
            let last_move = routes.way_back(*end).next().map(|(_, step)| game.haste(step));
            let better: &mut f32 = rivals.entry(last_move).or_default();
            (*merit, *better) = (*merit - manner.per_rival * *better, *better + 1.0);
        }
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let best = ranked.into_iter().take(manner.candidates);
        Ok(best.map(|(_, end, state, total)| Candidate { end, state: state.clone(), total }).collect())
    }

    fn keep_the_best(&self, candidates: &mut Vec<Candidate<G::State>>, count: usize) {
        candidates
            .sort_by(|one, other| self.manner.merit(other.total).total_cmp(&self.manner.merit(one.total)));
        candidates.truncate(count);
    }

    /// The rating for a player who only glances, after so many turns of one game in the mind.
    pub fn try_out(
        &mut self,
        turns: usize,
        rng: &mut impl Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Rating, Stopped> {
        let mut unseen = self.packed.unseen.clone();
        unseen.shuffle(rng);
        let (end, at_first) = self.glance(self.packed.start.clone());
        let rating = if turns == 0 { at_first } else { self.play_on(end, &unseen, turns) };
        meter.spend(self.routes.take_work())?;
        Ok(rating)
    }

    /// The end of the route that looks best at first sight, and its rating.
    fn glance(&mut self, state: G::State) -> (G::State, Rating) {
        self.routes.search(&self.packed.game, state.clone(), self.manner.quick, &self.evaluator, &|_| true);
        self.best_of(&self.routes).map_or((state, Rating::default()), |(end, rating)| (end.clone(), rating))
    }

    fn best_of<'b>(&self, routes: &'b Routes<G>) -> Option<(&'b G::State, Rating)> {
        routes.ends().max_by(|one, other| self.manner.merit(one.1).total_cmp(&self.manner.merit(other.1)))
    }

    /// The rating after some more turns, in which the cards come up in this order.
    fn play_on(&mut self, mut end: G::State, cards: &[Card], turns: usize) -> Rating {
        let (game, mut cards) = (&self.packed.game, cards.iter().copied());
        let mut rating = Rating::at_the_end(game, &end);
        for _ in 0..turns {
            if !turn(game, &mut end, &mut cards) {
                return Rating::at_the_end(game, &end);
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
