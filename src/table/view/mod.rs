//! A position as the player may see it, with all that the page needs to play on it without knowing a rule.

mod facts;
mod look;
mod offer;
mod offers;
mod piles;

use serde::Serialize;
use ts_rs::TS;

pub(crate) use self::facts::house_rules;
use self::look::Fact;
use self::offer::Offer;
use self::piles::PileView;
pub(crate) use self::piles::name as pile_name;
pub(super) use self::piles::{Zone, places};
use crate::rules::{Move, Position};

const OFFERS_A_REPLY: usize = 20_000;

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

/// A legal move in words, such as "7 of diamonds to 8 of spades".
pub(crate) fn move_in_words(position: &Position, played: Move) -> String {
    let offer = offers::list(position).into_iter().find(|offer| offer.played == played);
    offer.map_or_else(|| played.to_string(), |offer| offer.words)
}

impl Board {
    pub(crate) fn of(position: &Position) -> Self {
        Self::with(position, offers::list)
    }

    fn with(position: &Position, offers: fn(&Position) -> Vec<Offer>) -> Self {
        // Everything is worked out from stand-ins for the unseen cards, so that nothing can give one away.
        let seen = position.seen();
        let position = seen.stand_in();
        let offers = offers(position);
        let (facts, house_rules) = (facts::list(position), facts::house_rules(position.game()));
        Self { piles: piles::list(position, &offers), offers, facts, house_rules }
    }
}

/// Draws the boards that one reply passes through. A huge table has thousands of offers on each, so past
/// [`OFFERS_A_REPLY`] they are left out.
#[derive(Default)]
pub(crate) struct Boards {
    offers_listed: usize,
}

impl Boards {
    pub(crate) fn of(&mut self, position: &Position) -> Board {
        let has_room = self.offers_listed < OFFERS_A_REPLY;
        let board = Board::with(position, if has_room { offers::list } else { |_| Vec::new() });
        self.offers_listed += board.offers.len();
        board
    }
}

#[cfg(test)]
pub(super) mod tests;
