//! The storing family, under all its rules: Colorado and its relatives.
//!
//! A beam looks for a win, while two complete searches look for a loss: one of the game itself, and one of
//! an easier game in which the stock covers nothing.

mod board;
mod complete;
mod guide;
#[cfg(test)]
mod tests;

use self::board::{Board, Layout};
use self::complete::Complete;
use self::guide::Guide;
use crate::rules::storing::Storing;
use crate::rules::{Move, Position};
use crate::solver::search::{Answer, Beam, Budget, Race};

pub(super) fn solve(position: &Position, rules: &Storing, budget: &mut Budget) -> Answer<Vec<Move>> {
    // Both words only shape the deal, and so are read from the position.
    let Storing { piles: _, bases: _ } = rules;
    let (layout, start) = Layout::of(position);
    let mut beam = Beam::new(Guide(&layout), start.clone(), 1);
    let mut exact = Complete::exact(&layout, &start, budget);
    let mut spread = Complete::with_stock_spread(&layout, &start, budget);
    let race = Race::new()
        .with_a_seed(4000, move |budget| beam.run(budget))
        .with(1000, move |budget| spread.run(budget))
        .with(1000, move |budget| exact.run(budget));
    Ok(race.run(budget)?.map(|steps| Board::spell(start, &layout, position, &steps)))
}
