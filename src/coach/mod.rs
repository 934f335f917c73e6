//! What the solver means for a player.

mod player;

pub use player::{Player, PlayerError, Playthrough, RandomPlayer, play_out};
