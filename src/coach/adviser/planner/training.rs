//! Teaches a network by temporal differences, on games that it plays against shuffled packs.

mod gated;
mod pupil;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(in crate::coach::adviser) use self::gated::train_gated;
use super::network::{UNITS, Units, add, weight_of};
use super::{Described, Manner, Network, Packed, Planner, Rating, Reach, turn};
use crate::rules::{Game, Position};

const FIRST_RATE: f32 = 0.008;
const LAST_RATE: f32 = 0.0001;
/// How much of a state's target comes from later in the game rather than from the next state.
const FARSIGHT: f32 = 0.4;
/// One route in so many is taken at random, so that the network learns what poor ones are worth.
const EXPLORING: u32 = 20;
/// A stored weight holds no more.
const HEAVIEST: f32 = 0.77;

/// The weights after so many deals of these games in turn, as [`Network::from_bytes`] reads them.
pub(in crate::coach::adviser) fn train<G: Described>(
    games: &[Game],
    deals: usize,
    pack: impl Fn(&Position) -> Option<Packed<G>>,
    manner: &Manner,
    from: Option<&Network>,
) -> Vec<u8> {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let signs = |period: usize| std::array::from_fn(|unit| [0.5, -0.5][unit / period % 2]);
    let mut network =
        from.cloned().unwrap_or(Network { rows: Vec::new(), chance: signs(1), progress: signs(2) });
    for (deal, game) in (0..deals).zip(games.iter().cycle()) {
        let rate = FIRST_RATE * (LAST_RATE / FIRST_RATE).powf(deal as f32 / deals as f32);
        play_and_learn(&mut network, &pack(&game.deal_with(rng)).unwrap(), manner, rate, rng);
    }
    let weights = network.rows.iter().flatten().chain(&network.chance).chain(&network.progress);
    weights.copied().map(stored).collect()
}

/// The byte that stands for the nearest weight.
fn stored(weight: f32) -> u8 {
    let error = |stored: &i8| (weight_of(*stored) - weight).abs();
    (-i8::MAX..=i8::MAX).min_by(|one, other| error(one).total_cmp(&error(other))).unwrap() as u8
}

fn play_and_learn<G: Described>(
    network: &mut Network,
    packed: &Packed<G>,
    manner: &Manner,
    rate: f32,
    rng: &mut impl Rng,
) {
    let (game, mut state, mut cards) = (&packed.game, packed.start.clone(), packed.unseen.clone());
    cards.shuffle(rng);
    let mut planner = Planner::new(packed, manner, |game: &G, state: &G::State| network.rate(game, state));
    let (mut turns, mut cards) = (Vec::new(), cards.into_iter());
    let mut target = loop {
        let (_, best) = planner.glance(state);
        let (routes, explores) = (&planner.routes, rng.random_ratio(1, EXPLORING));
        let mut ends = routes.ends().enumerate();
        let (number, (end, _)) = if explores {
            ends.nth(rng.random_range(0..routes.ends().count())).unwrap()
        } else {
            ends.find(|(_, (_, rating))| manner.merit(*rating) == manner.merit(best)).unwrap()
        };
        // A guided search rates the states along the way too.
        let along = routes.way_back(number).filter(|_| matches!(manner.quick, Reach::Guided { .. }));
        let mut lessons: Vec<G::State> = along.map(|(state, _)| state.clone()).collect();
        // The first is never rated.
        lessons.pop();
        state = end.clone();
        lessons.extend(game.is_turning(end).then(|| end.clone()));
        let goes_on = turn(game, &mut state, &mut cards);
        turns.push((lessons, best, if explores && goes_on { 0.0 } else { FARSIGHT }));
        if !goes_on {
            break best;
        }
    };
    let mut features = Vec::new();
    for (lessons, best, farsight) in turns.into_iter().rev() {
        for state in &lessons {
            features.clear();
            game.describe(state, &mut |feature| features.push(feature));
            learn(network, &features, target, rate, rng);
        }
        let blend = |later: f32, next: f32| farsight * later + (1.0 - farsight) * next;
        target = Rating {
            chance: blend(target.chance, best.chance),
            progress: blend(target.progress, best.progress),
        };
    }
}

fn learn(network: &mut Network, features: &[usize], target: Rating, rate: f32, rng: &mut impl Rng) {
    let rows = features.iter().map(|feature| feature + 1).fold(network.rows.len(), usize::max);
    network.rows.resize_with(rows, || std::array::from_fn(|_| rng.random_range(-0.02..0.02)));
    let mut units = [0.0; UNITS];
    features.iter().for_each(|&feature| add(&mut units, &network.rows[feature]));
    let (given, mut change): (Rating, Units) = (network.read(&units), [0.0; UNITS]);
    let of_chance = (target.chance - given.chance) * rate;
    // Nothing bounds this error, as the chance's is bounded, so it is heeded less.
    let of_progress = (target.progress - given.progress).clamp(-1.0, 1.0) * rate * 0.25;
    change[0] = 0.3 * of_chance;
    for (error, output) in [(of_chance, &mut network.chance), (of_progress, &mut network.progress)] {
        for unit in (1..UNITS).filter(|&unit| units[unit] > 0.0) {
            change[unit] += error * output[unit];
            output[unit] = (output[unit] + 0.3 * error * units[unit]).clamp(-HEAVIEST, HEAVIEST);
        }
    }
    for &feature in features {
        let row = network.rows[feature].iter_mut();
        row.zip(change).for_each(|(weight, change)| *weight = (*weight + change).clamp(-HEAVIEST, HEAVIEST));
    }
}
