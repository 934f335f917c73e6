//! A position as the player may see it, with all that the page needs to play on it without knowing a rule.

mod facts;
mod offers;
mod piles;
mod ranking;

use serde::Serialize;
use ts_rs::TS;

use self::facts::Fact;
pub(crate) use self::facts::house_rules;
use self::offers::Offer;
use self::piles::PileView;
pub(super) use self::piles::{Zone, places};
use crate::rules::Position;

#[derive(Clone, Debug, Serialize, TS)]
pub(crate) struct Board {
    /// In the order that the keyboard visits them, which is also from the lowest layer to the highest.
    piles: Vec<PileView>,
    /// The legal moves, best first by what can be seen. A pair is here twice, once from each of its cards.
    offers: Vec<Offer>,
    facts: Vec<Fact>,
    /// The house rules that are not the usual ones, each in a word or two.
    house_rules: Vec<String>,
}

impl Board {
    pub(crate) fn of(position: &Position) -> Self {
        // Everything is worked out from stand-ins for the unseen cards, so that nothing can give one away.
        let seen = position.seen();
        let position = seen.stand_in();
        let offers = offers::list(position);
        let (facts, house_rules) = (facts::list(position), facts::house_rules(position.game()));
        Self { piles: piles::list(position, &offers), offers, facts, house_rules }
    }
}

#[cfg(test)]
pub(super) mod tests;
