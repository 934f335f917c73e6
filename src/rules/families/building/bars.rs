//! Which bars are in force.

use super::model::Places;
use super::{Bar, Model, Onto, Until};
use crate::rules::Place;
use crate::rules::refusal::Reason;
use crate::rules::state::State;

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
