//! Which move a tap most likely means. These are a player's first instincts, not advice.

use crate::rules::building::{Model, Runs};
use crate::rules::{Place, Position};

/// A card, by its pile and its depth from the bottom, and where it goes.
#[derive(Clone, Copy)]
pub(in crate::table::view) struct Lift {
    pub from: Place,
    pub depth: usize,
    pub to: Place,
}

const HOME: i32 = 1000;
const ON_OWN_SUIT: i32 = 700;
pub(super) const ON_A_CARD: i32 = 500;
const HIGHEST_INTO_SPACE: i32 = 400;
const INTO_CELL: i32 = 300;
const INTO_SPACE: i32 = 200;
pub(in crate::table::view) const OF_DRAW: i32 = 100;
const POINTLESS: i32 = 0;

/// Clearing the tableau comes before thinning the stock and the waste.
pub(in crate::table::view) fn of_discard(piles: &[Place]) -> i32 {
    HOME + piles.iter().filter(|place| matches!(place, Place::Tableau(_))).count() as i32
}

pub(in crate::table::view) fn of_place(to: Place) -> Option<i32> {
    match to {
        Place::Foundation(_) => Some(HOME),
        Place::Cell(_) => Some(INTO_CELL),
        _ => None,
    }
}

pub(super) fn onto_column(position: &Position, model: &Model, Lift { from, depth, to }: Lift) -> i32 {
    let (pack, Some(group)) = (&model.pack, model.group(to)) else { return POINTLESS };
    let (card, target) = (position.pile(from)[depth].card, position.pile(to));
    let Some(top) = target.last() else {
        return match from {
            Place::Tableau(_) if depth == 0 => POINTLESS,
            _ if card.rank() == model.highest_rank(position.base()) => HIGHEST_INTO_SPACE,
            _ => INTO_SPACE,
        };
    };
    // Of two parents, the one that ends the longer run buries less.
    let links = target.windows(2).rev();
    let run = links.take_while(|pair| pair[0].up && group.builds_on(pack, pair[1].card, pair[0].card));
    let joins_suit = group.runs == Runs::Suit && card.suit() == top.card.suit();
    run.count() as i32 + if joins_suit { ON_OWN_SUIT } else { ON_A_CARD }
}

/// A card does least harm on its neighbour in suit, or else on a shallow pile.
pub(super) fn onto_store(position: &Position, Lift { from, depth, to }: Lift) -> i32 {
    let (card, target) = (position.pile(from)[depth].card, position.pile(to));
    let on_neighbour = target
        .last()
        .is_some_and(|top| top.card.suit() == card.suit() && top.card.rank().abs_diff(card.rank()) == 1);
    (if on_neighbour { ON_OWN_SUIT } else { ON_A_CARD }) - target.len() as i32
}
