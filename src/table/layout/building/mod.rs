//! Layouts of the games that build on piles, read from their groups.

mod figures;
mod parts;
mod rows;

use self::parts::Parts;
use super::arrangement::{Arrangement, Fan};
use crate::rules::Piles;
use crate::rules::building::{Model, Shape};

/// A game's own figure comes first, if it has one. Plain rows follow, for screens that the figure does not suit.
pub(super) fn arrangements(model: &Model, start: &Piles) -> Vec<Arrangement> {
    let parts = Parts { model, start };
    if model.groups[0].shape == Shape::Cross {
        return parts.crosses();
    }
    let mut arrangements: Vec<_> =
        parts.figures().into_iter().map(|one| Arrangement { figure: true, ..one }).collect();
    // In plain rows a foundation shows only its top card.
    if parts.foundation_fan(0.0) == Fan::Squared {
        arrangements.extend(parts.rows());
    }
    arrangements
}
