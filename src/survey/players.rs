//! The players that a survey can measure.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use anyhow::Result;

use super::Limits;
use super::external::External;
use crate::cards::DealNumber;
use crate::coach::{Adviser, GreedyPlayer, Player, Playthrough, RandomPlayer, play_out};
use crate::rules::Game;

/// Makes a player for one deal from a seed, so that a result does not depend on the thread or the shard.
type NewPlayer = fn(u64) -> Box<dyn Player>;

const OURS: &[(&str, NewPlayer)] = &[
    ("fair", |_| Box::new(Adviser::new())),
    ("greedy", |_| Box::new(GreedyPlayer::default())),
    ("random", |seed| Box::new(RandomPlayer::new(seed))),
];

/// One of our players by name, or else another program by its command line.
#[derive(Clone, Debug)]
pub(crate) struct Contestant(String);

impl Contestant {
    /// Plays deals for one thread. A program is started once, at the first deal.
    pub(super) fn seat(&self, game: &Game, limits: Limits) -> impl FnMut(DealNumber) -> Result<Playthrough> {
        let ours = OURS.iter().find(|(name, _)| *name == self.0);
        let mut program = None;
        move |deal| {
            let start = game.deal(deal);
            if let Some((_, new_player)) = ours {
                return Ok(play_out(&mut *new_player(deal.number() as u64), start)?);
            }
            let running = match &mut program {
                Some(running) => running,
                None => program.insert(External::start(&self.0, limits.time()).map_err(|error| {
                    let names: Vec<&str> = OURS.iter().map(|&(name, _)| name).collect();
                    error.context(format!(
                        "the player `{self}` is neither {} nor a program that starts",
                        names.join(", ")
                    ))
                })?),
            };
            Ok(play_out(running, start)?)
        }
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
