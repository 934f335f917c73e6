//! How each family's table looks and handles. The rest of the view asks a [`Look`], and knows no family.

mod building;
mod families;
mod foundations;
pub(super) mod ranking;
mod usual;

pub(super) use self::usual::{Fact, Grip, Look, Outlines};
use crate::rules::{Family, Position};

pub(super) fn of(position: &Position) -> &dyn Look {
    let rules = position.game().rules();
    match &rules.family {
        Family::Building(words) => words.model(&rules.pack),
        Family::Chaining(words) => words,
        Family::Pairing(words) => words,
        Family::Folding(words) => words,
        Family::Storing(words) => words,
        Family::Grid(words) => words,
        Family::Clock(words) => words,
        Family::Gaps(words) => words,
        Family::Discarding(words) => words,
    }
}
