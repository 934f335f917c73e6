//! Players that never peek: what one is, and the simple ones that the adviser is measured against.

mod greedy;
mod player;
mod random;

pub use greedy::GreedyPlayer;
pub(crate) use player::Referee;
pub use player::{Player, PlayerError, Playthrough, play_out};
pub use random::RandomPlayer;
