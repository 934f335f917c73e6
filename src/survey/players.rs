//! The players that a survey can measure.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use anyhow::Result;

use super::entry::DealResult;
use super::external::External;
use super::{Limits, Seat};
use crate::cards::DealNumber;
use crate::coach::{
    Adviser, Allowance, GreedyPlayer, Player, PlayerError, Playthrough, RandomPlayer, play_out,
};
use crate::rules::{Game, Move, Seen};

const OURS: [&str; 3] = ["fair", "greedy", "random"];

/// One of our players by name, or else another program by its command line.
#[derive(Clone, Debug)]
pub(crate) struct Contestant(String);

impl Contestant {
    pub(crate) fn is_ours(&self) -> bool {
        OURS.contains(&self.0.as_str())
    }

    /// Plays deals for one thread. A program is started once, at the first deal.
    pub(super) fn sit(&self, game: &Game, seat: Seat<'_>) -> impl FnMut(DealNumber) -> Result<DealResult> {
        let mut program = None;
        move |deal| {
            if self.is_ours() {
                return seat.run(|allowance| {
                    let mut player = Timed { player: self.ours(deal), allowance, is_out_of_time: false };
                    let game = play_out(&mut player, game.deal(deal));
                    let out_of_time = player.is_out_of_time.then_some(seat.limits());
                    let ran_short = matches!(&player.player, Ours::Fair(adviser) if adviser.ran_short());
                    (
                        game.map(|game| played(&game, out_of_time)).map_err(Into::into),
                        ran_short && out_of_time.is_none(),
                    )
                });
            }
            let running = match &mut program {
                Some(running) => running,
                None => program.insert(External::start(&self.0, seat.limits().time()).map_err(|error| {
                    let names = OURS.join(", ");
                    error.context(format!("the player `{self}` is neither {names} nor a program that starts"))
                })?),
            };
            Ok(played(&play_out(running, game.deal(deal))?, None))
        }
    }

    /// A player for one deal, so that a result does not depend on the thread or the shard.
    fn ours(&self, deal: DealNumber) -> Ours {
        match self.0.as_str() {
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

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.trim().to_owned()))
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
