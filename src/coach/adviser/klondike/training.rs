//! Teaches the network by temporal differences, on games that it plays against shuffled packs.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::board::{Board, COLUMNS, MOST_IN_TALON, Setting};
use super::features::{FEATURES, describe};
use super::lookahead::Lookahead;
use super::network::{Network, STEP, UNITS, add};
use crate::cards::sets::PACK;

const GAMES: usize = 400_000;
const FIRST_RATE: f32 = 0.003;
const LAST_RATE: f32 = 0.0001;
/// How much of a board's target comes from later in the game rather than from the next board.
const FARSIGHT: f32 = 0.4;
/// One route in so many is taken at random, so that the network learns what poor ones are worth.
const EXPLORING: u32 = 20;

/// A new game, and the order in which its unseen cards come up.
pub(super) fn shuffled(draw: u8, rng: &mut impl Rng) -> (Setting, Board, Vec<u8>) {
    let mut pack: Vec<u8> = (0..52).collect();
    pack.shuffle(rng);
    let setting = Setting { talon: std::array::from_fn(|_| pack.pop().unwrap()), draw, worry_back: true };
    let unseen = setting.talon.iter().fold(PACK, |unseen, card| unseen ^ 1 << card);
    let down = std::array::from_fn(|column| column as u8);
    let board = Board { unseen, talon: (1 << MOST_IN_TALON) - 1, down, ..Board::default() };
    (setting, (0..COLUMNS).fold(board, |board, column| board.showing(column, pack.pop().unwrap())), pack)
}

fn learn(network: &mut Network, setting: &Setting, board: &Board, target: f32, rate: f32) {
    let (mut features, mut units) = (Vec::with_capacity(256), [0.0; UNITS]);
    describe(setting, board, &mut |feature| features.push(feature));
    features.iter().for_each(|&feature| add(&mut units, &network.rows[feature]));
    let error = (target - network.read(&units)) * rate;
    let mut change = [0.0; UNITS];
    change[0] = 0.3 * error;
    for unit in (1..UNITS).filter(|&unit| units[unit] > 0.0) {
        change[unit] = error * network.output[unit];
        network.output[unit] = (network.output[unit] + 0.3 * error * units[unit]).clamp(-0.99, 0.99);
    }
    features.iter().for_each(|&feature| add(&mut network.rows[feature], &change));
}

fn play_and_learn(network: &mut Network, draw: u8, rate: f32, rng: &mut impl Rng) {
    let (setting, mut board, mut cards) = shuffled(draw, rng);
    let mut lookahead = Lookahead::new(network, setting);
    let mut turns = Vec::new();
    let mut target = loop {
        let (chance, best) = lookahead.glance(board);
        let Some(mut end) = best else { break chance };
        let explores = rng.random_ratio(1, EXPLORING);
        if explores {
            end = *lookahead.routes.ends().nth(rng.random_range(0..lookahead.routes.ends().count())).unwrap();
        }
        turns.push((end, chance, if explores { 0.0 } else { FARSIGHT }));
        board = end.showing(end.turning().unwrap(), cards.pop().unwrap());
    };
    for (end, chance, farsight) in turns.into_iter().rev() {
        learn(network, &setting, &end, target, rate);
        target = farsight * target + (1.0 - farsight) * chance;
    }
}

pub(super) fn train() -> Vec<u8> {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let rows = (0..FEATURES).map(|_| std::array::from_fn(|_| rng.random_range(-0.02..0.02))).collect();
    let mut network = Network { rows, output: std::array::from_fn(|unit| [0.5, -0.5][unit % 2]) };
    for game in 0..GAMES {
        let rate = FIRST_RATE * (LAST_RATE / FIRST_RATE).powf(game as f32 / GAMES as f32);
        play_and_learn(&mut network, if game % 8 == 0 { 1 } else { 3 }, rate, rng);
    }
    network
        .rows
        .iter()
        .flatten()
        .chain(&network.output)
        .map(|weight| (weight / STEP).round() as i8 as u8)
        .collect()
}

#[test]
#[ignore = "rewrites weights.bin, in about three minutes of a release build"]
#[allow(clippy::disallowed_methods, reason = "it is a tool, not part of the library")]
fn train_the_network() {
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/coach/adviser/klondike/weights.bin"), train())
        .unwrap();
}
