//! What the rest of the stock will bring. It is the same for every board that has drawn as many cards.

use super::cards::{Copies, Id, forerunners, only};
use crate::cards::sets::members;

/// The cards that come within so many draws come soon.
const SOON: usize = 16;
/// A run is expected to grow only within so many draws.
const HORIZON: usize = 32;

pub(super) struct Forecast {
    pub stock: Copies,
    pub soon: Copies,
    /// For each card and each foundation of its suit, how long the lower cards stay in the stock: 0 to 4.
    pub wait: [[u8; 2]; 64],
    /// For each card, how soon one comes that goes on it: 3 down to 0.
    pub child: [u8; 64],
    /// For each card, how many come in the right order to be built on it.
    pub growth: [u8; 64],
}

impl Forecast {
    /// `stock` is in the order drawn.
    pub(super) fn new(stock: &[Id], pack: u64) -> Self {
        let set = |cards: &[Id]| {
            let mut set = Copies::default();
            cards.iter().for_each(|&card| set.add(only(card)));
            set
        };
        let within = |draws: usize| &stock[..draws.min(stock.len())];
        let still_to_come = [0, 6, 16, 32].map(|draws| set(&stock[within(draws).len()..]));
        let arrived = [2, 6, 16].map(|draws| set(within(draws)));
        let mut forecast = Self {
            stock: set(stock),
            soon: set(within(SOON)),
            wait: [[0; 2]; 64],
            child: [0; 64],
            growth: [0; 64],
        };
        for card in members(pack) {
            let waits = |late: fn(&Copies) -> u64| {
                still_to_come.iter().filter(|cards| late(cards) & forerunners(card) != 0).count() as u8
            };
            let index = usize::from(card);
            forecast.wait[index] = [waits(|cards| cards.twice), waits(|cards| cards.once)];
            forecast.child[index] =
                arrived.iter().filter(|cards| cards.once & only(card) >> 1 != 0).count() as u8;
            forecast.growth[index] =
                within(HORIZON).iter().fold(0, |built, &next| built + u8::from(next + built + 1 == card));
        }
        forecast
    }

    pub(super) fn wait(&self, card: Id, is_second: bool) -> i32 {
        self.wait[usize::from(card % 64)][usize::from(is_second)].into()
    }
}
