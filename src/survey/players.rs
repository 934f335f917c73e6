//! The players that a survey can measure.

use std::convert::Infallible;
use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::entry::DealResult;
use super::external::External;
use super::{Limits, Seat};
use crate::cards::DealNumber;
use crate::coach::{
    Adviser, Allowance, GreedyPlayer, Player, PlayerError, Playthrough, RandomPlayer, play_out,
};
use crate::rules::{Game, Move, Position, Seen};

const OURS: [&str; 3] = ["fair", "greedy", "random"];

/// Makes a player for one thread.
pub(crate) type NewPlayer = Arc<dyn Fn() -> Box<dyn Player> + Send + Sync>;

/// Who plays, under the name that the results give.
#[derive(Clone)]
pub(crate) struct Contestant {
    name: String,
    kind: Kind,
    /// A game ends as it stands after so many moves.
    pub(super) move_limit: Option<NonZeroUsize>,
}

#[derive(Clone)]
enum Kind {
    Ours,
    /// Its name is its command line.
    Program {
        is_told_results: bool,
    },
    Lent(NewPlayer),
}

impl Contestant {
    /// A player that the caller brings. It keeps to no limit.
    pub(crate) const fn lent(name: String, new_player: NewPlayer) -> Self {
        Self { name, kind: Kind::Lent(new_player), move_limit: None }
    }

    pub(crate) fn limited_to(self, move_limit: Option<NonZeroUsize>) -> Self {
        Self { move_limit, ..self }
    }

    /// The same program, which gets one more line when a game ends.
    pub(crate) fn told_results(self) -> Result<Self> {
        ensure!(
            matches!(self.kind, Kind::Program { .. }),
            "only another program is told results, and not `{self}`"
        );
        Ok(Self { kind: Kind::Program { is_told_results: true }, ..self })
    }

    pub(crate) const fn is_ours(&self) -> bool {
        matches!(self.kind, Kind::Ours)
    }

    /// Plays deals for one thread. A program is started once, at the first deal.
    pub(super) fn sit(&self, game: &Game, seat: Seat<'_>) -> impl FnMut(DealNumber) -> Result<DealResult> {
        let (mut program, mut lent) = (None, None);
        move |deal| match &self.kind {
            Kind::Ours => seat.run(|allowance| {
                let mut player = Timed { player: self.ours(deal), allowance, is_out_of_time: false };
                let game = self.play(&mut player, game.deal(deal));
                let out_of_time = player.is_out_of_time.then_some(seat.limits());
                let ran_short = matches!(&player.player, Ours::Fair(adviser) if adviser.ran_short());
                (
                    game.map(|game| played(&game, out_of_time)).map_err(Into::into),
                    ran_short && out_of_time.is_none(),
                )
            }),
            &Kind::Program { is_told_results } => {
                let running = match &mut program {
                    Some(running) => running,
                    None => program.insert(External::start(&self.name, seat).with_context(|| {
                        format!(
                            "the player `{self}` is neither {} nor a program that starts",
                            OURS.join(", ")
                        )
                    })?),
                };
                let game = self.play(running, game.deal(deal))?;
                if is_told_results {
                    running.tell(&game.end);
                }
                Ok(played(&game, None))
            }
            Kind::Lent(new_player) => {
                let player: &mut Box<dyn Player> = lent.get_or_insert_with(|| new_player());
                Ok(played(&self.play(player.as_mut(), game.deal(deal))?, None))
            }
        }
    }

    fn play(&self, player: &mut dyn Player, start: Position) -> Result<Playthrough, PlayerError> {
        let moves_left = self.move_limit.map_or(usize::MAX, NonZeroUsize::get);
        play_out(&mut Counted { player, moves_left }, start)
    }

    /// A player for one deal, so that a result does not depend on the thread or the shard.
    fn ours(&self, deal: DealNumber) -> Ours {
        match self.name.as_str() {
            "fair" => Ours::Fair(Adviser::new()),
            "greedy" => Ours::Simple(Box::new(GreedyPlayer::default())),
            _ => Ours::Simple(Box::new(RandomPlayer::new(deal.number() as u64))),
        }
    }
}

fn played(game: &Playthrough, out_of_time: Option<Limits>) -> DealResult {
    let won = game.end.is_won();
    DealResult::Played {
        won,
        score: game.end.score(),
        turns: game.moves.len(),
        out_of_time: out_of_time.filter(|_| !won),
    }
}

enum Ours {
    Fair(Adviser),
    Simple(Box<dyn Player>),
}

/// Gives up when its moves are spent.
struct Counted<'a> {
    player: &'a mut dyn Player,
    moves_left: usize,
}

impl Player for Counted<'_> {
    fn begin(&mut self) {
        self.player.begin();
    }

    fn choose(&mut self, seen: &Seen) -> Result<Option<Move>, PlayerError> {
        let Some(fewer) = self.moves_left.checked_sub(1) else { return Ok(None) };
        self.moves_left = fewer;
        self.player.choose(seen)
    }
}

/// Gives up when its time is out.
struct Timed<'a> {
    player: Ours,
    allowance: Allowance<'a>,
    is_out_of_time: bool,
}

impl Player for Timed<'_> {
    fn choose(&mut self, seen: &Seen) -> Result<Option<Move>, PlayerError> {
        let chosen = match &mut self.player {
            _ if (self.allowance.stop)() => None,
            Ours::Fair(adviser) => adviser.best_move_within(seen, self.allowance).ok(),
            Ours::Simple(player) => Some(player.choose(seen)?),
        };
        self.is_out_of_time = chosen.is_none();
        Ok(chosen.flatten())
    }
}

impl FromStr for Contestant {
    type Err = Infallible;

    /// One of our players by name, or else another program by its command line.
    fn from_str(text: &str) -> Result<Self, Infallible> {
        let name = text.trim();
        let kind = if OURS.contains(&name) { Kind::Ours } else { Kind::Program { is_told_results: false } };
        Ok(Self { name: name.to_owned(), kind, move_limit: None })
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}
