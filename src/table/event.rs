//! The entries of a game's log, in the form that the database keeps.

use serde::{Deserialize, Serialize};

use crate::rules::Move;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Event {
    /// A move and its auto-play.
    Moves(Vec<Move>),
    Undo,
    Redo,
    Restart,
    GiveUp,
    Hint,
    Pause,
    /// Play goes on, after a pause or after the game had left its table.
    Resume,
    /// The player left the game for a new deal, so it counts as it stands.
    Left,
    /// Another game took the table: the play with this number, to which a redo goes on.
    Replaced(i64),
    /// The player chose to go on with the game. Unlike after an undo, no redo leads away from it.
    TakenUp,
    /// The moves so far came with the game, which is untouched until the player makes one.
    Handed,
    /// Moves made elsewhere, each to be undone by itself, and the help that they were made with.
    Brought {
        moves: Vec<Move>,
        /// The game's clock at each move, where it is known.
        seconds: Vec<u32>,
        undos: u32,
        hints: u32,
    },
}
