//! How far simple players get with a deal, which is what its grade goes by.

use std::cmp::Reverse;
use std::collections::HashSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::coach::progress::Progress;
use crate::coach::{Player, PlayerError, play_out};
use crate::rules::{Family, Move, Place, Position, Seen};
use crate::solver::{Meter, Stopped};

const PLAYERS: u64 = 10;
/// A player gives up after so many moves without progress.
const MOST_IDLE_MOVES: u32 = 40;
/// Up to this much is added to each move's appeal at random, so that the players differ.
const WHIM: u32 = 15;

/// Greater for a deal that simple players get further with, or as far in fewer moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ease {
    progress: i64,
    brevity: Reverse<usize>,
}

impl Ease {
    pub fn of(start: &Position, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let mut sum = Self::default();
        for seed in 0..PLAYERS {
            let game = play_out(&mut CasualPlayer::new(seed, meter), start.clone()).map_err(|_| Stopped)?;
            sum.progress += progress(&game.end);
            sum.brevity.0 += game.moves.len();
        }
        Ok(sum)
    }
}

/// In cards, from an origin that depends on the game.
fn progress(position: &Position) -> i64 {
    let Progress { founded, face_down, .. } = Progress::of(position);
    match position.game().rules().family {
        Family::Folding(_) => -position.score(),
        Family::Pairing(ref rules) if !rules.has_waste() => -position.score(),
        Family::Chaining(_) | Family::Pairing(_) => -(position.piles().in_tableau() as i64),
        Family::Building(_)
        | Family::Storing(_)
        | Family::Grid(_)
        | Family::Clock(_)
        | Family::Gaps(_)
        | Family::Discarding(_) => founded as i64 - face_down as i64,
    }
}

/// Plays whatever looks good at a glance, and never thinks ahead. It fails only when it is stopped.
struct CasualPlayer<'m, 'a> {
    meter: &'m mut Meter<'a>,
    rng: ChaCha8Rng,
    visited: HashSet<Vec<u8>>,
    /// The most progress made with the fewest cards unseen, and the moves since.
    furthest: (i64, Reverse<usize>),
    idle_moves: u32,
}

impl<'m, 'a> CasualPlayer<'m, 'a> {
    fn new(seed: u64, meter: &'m mut Meter<'a>) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self { meter, rng, visited: HashSet::new(), furthest: (i64::MIN, Reverse(0)), idle_moves: 0 }
    }
}

impl Player for CasualPlayer<'_, '_> {
    fn choose(&mut self, seen: &Seen) -> Result<Option<Move>, PlayerError> {
        let here = seen.stand_in();
        let reached = (progress(here), Reverse(seen.unseen().len()));
        self.idle_moves = if reached > self.furthest { 0 } else { self.idle_moves + 1 };
        self.furthest = self.furthest.max(reached);
        if self.idle_moves > MOST_IDLE_MOVES {
            return Ok(None);
        }
        self.visited.insert(here.fingerprint());
        let mut legal = self.meter.legal_moves(here)?;
        legal.sort_by_cached_key(|&each| Reverse(appeal(here, each) + self.rng.random_range(0..WHIM)));
        for each in legal {
            self.meter.handle(here)?;
            if here.after(each).is_ok_and(|there| !self.visited.contains(&there.fingerprint())) {
                return Ok(Some(each));
            }
        }
        Ok(None)
    }
}

fn appeal(position: &Position, legal: Move) -> u32 {
    let is_building = matches!(position.game().rules().family, Family::Building(_));
    match legal {
        Move::Draw | Move::Redeal => 20,
        Move::Shift { to: Place::Foundation(_), .. } => 70,
        Move::Shift { from: Place::Foundation(_), .. } => 0,
        Move::Shift { to: Place::Cell(_), .. } => 20,
        Move::Shift { card, from: from @ Place::Tableau(_), to, twin } if is_building => {
            let depth = position.locate(card, from, twin).map_or(0, |(_, depth)| depth);
            let target = position.piles().top(to);
            let follows_suit = target.is_some_and(|top| top.suit() == card.suit());
            let worth = match position.pile(from)[..depth].last() {
                Some(under) if !under.up => 50,
                // It only trades one place for another as good.
                Some(under) if under.card.rank() == card.rank() + 1 => 0,
                None if target.is_none() => 0,
                _ => 40,
            };
            worth + if follows_suit { 5 } else { 0 }
        }
        Move::Shift { .. } | Move::Pair(..) | Move::Discard { .. } => 40,
    }
}
