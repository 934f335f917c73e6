//! The piles and their cards.

use serde::Serialize;
use ts_rs::TS;

use super::look::{self, Grip, Outlines};
use super::offer::Offer;
use crate::cards::Card;
use crate::rules::{Move, Place, Position};

#[derive(Clone, Debug, Serialize, TS)]
pub(super) struct PileView {
    #[ts(type = "string")]
    pub id: Place,
    /// In words: "column 5".
    pub name: String,
    pub zone: Zone,
    /// From the bottom.
    pub cards: Vec<CardView>,
    pub grip: Grip,
    /// What its outline shows: a rank, a suit, "cell", "redeal", "spent" or nothing.
    pub mark: String,
    /// A few characters to show on it, such as how many cards it holds.
    pub badge: Option<String>,
    /// Why the stock will do nothing now.
    pub refusal: Option<String>,
    /// The only card that a gap takes, which a tap on the gap fetches.
    #[ts(type = "string | null")]
    pub wants: Option<Card>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub(super) struct CardView {
    /// Stays with the card through a game, and tells nothing about it.
    pub id: u8,
    /// Rank and suit, as in "TD", if the player may see them.
    #[ts(type = "string | null")]
    pub face: Option<Card>,
    /// It lies face down, though a house rule may show its face.
    pub down: bool,
    /// It can be picked up, whether or not it has anywhere to go.
    pub free: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub(in crate::table) enum Zone {
    Stock,
    Waste,
    Reserve,
    Cell,
    Foundation,
    Tableau,
}

impl Zone {
    pub(in crate::table) const fn of(place: Place) -> Self {
        match place {
            Place::Stock => Self::Stock,
            Place::Waste => Self::Waste,
            Place::Reserve | Place::ReservePile(_) => Self::Reserve,
            Place::Cell(_) => Self::Cell,
            Place::Foundation(_) => Self::Foundation,
            Place::Tableau(_) => Self::Tableau,
        }
    }
}

pub(super) fn list(position: &Position, offers: &[Offer]) -> Vec<PileView> {
    let (look, thoughtful) = (look::of(position), position.game().rules().thoughtful);
    let view = |place| {
        let cards = position.pile(place).iter().enumerate().map(|(depth, laid)| CardView {
            id: laid.tag,
            face: (laid.seen && (laid.up || thoughtful)).then_some(laid.card),
            down: !laid.up,
            free: laid.up
                && (look.is_free(position, place, depth)
                    || offers.iter().any(|offer| offer.card == Some(laid.tag))),
        });
        PileView {
            id: place,
            name: look.name(position, place),
            zone: Zone::of(place),
            cards: cards.collect(),
            grip: look.grip(place),
            mark: look.mark(position, place),
            badge: look.badge(position, place),
            refusal: (place == Place::Stock).then(|| stock_refusal(position)).flatten(),
            wants: look.spaces_fetch().then(|| only_arrival(place, offers)).flatten(),
        }
    };
    in_order(position).map(view).collect()
}

/// The game's piles, and the empty places that the next draw would fill.
fn in_order(position: &Position) -> impl Iterator<Item = Place> {
    let piles = position.piles();
    let Outlines { stock, waste, reserve, next_row } = look::of(position).outlines();
    let singles = [(stock, Place::Stock), (waste, Place::Waste), (reserve, Place::Reserve)];
    let singles = singles.into_iter().filter_map(|(present, place)| present.then_some(place));
    singles
        .chain(places(Place::ReservePile, piles.reserves.len()))
        .chain(places(Place::Cell, piles.cells.len()))
        .chain(places(Place::Foundation, piles.foundations.len()))
        .chain(places(Place::Tableau, piles.tableau.len() + next_row.min(piles.stock.len())))
}

/// The first `count` piles of a kind.
pub(in crate::table) fn places(kind: fn(u8) -> Place, count: usize) -> impl Iterator<Item = Place> + Clone {
    (0..=u8::MAX).take(count).map(kind)
}

pub(crate) fn name(position: &Position, place: Place) -> String {
    look::of(position).name(position, place)
}

fn only_arrival(place: Place, offers: &[Offer]) -> Option<Card> {
    let mut arriving = offers.iter().filter(|offer| offer.to == Some(place));
    match (arriving.next()?.played, arriving.next()) {
        (Move::Shift { card, .. }, None) => Some(card),
        _ => None,
    }
}

fn stock_refusal(position: &Position) -> Option<String> {
    let has_redeals = position.redeals() > 0 || position.redeals_left() != Some(0);
    let next = if position.piles().stock.is_empty() && has_redeals { Move::Redeal } else { Move::Draw };
    position.check(next).err().map(|refusal| refusal.to_string())
}
