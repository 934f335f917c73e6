//! Spider, and the games that differ from it only in their packs, columns and deals.

mod board;
mod features;
mod game;
mod notation;
mod steps;
#[cfg(test)]
mod tests;

use self::board::Setting;
use super::unseen::{unseen_cards, unseen_in_the_tableau};
use super::{Prepared, Ready, weights};
use crate::cards::DealNumber;
use crate::coach::adviser::planner::{GatedNetwork, Manner, Packed, Reach};
use crate::rules::{Game, Position};

pub(super) const MANNER: Manner = Manner {
    quick: Reach::Promising { usual: 80, widest: 300, slack: 1.5 },
    thorough: Reach::Promising { usual: 20_000, widest: 30_000, slack: 2.5 },
    progress_worth: 0.02,
    candidates: 5,
    margin: 0.04,
    is_raced: true,
    trials: 39,
    turns_ahead: 1,
    work_for_a_chance: 700_000,
    ..Manner::AT_A_GLANCE
};

/// Spider in four suits gets three times the thought. With fewer suits that wins no more.
const DEEPLY: Manner = Manner {
    quick: Reach::Promising { usual: 300, widest: 1000, slack: 1.5 },
    thorough: Reach::Promising { usual: 40_000, widest: 60_000, slack: 2.5 },
    candidates: 10,
    margin: 0.06,
    trials: 260,
    ..MANNER
};

/// A game with a better chance than this needs less thought.
const SAFE: f32 = 0.98;
const WHEN_SAFE: Reach = Reach::Promising { usual: 6000, widest: 10_000, slack: 1.5 };

/// The [`Manner::edge`] in each of the games that the network was taught: one suit, two, Spiderette and four.
const EDGES: [f64; 4] = [0.005, 0.014, 0.015, 0.021];
const FOUR_SUITS: usize = 3;

pub(super) fn prepare(position: &Position) -> Option<Box<dyn Ready + '_>> {
    let packed = pack(position)?;
    let evaluator = network().evaluator();
    let is_safe = evaluator(&packed.game, &packed.start).chance > SAFE;
    let knows_the_odds = !packed.game.deals_on_empty && is_dealt_as_taught(position.game());
    let usual = if knows_the_odds && packed.game.likeness == FOUR_SUITS { DEEPLY } else { MANNER };
    let thorough = if is_safe { WHEN_SAFE } else { usual.thorough };
    let manner = Manner { thorough, edge: EDGES[packed.game.likeness], ..usual };
    Some(Box::new(Prepared { packed, manner, evaluator, knows_the_odds }))
}

fn network() -> &'static GatedNetwork {
    weights!(GatedNetwork, "spider")
}

pub(super) fn pack(position: &Position) -> Option<Packed<Setting>> {
    // Every route ends at a deal, even at one that was seen and undone.
    let mut unseen = unseen_cards(position);
    unseen.extend(position.piles().stock.iter().filter(|laid| laid.seen).map(|laid| laid.card));
    let (game, start) = notation::board_of(position, &unseen)?;
    Some(Packed { game, start, unseen })
}

/// As Spider is, or Spiderette in four suits.
fn is_dealt_as_taught(game: &Game) -> bool {
    let (start, pack) = (game.deal(DealNumber::FIRST), &game.rules().pack);
    let (columns, stock) = (&start.piles().tableau, start.piles().stock.len());
    let unseen = unseen_in_the_tableau(start.piles());
    matches!(
        (pack.size(), pack.suits, columns.len(), unseen, stock),
        (104, _, 10, 44, 50) | (52, 4, 7, 21, 24)
    )
}
