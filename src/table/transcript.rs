//! A play as plain data, which can be stored or sent to wherever searches run.

use serde::{Deserialize, Serialize};

use super::event::Event;
use super::play::{Objection, Play};
use crate::formats::{FormatError, Record};

#[derive(Serialize, Deserialize)]
pub(crate) struct Transcript {
    /// The game and its start, with no moves.
    pub(crate) dealt: Record,
    /// Each with the game's clock then, in milliseconds.
    pub(crate) events: Vec<(Event, i64)>,
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) enum ReplayError {
    Start(#[from] FormatError),
    Event(#[from] Objection),
}

impl Transcript {
    pub(crate) fn replay(&self) -> Result<Play, ReplayError> {
        let mut play = Play::new(self.dealt.opening()?);
        for (event, clock_ms) in &self.events {
            play.apply(event, *clock_ms)?;
        }
        Ok(play)
    }
}
