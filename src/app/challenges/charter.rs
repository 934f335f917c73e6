//! A challenge's terms.

use crate::app::base::{Result, internal};
use crate::cards::DealNumber;
use crate::rules::{Game, Position};

/// What every link to one challenge agrees on.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Charter {
    pub(super) mark: String,
    pub(super) title: String,
    pub(super) game: Game,
    pub(super) deals: Vec<DealNumber>,
    pub(super) winnable: bool,
    pub(super) undo: bool,
}

impl Charter {
    /// As a seat is dealt it, which is from its piles.
    pub(super) fn opening(&self, deal: DealNumber) -> Result<Position> {
        self.game.position(self.game.deal(deal).setup()).map_err(internal)
    }
}
