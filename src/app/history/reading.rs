//! Who may read a stored game.

use crate::app::base::{Code, Desk, Result};
use crate::app::matches::check_replay;
use crate::store::{Log, Owner, PlayId, PlayerId};

/// A game of the player's own, or of a match of theirs that is over.
pub(crate) fn readable_log(desk: &Desk, player: PlayerId, id: PlayId) -> Result<Log> {
    match desk.store.owner_of(id)? {
        Some(Owner::Player(owner)) if owner == player => {}
        Some(Owner::Seat(seat)) => check_replay(desk, player.device(), seat)?,
        _ => return Err(Code::NotFound.because("There is no such game.")),
    }
    Ok(desk.store.log(id)?)
}
