//! The piles and their cards.

use serde::Serialize;
use ts_rs::TS;

use super::foundations;
use super::offer::Offer;
use crate::cards::{ACE, Card, Suit};
use crate::rules::building::{Faces, Model, Runs, Shape};
use crate::rules::folding::Dealing;
use crate::rules::pairing::Form;
use crate::rules::{Family, Move, Peaks, Place, Position, discarding, storing};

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

/// What comes along when a card is picked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Grip {
    /// The cards that lie on it.
    Above,
    /// Nothing: any card may be drawn out.
    Alone,
    /// The whole pile.
    Whole,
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

impl Grip {
    pub fn of(position: &Position, place: Place) -> Self {
        match (family(position), place) {
            (Family::Building(_), _)
                if model(position).group(place).is_some_and(|group| group.runs == Runs::Pick) =>
            {
                Self::Alone
            }
            (Family::Folding(_), Place::Tableau(_)) => Self::Whole,
            _ => Self::Above,
        }
    }
}

pub(super) fn family(position: &Position) -> &Family {
    &position.game().rules().family
}

/// # Panics
/// If the game is not of the building family.
fn model(position: &Position) -> &Model {
    position.game().rules().model().expect("a building game")
}

pub(super) fn list(position: &Position, offers: &[Offer]) -> Vec<PileView> {
    let thoughtful = position.game().rules().thoughtful;
    let view = |place| {
        let cards = position.pile(place).iter().enumerate().map(|(depth, laid)| CardView {
            id: laid.tag,
            face: (laid.seen && (laid.up || thoughtful)).then_some(laid.card),
            down: !laid.up,
            free: laid.up
                && (is_free(position, place, depth)
                    || offers.iter().any(|offer| offer.card == Some(laid.tag))),
        });
        PileView {
            id: place,
            name: name(position, place),
            zone: Zone::of(place),
            cards: cards.collect(),
            grip: Grip::of(position, place),
            mark: mark(position, place),
            badge: badge(position, place),
            refusal: (place == Place::Stock).then(|| stock_refusal(position)).flatten(),
            wants: wanted(position, place, offers),
        }
    };
    in_order(position).map(view).collect()
}

