//! What a page can ask of a table.

use serde::Deserialize;
use ts_rs::TS;

use crate::app::catalogue::Choices;
use crate::app::daily::Date;
use crate::rules::{Move, Place};
use crate::store::PlayId;
use crate::table::Automation;

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Action {
    Move {
        #[serde(rename = "move")]
        #[ts(type = "string")]
        chosen: Move,
        #[serde(flatten)]
        automation: Automation,
    },
    /// A move given as a gesture: the top `count` cards of one pile dropped on another.
    Carry {
        #[ts(type = "string")]
        from: Place,
        count: usize,
        #[ts(type = "string")]
        to: Place,
        #[serde(flatten)]
        automation: Automation,
    },
    Finish,
    Undo,
    Redo,
    Restart,
    GiveUp,
    Pause,
    Resume,
    Deal {
        #[ts(optional = nullable)]
        deal: Option<String>,
        #[ts(optional = nullable)]
        rules: Option<Choices>,
        /// The game on the table is set aside, and not left. If this deal is in play already, it goes on.
        #[ts(optional = nullable)]
        visit: Option<bool>,
    },
    Daily {
        #[ts(type = "string")]
        date: Date,
        /// By default, the usual one.
        #[ts(optional = nullable)]
        level: Option<String>,
    },
    Puzzle {
        #[ts(type = "string")]
        date: Date,
    },
    GuidedDeal,
    /// Undoes until no more than so many moves are left.
    Rewind {
        moves: usize,
    },
    /// Takes up a game of the player's, past or present, after so many of its moves.
    Revisit {
        play: PlayId,
        moves: usize,
    },
    /// Goes on with a game that was set aside.
    TakeUp {
        play: PlayId,
    },
    /// In a match: leaves this deal for the next.
    Next,
}
