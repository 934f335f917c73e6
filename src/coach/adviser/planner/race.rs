//! Ranks routes where games in the mind are dear: each is tried only for as long as it might prove the best.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::{Blindfold, Candidate, Planner, Rating};
use crate::cards::Card;
use crate::solver::{Meter, Stopped};

/// The games of a lap begin with cards that are spread evenly over the ranks.
const LAP: usize = 13;
/// How many games the evaluator's first word counts for.
const FIRST_WORD: f32 = 6.0;
/// A route drops out when, even with a standard error in its favour, it would gain less than this on the leader.
const TRIFLE: f32 = 0.0003;

/// A candidate, with its rating in each game so far.
struct Runner<S> {
    candidate: Candidate<S>,
    games: Vec<Rating>,
}

impl<S> Runner<S> {
    fn mean(&self, of: impl Fn(Rating) -> f32) -> f32 {
        let sum: f32 = self.games.iter().map(|&rating| of(rating)).sum();
        (FIRST_WORD * of(self.candidate.total) + sum) / (FIRST_WORD + self.games.len() as f32)
    }

    /// The standard error of its lead over another, which met the same cards.
    fn doubt(&self, other: &Self) -> f32 {
        let leads = || self.games.iter().zip(&other.games).map(|(mine, theirs)| mine.chance - theirs.chance);
        let count = self.games.len() as f32;
        let mean = leads().sum::<f32>() / count;
        leads().map(|lead| (lead - mean) * (lead - mean)).sum::<f32>().sqrt() / count
    }
}

impl<G: Blindfold, E: Fn(&G, &G::State) -> Rating> Planner<'_, G, E> {
    /// The end of the best candidate, and its chance.
    pub(super) fn race(
        &mut self,
        candidates: Vec<Candidate<G::State>>,
        rng: &mut impl Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(usize, f32)>, Stopped> {
        let (manner, mut by_rank) = (self.manner, self.packed.unseen.clone());
        by_rank.sort_by_key(|card| card.rank());
        let merit = |runner: &Runner<G::State>| runner.mean(|rating| manner.merit(rating));
        let mut runners: Vec<_> =
            candidates.into_iter().map(|candidate| Runner { candidate, games: Vec::new() }).collect();
        let mut offset: f32 = rng.random();
        while runners.len() > 1 && !by_rank.is_empty() && runners[0].games.len() < manner.trials {
            // By the golden ratio, each lap falls between the earlier ones.
            offset = (offset + 0.618_034) % 1.0;
            for game in 0..LAP {
                let cards = beginning_at(&by_rank, (game as f32 + offset) / LAP as f32, rng);
                for Runner { candidate, games } in &mut runners {
                    games.push(self.play_on(candidate.state.clone(), &cards, manner.turns_ahead));
                    meter.spend(self.routes.take_work())?;
                }
            }
            runners.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
            let leader = runners.remove(0);
            runners.retain(|runner| merit(runner) + runner.doubt(&leader) > merit(&leader) + TRIFLE);
            runners.insert(0, leader);
        }
        Ok(runners.first().map(|best| (best.candidate.end, best.mean(|rating| rating.chance))))
    }
}

/// The cards in a random order, but for the first, which is the one that lies this share of the way through them.
fn beginning_at(cards: &[Card], share: f32, rng: &mut impl Rng) -> Vec<Card> {
    let mut order = cards.to_vec();
    order.swap(0, ((share * cards.len() as f32) as usize).min(cards.len() - 1));
    order[1..].shuffle(rng);
    order
}