/// The game's piles, and the empty places that the next draw would fill.
fn in_order(position: &Position) -> impl Iterator<Item = Place> {
    let piles = position.piles();
    let (stock, waste, reserve, next_row) = match family(position) {
        Family::Building(_) => {
            let model = model(position);
            (model.has_stock(), model.has_waste(), model.group(Place::Reserve).is_some(), 0)
        }
        Family::Chaining(rules) => (rules.holes == 1, rules.holes == 1, false, 0),
        Family::Pairing(rules) => (rules.has_stock(), rules.has_waste(), rules.reserves == 1, 0),
        Family::Storing(_) => (true, true, false, 0),
        // With nothing in it, the stock is where the player asks for a redeal.
        Family::Gaps(rules) => (rules.redeals > 0, false, false, 0),
        Family::Discarding(_) => (true, false, false, 0),
        Family::Folding(rules) => (rules.deal == Dealing::One, false, false, 1),
        Family::Grid(rules) => (true, false, false, rules.width),
        Family::Clock(_) => (false, false, false, 0),
    };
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

/// Whether a face-up card would be able to move if it had somewhere to go.
fn is_free(position: &Position, place: Place, depth: usize) -> bool {
    let (pile, tableau) = (position.pile(place), &position.piles().tableau);
    let is_top = depth + 1 == pile.len();
    match (family(position), place) {
        (Family::Building(_), _) => model(position).is_free(position, place, depth),
        (Family::Chaining(rules), Place::Tableau(index)) => {
            is_top && rules.peaks().is_none_or(|peaks| peaks.is_uncovered(tableau, index.into()))
        }
        (Family::Pairing(rules), Place::Tableau(index)) => {
            is_top && rules.is_uncovered(tableau, index.into())
        }
        (Family::Grid(rules), Place::Tableau(index)) => rules.is_free(tableau, index.into()),
        (Family::Chaining(_) | Family::Clock(_), _) | (_, Place::Foundation(_)) => false,
        _ => is_top,
    }
}

pub(crate) fn name(position: &Position, place: Place) -> String {
    let number = |index: u8| usize::from(index) + 1;
    let group = position.game().rules().model().and_then(|model| model.group(place));
    if let Some(group) = group.filter(|group| group.shape != Shape::Cross) {
        let index = group.places.iter().position(|&own| own == place).unwrap_or(0);
        let is_alone = group.places.len() == 1 && !matches!(place, Place::Cell(_));
        return if is_alone { group.noun.clone() } else { format!("{} {}", group.noun, index + 1) };
    }
    match place {
        Place::Stock => "stock".into(),
        Place::Waste => "waste".into(),
        Place::Reserve => "reserve".into(),
        Place::ReservePile(index) => format!("reserve {}", number(index)),
        Place::Cell(index) => format!("cell {}", number(index)),
        Place::Foundation(index) => match (foundation_suit(position, index), family(position)) {
            (_, Family::Building(_)) => {
                foundations::name(&model(position).foundations[usize::from(index)], index.into())
            }
            (_, Family::Discarding(_)) => "discards".into(),
            (None, _) => format!("foundation {}", number(index)),
            (Some(suit), Family::Storing(_)) if storing::builds_down(index.into()) => {
                format!("descending foundation of {}", suit.name())
            }
            (Some(suit), _) => format!("foundation of {}", suit.name()),
        },
        Place::Tableau(index) => tableau_name(position, index.into()),
    }
}

fn tableau_name(position: &Position, index: usize) -> String {
    const CROSS: [&str; 5] = ["top arm", "left arm", "centre", "right arm", "bottom arm"];
    let in_peaks = |peaks: Peaks| {
        let (row, _) = peaks.spot(index);
        let along = (0..=index).filter(|&other| peaks.spot(other).0 == row).count();
        format!("row {}, place {along}", row + 1)
    };
    let column = || format!("column {}", index + 1);
    let in_rows = |width: usize| format!("row {}, column {}", index / width + 1, index % width + 1);
    match family(position) {
        Family::Building(_) => CROSS[index].into(),
        Family::Discarding(_) => column(),
        Family::Chaining(rules) => rules.peaks().map_or_else(column, in_peaks),
        Family::Pairing(rules) if rules.shape == Form::Grid => in_rows(rules.width),
        Family::Pairing(rules) => rules.peaks().map_or_else(column, in_peaks),
        Family::Grid(rules) => in_rows(rules.width),
        Family::Gaps(rules) => in_rows(rules.width(&position.game().rules().pack)),
        Family::Clock(_) if index + 1 == position.piles().tableau.len() => "centre".into(),
        Family::Clock(_) => format!("{} o'clock", index + 1),
        Family::Folding(_) | Family::Storing(_) => format!("pile {}", index + 1),
    }
}

fn foundation_suit(position: &Position, index: u8) -> Option<Suit> {
    let rules = position.game().rules();
    match &rules.family {
        Family::Building(_) | Family::Chaining(_) | Family::Discarding(_) => None,
        _ => Some(rules.pack.suit_of(index.into())),
    }
}

fn mark(position: &Position, place: Place) -> String {
    match (family(position), place) {
        (_, Place::Stock) if position.check(Move::Redeal).is_ok() => "redeal".into(),
        (Family::Pairing(rules), Place::Stock)
            if !rules.has_waste() && position.check(Move::Draw).is_ok() =>
        {
            "redeal".into()
        }
        (_, Place::Stock) => "spent".into(),
        (_, Place::Cell(_)) => "cell".into(),
        (Family::Building(_), Place::Foundation(index)) => {
            foundations::mark(model(position), position, index.into())
        }
        (_, Place::Foundation(index)) => {
            foundation_suit(position, index).map_or_else(String::new, suit_letter)
        }
        (Family::Building(_), _) => {
            let model = model(position);
            let rank = model.group(place).and_then(|group| model.space_rank(group, position.base()));
            rank.map_or_else(String::new, rank_letter)
        }
        (Family::Gaps(rules), Place::Tableau(index)) if position.pile(place).is_empty() => {
            let pack = &position.game().rules().pack;
            let left = index.checked_sub(1).and_then(|left| position.piles().top(Place::Tableau(left)));
            match left {
                _ if usize::from(index).is_multiple_of(rules.width(pack)) => rank_letter(rules.base()),
                Some(left) if left.rank() < pack.ranks => String::new(),
                _ => "spent".into(),
            }
        }
        (Family::Discarding(rules), Place::Tableau(_)) if rules.spaces == discarding::Spaces::Aces => {
            rank_letter(ACE)
        }
        _ => String::new(),
    }
}

fn rank_letter(rank: u8) -> String {
    char::from(Card::new(rank, Suit::Clubs).letters()[0]).into()
}

fn suit_letter(suit: Suit) -> String {
    char::from(Card::new(1, suit).letters()[1]).into()
}

fn badge(position: &Position, place: Place) -> Option<String> {
    let count = position.pile(place).len();
    match (family(position), place) {
        (Family::Pairing(_), Place::Reserve) => None,
        (Family::Building(_), Place::Foundation(index)) => {
            foundations::badge(model(position), position, index.into())
        }
        (Family::Building(_), Place::Reserve | Place::ReservePile(_)) => {
            let is_stacked = model(position).group(place).is_some_and(|group| group.faces != Faces::Up);
            (is_stacked && count > 0).then(|| count.to_string())
        }
        (Family::Discarding(_), Place::Foundation(_)) => (count > 0).then(|| count.to_string()),
        (_, Place::Stock | Place::Reserve) if Grip::of(position, place) != Grip::Alone => {
            (count > 0).then(|| count.to_string())
        }
        (Family::Storing(_), Place::Foundation(index)) => {
            Some(if storing::builds_down(index.into()) { "↓" } else { "↑" }.into())
        }
        (Family::Clock(_), Place::Tableau(index)) => Some(foundations::short_name(index + 1).into()),
        _ => None,
    }
}

fn wanted(position: &Position, place: Place, offers: &[Offer]) -> Option<Card> {
    let mut arriving = offers.iter().filter(|offer| offer.to == Some(place));
    match (family(position), arriving.next()?.played, arriving.next()) {
        (Family::Gaps(_), Move::Shift { card, .. }, None) => Some(card),
        _ => None,
    }
}

fn stock_refusal(position: &Position) -> Option<String> {
    let has_redeals = position.redeals() > 0 || position.redeals_left() != Some(0);
    let next = if position.piles().stock.is_empty() && has_redeals { Move::Redeal } else { Move::Draw };
    position.check(next).err().map(|refusal| refusal.to_string())
}
