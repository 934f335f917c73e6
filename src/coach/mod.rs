//! What the solver means for a player.

mod adviser;
mod greedy;
mod klondike;
mod player;

pub use adviser::{Advice, Adviser, advise};
pub use greedy::GreedyPlayer;
pub use player::{Player, PlayerError, Playthrough, RandomPlayer, play_out};
