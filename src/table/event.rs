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
    Resume,
    /// A new deal took the table: the play with this number, to which a redo goes on.
    Replaced(i64),
    /// Moves made elsewhere, each to be undone by itself, and the help that they were made with.
    Brought {
        moves: Vec<Move>,
        /// The game's clock at each move, where it is known.
        seconds: Vec<u32>,
        undos: u32,
        hints: u32,
    },
}
