//! What a guest is told of a match that is not there.

use crate::app::base::{Code, Failure};
use crate::store::Departure;

pub(super) fn cause(departure: &Departure) -> &'static str {
    if departure.with_match {
        "The host deleted this match."
    } else {
        "The host removed you from this match."
    }
}

/// For a match or a seat that is not the player's: why, if it once was.
pub(super) fn gone(departure: Option<Departure>) -> Failure {
    Code::NotFound
        .because(departure.as_ref().map_or("There is no such match, or you have no seat in it.", cause))
}
