//! What a view asks of a family, with the answers that suit most.

use serde::Serialize;
use ts_rs::TS;

use super::ranking::{Lift, ON_A_CARD};
use crate::cards::{ACE, Card, Suit};
use crate::rules::{Move, Place, Position};

/// What comes along when a card is picked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub(in crate::table::view) enum Grip {
    /// The cards that lie on it.
    Above,
    /// Nothing: any card may be drawn out.
    Alone,
    /// The whole pile.
    Whole,
}

#[derive(Clone, Debug, Serialize, TS)]
pub(in crate::table::view) struct Fact {
    pub name: &'static str,
    pub value: String,
    /// It says what the score would, and more plainly.
    pub is_score: bool,
}

impl Fact {
    pub fn new(name: &'static str, value: impl ToString) -> Self {
        Self { name, value: value.to_string(), is_score: false }
    }
}

/// The places that show even while they are empty, besides the numbered piles.
#[derive(Default)]
pub(in crate::table::view) struct Outlines {
    pub stock: bool,
    pub waste: bool,
    pub reserve: bool,
    /// How many new piles a draw begins.
    pub next_row: usize,
}

pub(in crate::table::view) trait Look {
    fn outlines(&self) -> Outlines;

    fn name(&self, position: &Position, place: Place) -> String {
        name(position, place)
    }

    fn mark(&self, position: &Position, place: Place) -> String {
        mark(position, place)
    }

    fn badge(&self, position: &Position, place: Place) -> Option<String> {
        badge(position, place)
    }

    fn fact(&self, _: &Position) -> Option<Fact> {
        None
    }

    fn grip(&self, _: Place) -> Grip {
        Grip::Above
    }

    /// Whether a face-up card would be able to move if it had somewhere to go.
    fn is_free(&self, position: &Position, place: Place, depth: usize) -> bool {
        is_free(position, place, depth)
    }

    /// How likely it is that a tap means this move, which is to neither a foundation nor a cell.
    fn merit(&self, _: &Position, _: Lift) -> i32 {
        ON_A_CARD
    }

    /// Where a card goes, in words.
    fn target(&self, position: &Position, to: Place) -> String {
        match (to, position.piles().top(to)) {
            (Place::Tableau(_), Some(top)) => top.name(),
            (Place::Foundation(_), _) => "foundation".into(),
            _ => self.name(position, to),
        }
    }

    /// Whether a card stays where it is put, and cannot be tapped on to another pile.
    fn is_final(&self, _to: Place) -> bool {
        false
    }

    /// Whether a move uses up something that the player may rather keep.
    fn has_a_price(&self, _: &Position, _: Move) -> bool {
        false
    }

    fn puts_cards_under(&self) -> bool {
        false
    }

    /// Whether a tap on a space fetches the only card that it takes.
    fn spaces_fetch(&self) -> bool {
        false
    }

    /// Whether a draw moves the cards on the table too.
    fn closes_up(&self) -> bool {
        false
    }
}

pub(super) fn name(position: &Position, place: Place) -> String {
    let numbered = |noun: &str, index: u8| format!("{noun} {}", usize::from(index) + 1);
    match place {
        Place::Stock => "stock".into(),
        Place::Waste => "waste".into(),
        Place::Reserve => "reserve".into(),
        Place::ReservePile(index) => numbered("reserve", index),
        Place::Cell(index) => numbered("cell", index),
        Place::Foundation(index) => format!("foundation of {}", suit_of(position, index).name()),
        Place::Tableau(index) => numbered("column", index),
    }
}

pub(super) fn mark(position: &Position, place: Place) -> String {
    match place {
        Place::Stock if position.check(Move::Redeal).is_ok() => "redeal".into(),
        Place::Stock => "spent".into(),
        Place::Cell(_) => "cell".into(),
        Place::Foundation(index) => char::from(Card::new(ACE, suit_of(position, index)).letters()[1]).into(),
        _ => String::new(),
    }
}

pub(super) fn badge(position: &Position, place: Place) -> Option<String> {
    count(position, place).filter(|_| matches!(place, Place::Stock | Place::Reserve))
}

pub(super) fn is_free(position: &Position, place: Place, depth: usize) -> bool {
    depth + 1 == position.pile(place).len() && !matches!(place, Place::Foundation(_))
}

pub(super) fn count(position: &Position, place: Place) -> Option<String> {
    Some(position.pile(place).len()).filter(|&cards| cards > 0).map(|cards| cards.to_string())
}

pub(super) fn rank_letter(rank: u8) -> String {
    char::from(Card::new(rank, Suit::Clubs).letters()[0]).into()
}

fn suit_of(position: &Position, foundation: u8) -> Suit {
    position.game().rules().pack.suit_of(foundation.into())
}
