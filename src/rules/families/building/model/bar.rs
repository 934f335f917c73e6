//! Forbidden moves.

use std::ops::RangeInclusive;

use super::{Group, Model};
use crate::rules::Place;
use crate::rules::building::Onto;
use crate::rules::position::State;
use crate::rules::refusal::Reason;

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

impl Bar {
    fn refusal(&self) -> Reason {
        Reason::Rule(self.reason.unwrap_or(match (self.until, self.onto) {
            (Until::Never, Onto::Spaces) => "that space cannot be filled from there",
            (Until::Never, _) => "no card goes from there to that pile",
            (Until::StockOut, _) => "that must wait until the stock is out",
            (Until::Redeal, _) => "that must wait for a redeal",
            (Until::Base, _) => "first choose the card that starts the foundations",
            (Until::Empty(_), _) => "other cards must be played first",
        }))
    }
}

impl Model {
    fn is_in_force(&self, bar: &Bar, state: &State) -> bool {
        match bar.until {
            Until::Never => true,
            Until::StockOut => !state.piles.stock.is_empty(),
            Until::Redeal => state.redeals == 0,
            Until::Base => self.base(state).is_none(),
            Until::Empty(group) => {
                self.groups[group].places.iter().any(|&place| state.piles.top(place).is_some())
            }
        }
    }

    pub(in crate::rules) fn check_bars(&self, state: &State, from: Place, to: Place) -> Result<(), Reason> {
        let matches = |bar: &&Bar| {
            bar.from.contains(from)
                && bar.to.contains(to)
                && (bar.onto == Onto::Any || (bar.onto == Onto::Spaces) == state.piles.top(to).is_none())
                && self.is_in_force(bar, state)
        };
        self.bars.iter().find(matches).map_or(Ok(()), |bar| Err(bar.refusal()))
    }

    /// Refuses draws, redeals and refills while the stock is barred.
    pub(in crate::rules) fn check_stock_bars(&self, state: &State) -> Result<(), Reason> {
        self.check_bars(state, Place::Stock, Place::Waste)
    }

    /// Whether a bar keeps this pile's cards from going anywhere at all.
    pub(in crate::rules) fn is_blocked(&self, state: &State, from: Place) -> bool {
        let is_total = |bar: &&Bar| bar.onto == Onto::Any && bar.to.0 == [Places::ANYWHERE];
        self.bars.iter().filter(is_total).any(|bar| bar.from.contains(from) && self.is_in_force(bar, state))
    }
}
