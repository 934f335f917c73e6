//! A legal move, with what the page needs to show it before the server has answered.

use serde::Serialize;
use ts_rs::TS;

use crate::rules::{Laid, Move, Place};

#[derive(Clone, Debug, Serialize, TS)]
pub(super) struct Offer {
    /// What to send to play it.
    #[serde(rename = "move")]
    #[ts(type = "string")]
    pub played: Move,
    /// The card that the player takes hold of.
    pub card: Option<u8>,
    #[ts(type = "string")]
    pub from: Place,
    /// The pile to drop that card on. With none, anywhere will do.
    #[ts(type = "string | null")]
    pub to: Option<Place>,
    /// It is what the stock does next.
    pub draws: bool,
    /// A tap may play it without asking, because no choice that matters is taken from the player.
    pub sure: bool,
    /// The cards that it moves. What the rules then do by themselves is left out.
    pub carried: Vec<Carried>,
    /// "7 of diamonds to 8 of spades".
    pub words: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub(super) struct Carried {
    /// In the order that they will lie.
    pub cards: Vec<u8>,
    /// With none, they leave the table.
    #[ts(type = "string | null")]
    pub to: Option<Place>,
    /// They go beneath the pile.
    pub under: bool,
}

impl Carried {
    pub fn new<'a>(cards: impl IntoIterator<Item = &'a Laid>, to: Option<Place>) -> Self {
        Self { cards: cards.into_iter().map(|laid| laid.tag).collect(), to, under: false }
    }
}
