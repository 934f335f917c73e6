//! Where the piles lie, worked out from a game's rules.
//!
//! Distances count cards: 1 is from a card to the next that does not touch it, across or down. The page
//! turns them into pixels, and takes the arrangement that suits its screen.

mod arrangement;
mod building;
mod pairing;
mod shapes;

use serde::Serialize;
use ts_rs::TS;

use self::arrangement::Arrangement;
use crate::rules::{Family, Position};

#[derive(Clone, Debug, Serialize, TS)]
pub(crate) struct Layout {
    /// The same piles for screens of different shapes. The first is the traditional one.
    arrangements: Vec<Arrangement>,
    /// In a row that wraps, how many piles back a pile may go, so that the page can mark them. Negative is forward.
    reach: Vec<isize>,
}

impl Layout {
    /// Has a place for every pile that play from `start` can lead to.
    pub(crate) fn of(start: &Position) -> Self {
        let (rules, piles) = (start.game().rules(), start.piles());
        let arrangements = match &rules.family {
            Family::Building(building) => building::arrangements(building.model(&rules.pack), piles),
            Family::Chaining(chaining) => shapes::chaining(chaining, piles),
            Family::Pairing(rules) => pairing::arrangements(rules, piles),
            Family::Folding(folding) => shapes::folding(folding, piles),
            Family::Storing(_) => shapes::storing(piles),
            Family::Grid(grid) => shapes::grid(grid.width, piles),
            Family::Clock(_) => shapes::clock(piles.tableau.len()),
            Family::Gaps(gaps) => shapes::gaps(gaps, &rules.pack),
            Family::Discarding(_) => shapes::discarding(piles.tableau.len()),
        };
        let reach =
            if let Family::Folding(rules) = &rules.family { rules.reach().collect() } else { Vec::new() };
        Self { arrangements, reach }
    }
}

#[cfg(test)]
mod tests;
