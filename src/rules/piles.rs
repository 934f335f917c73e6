//! Where the cards lie.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Place;
use crate::cards::{Card, ParseCardError, serde_as_text};

/// Which way up a card is dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Face {
    #[default]
    Up,
    Down,
}

/// A card as it lies on the table, written in lower case when it is face down.
///
/// Two are equal if they are the same card the same way up.
#[derive(Clone, Copy)]
pub struct Laid {
    /// The card.
    pub card: Card,
    /// Whether it is face up.
    pub up: bool,
    /// Whether the player knows it: it has been face up, or the game is played thoughtful.
    pub seen: bool,
    /// Follows this very card through a game. It is the card's place at the start, so it gives nothing away.
    pub(crate) tag: u8,
}

impl Laid {
    /// `??`: a card that nobody knows. A [`Setup`](super::Setup) may hold it, but no position does.
    pub const UNKNOWN: Self = Self { card: Card::from_index(0), up: false, seen: false, tag: u8::MAX };

    /// Whether this is [`Laid::UNKNOWN`], whose `card` means nothing.
    pub const fn is_unknown(self) -> bool {
        self.tag == Self::UNKNOWN.tag
    }

    /// A card face up or face down.
    pub const fn new(card: Card, up: bool) -> Self {
        Self { card, up, seen: up, tag: 0 }
    }

    /// Says whether the card was face down.
    pub(super) fn turn_up(&mut self) -> bool {
        self.seen = true;
        !std::mem::replace(&mut self.up, true)
    }
}

impl PartialEq for Laid {
    fn eq(&self, other: &Self) -> bool {
        (self.card, self.up, self.is_unknown()) == (other.card, other.up, other.is_unknown())
    }
}

impl Eq for Laid {}

impl fmt::Display for Laid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_unknown() {
            return f.pad("??");
        }
        let letters =
            self.card.letters().map(|letter| if self.up { letter } else { letter.to_ascii_lowercase() });
        f.pad(str::from_utf8(&letters).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Laid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Laid {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim() == "??" {
            return Ok(Self::UNKNOWN);
        }
        let down = text.chars().rfind(char::is_ascii_alphabetic).is_some_and(|letter| letter.is_lowercase());
        Ok(Self::new(text.parse()?, !down))
    }
}

serde_as_text!(Laid);

/// Every pile of a position, each from its bottom card to its top card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Piles {
    /// The columns. A pyramid, peaks or a grid has a pile for each place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tableau: Vec<Vec<Laid>>,
    /// Clubs, spades, hearts and diamonds, and so on again where there are more.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub foundations: Vec<Vec<Laid>>,
    /// Each holds one card at most.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Vec<Laid>>,
    /// Its last card is drawn next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stock: Vec<Laid>,
    /// The cards drawn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waste: Vec<Laid>,
    /// It keeps its order as cards leave it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reserve: Vec<Laid>,
    /// In place of `reserve`, where a game has several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reserves: Vec<Vec<Laid>>,
}

impl Piles {
    /// The pile at this place, if there is one.
    pub fn get(&self, place: Place) -> Option<&[Laid]> {
        let pile = match place {
            Place::Tableau(index) => self.tableau.get(usize::from(index))?,
            Place::Foundation(index) => self.foundations.get(usize::from(index))?,
            Place::Cell(index) => self.cells.get(usize::from(index))?,
            Place::Reserve => &self.reserve,
            Place::ReservePile(index) => self.reserves.get(usize::from(index))?,
            Place::Waste => &self.waste,
            Place::Stock => &self.stock,
        };
        Some(pile)
    }

    /// Every pile with its place, in the order of [`Place`].
    pub fn iter(&self) -> impl Iterator<Item = (Place, &[Laid])> {
        numbered(&self.tableau, Place::Tableau)
            .chain(numbered(&self.foundations, Place::Foundation))
            .chain(numbered(&self.cells, Place::Cell))
            .chain([(Place::Reserve, &*self.reserve)])
            .chain(numbered(&self.reserves, Place::ReservePile))
            .chain([(Place::Waste, &*self.waste), (Place::Stock, &*self.stock)])
    }

    /// Every card on the table, in the order of [`Piles::iter`].
    pub fn cards(&self) -> impl Iterator<Item = &Laid> {
        self.iter().flat_map(|(_, pile)| pile)
    }

    pub(crate) fn cards_mut(&mut self) -> impl Iterator<Item = &mut Laid> {
        let numbered = self.tableau.iter_mut().chain(&mut self.foundations).chain(&mut self.cells);
        let reserves = std::iter::once(&mut self.reserve).chain(&mut self.reserves);
        numbered.chain(reserves).chain([&mut self.waste, &mut self.stock]).flatten()
    }

    /// The top card of a pile.
    pub fn top(&self, place: Place) -> Option<Card> {
        self.get(place)?.last().map(|laid| laid.card)
    }

    /// How many cards the foundations hold.
    pub(crate) fn founded(&self) -> usize {
        self.foundations.iter().map(Vec::len).sum()
    }

    /// How many cards the tableau holds.
    pub(crate) fn in_tableau(&self) -> usize {
        self.tableau.iter().map(Vec::len).sum()
    }

    /// For places that a checked move names, which are known to exist.
    pub(super) fn pile_mut(&mut self, place: Place) -> &mut Vec<Laid> {
        match place {
            Place::Tableau(index) => &mut self.tableau[usize::from(index)],
            Place::Foundation(index) => &mut self.foundations[usize::from(index)],
            Place::Cell(index) => &mut self.cells[usize::from(index)],
            Place::Reserve => &mut self.reserve,
            Place::ReservePile(index) => &mut self.reserves[usize::from(index)],
            Place::Waste => &mut self.waste,
            Place::Stock => &mut self.stock,
        }
    }

    /// Moves the card at `depth`, counted from the bottom, and all that lie on it to another pile.
    pub(super) fn carry(&mut self, from: Place, depth: usize, to: Place) {
        let mut source = std::mem::take(self.pile_mut(from));
        self.pile_mut(to).extend(source.drain(depth..));
        *self.pile_mut(from) = source;
    }

    /// Moves a top card face up onto another pile, if there is a card to move.
    pub(super) fn turn_onto(&mut self, from: Place, to: Place) {
        if let Some(mut laid) = self.pile_mut(from).pop() {
            laid.turn_up();
            self.pile_mut(to).push(laid);
        }
    }
}

/// Each of a kind of pile with its place.
pub(super) fn numbered(
    piles: &[Vec<Laid>],
    place: fn(u8) -> Place,
) -> impl Iterator<Item = (Place, &[Laid])> {
    piles.iter().enumerate().map(move |(index, pile)| (place(index as u8), pile.as_slice()))
}

/// Turns a pile's top card up, and says whether it was face down.
pub(super) fn turn_top_up(pile: &mut [Laid]) -> bool {
    pile.last_mut().is_some_and(Laid::turn_up)
}

/// How many copies of the card at `depth` lie above it.
pub(super) fn twins_above(pile: &[Laid], depth: usize) -> u8 {
    pile[depth + 1..].iter().filter(|laid| laid.up && laid.card == pile[depth].card).count() as u8
}
