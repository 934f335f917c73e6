//! One player's result as a link carries it, and its check by replay.

use serde::{Deserialize, Serialize};

use super::charter::Charter;
use crate::app::base::{Code, Failure, Result, bad_request, internal, limits};
use crate::app::matches::clean_name;
use crate::rules::{Move, Position};
use crate::store::Log;
use crate::table::{Event, Play, Summary};

/// Of the mark of an attempt's first game, as much as tells it from all others.
const MARK_LETTERS: usize = 12;
/// Times beyond this are no game's, and would overflow in sums.
const LONGEST_GAME_MS: u64 = 100 * 366 * 24 * 60 * 60 * 1000;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Attempt {
    mark: String,
    pub(crate) name: String,
    games: Vec<Line>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Line {
    /// Each move's place among those that were legal, in the order of their notation.
    moves: Vec<usize>,
    /// The seconds before each move since the last, where time counts towards the score.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    waits: Vec<u32>,
    ms: u64,
    #[serde(default)]
    undos: u32,
    /// What the moves came to. It is never used, but a replay must agree with it.
    score: i64,
}

/// Bounds the work of reading or writing one link.
#[derive(Default)]
pub(crate) struct Effort(usize);

impl Effort {
    fn choices(&mut self, position: &Position) -> Result<Vec<Move>> {
        let mut legal = position.legal_moves();
        self.0 += legal.len();
        if self.0 > limits::CHOICES_A_LINK {
            return Err(too_large());
        }
        legal.sort_by_cached_key(Move::to_string);
        legal.dedup();
        Ok(legal)
    }
}

pub(super) fn too_large() -> Failure {
    Code::TooLarge.because("This challenge's link holds too much to check. Ask each player for their own.")
}

pub(super) fn short_mark(mark: &str) -> String {
    mark.chars().take(MARK_LETTERS).collect()
}

/// A finished seat, as it is stored.
pub(crate) struct Played {
    pub(super) name: String,
    pub(crate) is_askers: bool,
    pub(super) logs: Vec<Log>,
}

impl Played {
    pub(crate) fn attempt(&self, effort: &mut Effort) -> Result<Attempt> {
        let mark = self.logs.first().map(|log| short_mark(&log.origin.mark)).unwrap_or_default();
        let games = self.logs.iter().map(|log| Line::of(&log.replay()?, effort)).collect::<Result<_>>()?;
        Ok(Attempt { mark, name: self.name.clone(), games })
    }
}

impl Line {
    pub(super) fn of(play: &Play, effort: &mut Effort) -> Result<Self> {
        let Summary { elapsed_ms, undos, score, .. } = play.summary();
        let mut line =
            Self { moves: Vec::new(), waits: Vec::new(), ms: elapsed_ms.max(0) as u64, undos, score };
        let (mut position, mut clock) = (play.start().clone(), 0);
        for timed in play.counted_line() {
            let place = effort.choices(&position)?.iter().position(|&legal| legal == timed.played);
            line.moves.push(place.ok_or_else(|| internal("a move that was played is not listed as legal"))?);
            position.play(timed.played).map_err(internal)?;
            if play.game().rules().is_timed() {
                line.waits.push(timed.seconds.saturating_sub(clock));
                clock = clock.max(timed.seconds);
            }
        }
        Ok(line)
    }

    pub(super) fn replay(&self, start: Position, effort: &mut Effort) -> Result<Replayed> {
        let waits = if start.game().rules().is_timed() { self.moves.len() } else { 0 };
        let waited: u64 = self.waits.iter().copied().map(u64::from).sum();
        if self.ms > LONGEST_GAME_MS || self.waits.len() != waits || waited > self.ms / 1000 {
            return Err(bad_request("its times do not add up"));
        }
        let (mut position, mut moves) = (start.clone(), Vec::new());
        for &place in &self.moves {
            let chosen = effort.choices(&position)?.get(place).copied();
            moves.push(chosen.ok_or_else(|| bad_request("it has a move that is not legal"))?);
            position.play(moves[moves.len() - 1]).map_err(internal)?;
        }
        let seconds = self.waits.iter().scan(0, |clock: &mut u32, &wait| {
            *clock = clock.saturating_add(wait);
            Some(*clock)
        });
        let brought =
            Event::Brought { moves, seconds: seconds.collect(), undos: self.undos.min(1_000_000), hints: 0 };
        let (events, mut play) = ([brought, Event::GiveUp], Play::new(start.clone()));
        events.iter().try_for_each(|event| play.apply(event, self.ms as i64))?;
        let summary = play.summary();
        if summary.score != self.score {
            return Err(bad_request("its moves do not give its score"));
        }
        Ok(Replayed { start: Play::new(start), events, summary })
    }
}

/// An attempt that the rules have replayed, ready to be stored.
pub(crate) struct Checked {
    pub(super) mark: String,
    pub(super) name: String,
    pub(super) games: Vec<Replayed>,
}

pub(super) struct Replayed {
    pub(super) start: Play,
    pub(super) events: [Event; 2],
    pub(super) summary: Summary,
}

impl Attempt {
    pub(crate) fn mark(&self) -> String {
        short_mark(&self.mark)
    }

    /// A failure is a phrase about the attempt, unless the link as a whole is too large.
    pub(crate) fn check(&self, charter: &Charter, effort: &mut Effort) -> Result<Checked> {
        let name = clean_name(&self.name).map_err(|_| bad_request("it has no proper name"))?;
        if self.games.len() != charter.deals.len() {
            return Err(bad_request("it does not have a game for each deal"));
        }
        if !charter.undo && self.games.iter().any(|game| game.undos > 0) {
            return Err(bad_request("it was played with undo"));
        }
        let replay = |(line, &deal): (&Line, _)| line.replay(charter.opening(deal)?, effort);
        let games = self.games.iter().zip(&charter.deals).map(replay).collect::<Result<_>>()?;
        Ok(Checked { mark: self.mark(), name, games })
    }
}
