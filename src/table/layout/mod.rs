//! Where the piles lie, worked out from a game's rules.
//!
//! Distances count cards: 1 is from a card to the next that does not touch it, across or down. The page
//! turns them into pixels, and takes the arrangement that suits its screen.

mod arrangement;
mod building;
mod shapes;

use serde::Serialize;
use ts_rs::TS;

use self::arrangement::Arrangement;
use crate::rules::{Family, Position, folding};

#[derive(Clone, Debug, Serialize, TS)]
pub(crate) struct Layout {
    /// The same piles for screens of different shapes. The first is the traditional one.
    arrangements: Vec<Arrangement>,
    /// In a row that wraps, how many piles back a pile may go, so that the page can mark them.
    reach: Vec<usize>,
}

impl Layout {
    /// Has a place for every pile that play from `start` can lead to.
    pub(crate) fn of(start: &Position) -> Self {
        let (rules, piles) = (start.game().rules(), start.piles());
        let arrangements = match &rules.family {
            Family::Building(building) => building::arrangements(building, &rules.pack, piles),
            Family::Chaining(chaining) => shapes::chaining(chaining, piles),
            Family::Pairing(pairing) => shapes::pairing(pairing.peaks()),
            Family::Folding(folding) => shapes::folding(folding, piles),
            Family::Storing(_) => shapes::storing(piles),
            Family::Grid(grid) => shapes::grid(grid.width, piles),
            Family::Clock(_) => shapes::clock(piles.tableau.len()),
        };
        let reach = if let Family::Folding(_) = rules.family { folding::JUMPS.to_vec() } else { Vec::new() };
        Self { arrangements, reach }
    }
}

#[cfg(test)]
mod tests;
