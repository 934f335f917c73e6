//! Forbidden moves.

use std::ops::RangeInclusive;

use super::Group;
use crate::rules::Place;
use crate::rules::building::Onto;

/// A card's move is illegal if it matches a bar that is still in force.
#[derive(Clone, Debug)]
pub(crate) struct Bar {
    pub from: Places,
    pub to: Places,
    pub onto: Onto,
    pub until: Until,
    /// The player's reason, for a bar that a shorthand word stands for.
    pub reason: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Places(pub Vec<RangeInclusive<Place>>);

/// What lifts a bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Until {
    Never,
    StockOut,
    /// From the first redeal on.
    Redeal,
    /// The foundations' base is settled.
    Base,
    /// Every pile of this group is empty.
    Empty(usize),
}

impl Places {
    /// All but the stock.
    pub const ANYWHERE: RangeInclusive<Place> = Place::Tableau(0)..=Place::Waste;

    pub fn of(places: &[Place]) -> Self {
        Self(places.first().zip(places.last()).map(|(&first, &last)| first..=last).into_iter().collect())
    }

    pub fn contains(&self, place: Place) -> bool {
        self.0.iter().any(|range| range.contains(&place))
    }

    pub fn meets(&self, group: &Group) -> bool {
        group.places.iter().any(|&place| self.contains(place))
    }
}
