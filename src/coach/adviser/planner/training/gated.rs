//! Teaches a gated network. Its games take far longer to play than to learn from, so each is studied several times.

use std::collections::VecDeque;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::pupil::{Episode, Next, Pupil, Sight};
use crate::coach::adviser::planner::{Composed, GatedNetwork, Manner, Packed, Planner, Rating, turn};
use crate::rules::{Game, Position};

const FIRST_RATE: f32 = 0.00015;
const LAST_RATE: f32 = 0.000012;
/// A deal of several cards is tried so many times, to take some of the luck out of its target.
const DEALS_TRIED: usize = 3;
/// How many games are remembered, and how often each is studied.
const REMEMBERED: usize = 20_000;
const STUDIES: usize = 4;
/// A game whose chance is as near as this to none or to all is soon given up.
const SETTLED: f32 = 0.015;

/// The weights after so many deals of these games in turn, as [`GatedNetwork::from_bytes`] reads them.
pub(in crate::coach::adviser) fn train_gated<G: Composed>(
    games: &[Game],
    deals: usize,
    pack: impl Fn(&Position) -> Option<Packed<G>>,
    manner: &Manner,
) -> Vec<u8> {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let (mut pupil, mut episodes) = (Pupil::new::<G>(rng), VecDeque::new());
    for (deal, game) in (0..deals).zip(games.iter().cycle()) {
        let rate = FIRST_RATE * (LAST_RATE / FIRST_RATE).powf(deal as f32 / deals as f32);
        episodes.push_back(play(&pupil.network, &pack(&game.deal_with(rng)).unwrap(), manner, rng));
        // The earliest games were played worst, so they are soon forgotten.
        if episodes.len() > REMEMBERED.min(1000 + deal / 2) {
            episodes.pop_front();
        }
        for _ in 0..STUDIES {
            pupil.study(&episodes[rng.random_range(0..episodes.len())], rate);
        }
    }
    pupil.weights()
}

fn play<G: Composed>(
    network: &GatedNetwork,
    packed: &Packed<G>,
    manner: &Manner,
    rng: &mut impl Rng,
) -> Episode {
    let (game, mut cards, mut turns) = (&packed.game, packed.unseen.clone(), Vec::new());
    let mut planner = Planner::new(packed, manner, network.evaluator());
    let next = |(end, rating): (G::State, Rating)| match game.is_turning(&end) {
        true => Next::Turning(Sight::of(game, &end)),
        false => Next::Over(rating.chance),
    };
    let (mut end, mut rating) = planner.glance(packed.start.clone());
    loop {
        let is_settled = rating.chance.min(1.0 - rating.chance) < SETTLED;
        if !game.is_turning(&end) || is_settled && rng.random_ratio(1, 5) {
            return Episode { turns, last: next((end, rating)) };
        }
        let mut tries = Vec::new();
        loop {
            let (mut state, mut order) = (end.clone(), cards.clone());
            order.shuffle(rng);
            let mut rest = order.into_iter();
            turn(game, &mut state, &mut rest);
            let is_a_deal = cards.len() - rest.len() > 2;
            tries.push((planner.glance(state), rest));
            if !is_a_deal || tries.len() == DEALS_TRIED {
                break;
            }
        }
        let chances: Vec<f32> = tries.iter().map(|((_, rating), _)| rating.chance).collect();
        let (followed, rest) = tries.swap_remove(draw_by_doubt(&chances, rng));
        turns.push((Sight::of(game, &end), tries.into_iter().map(|(other, _)| next(other)).collect()));
        ((end, rating), cards) = (followed, rest.collect());
    }
}

/// There is most to learn where the result is most in doubt.
fn draw_by_doubt(chances: &[f32], rng: &mut impl Rng) -> usize {
    let doubt = |chance: &f32| chance * (1.0 - chance) + 1e-4;
    let mut lot = rng.random::<f32>() * chances.iter().map(doubt).sum::<f32>();
    let drawn = chances.iter().position(|chance| {
        lot -= doubt(chance);
        lot < 0.0
    });
    drawn.unwrap_or(0)
}
