//! What all the positions of a game have in common, from which an agent's observations and actions are numbered.

use crate::cards::{Card, DealNumber};
use crate::cli::draw::Figure;
use crate::rules::{Family, Game, Place, Position};

pub struct Shape {
    /// The whole pack, sorted.
    pub cards: Vec<Card>,
    /// Whether a card that is not on the table has been discarded, and not left out of the deal.
    pub deals_every_card: bool,
    /// Every pile that play can lead to, in order.
    pub piles: Vec<Place>,
    /// Whether cards from the stock make new piles in the tableau.
    pub grows: bool,
    /// The piles that a card may go to. In a pairing game they are where its partner may lie.
    pub targets: Vec<Place>,
}

impl Shape {
    pub fn of(game: &Game) -> Self {
        let (rules, start) = (game.rules(), game.deal(DealNumber::FIRST));
        let cards =
            (0..52).map(Card::from_index).flat_map(|card| std::iter::repeat_n(card, rules.pack.copies(card)));
        let mut piles: Vec<Place> = start.piles().iter().map(|(place, _)| place).collect();
        let grows = matches!(rules.family, Family::Folding(_) | Family::Grid(_));
        if grows {
            let dealt = start.piles().tableau.len();
            piles.extend((dealt..dealt + start.piles().stock.len()).map(|index| Place::Tableau(index as u8)));
            piles.sort_unstable();
        }
        let is_target = |place: &Place| match (&rules.family, *place) {
            (Family::Building(_), Place::Foundation(_)) => true,
            (Family::Building(words), place) => {
                words.model(&rules.pack).group(place).is_some_and(|group| !group.takes_nothing())
            }
            (Family::Chaining(rules), place) => rules.targets().any(|target| target == place),
            (Family::Pairing(rules), Place::Reserve) => {
                rules.reserve_places().any(|own| own == Place::Reserve)
            }
            (Family::Pairing(_), _) => true,
            (Family::Grid(_), place) => matches!(place, Place::Foundation(_)),
            (
                Family::Folding(_)
                | Family::Storing(_)
                | Family::Clock(_)
                | Family::Gaps(_)
                | Family::Discarding(_),
                place,
            ) => {
                matches!(place, Place::Tableau(_) | Place::Foundation(_))
            }
        };
        let targets = piles.iter().copied().filter(is_target).collect();
        Self { cards: cards.collect(), deals_every_card: rules.pack.cards.is_none(), piles, grows, targets }
    }
}

/// The pile and the depth from its bottom of the card that a shift names.
pub fn locate(position: &Position, card: Card, from: Place, twin: u8) -> Option<(Place, usize)> {
    position.locate(card, from, twin)
}

/// The rank that every foundation starts with, where that varies and is settled.
pub fn base(position: &Position) -> Option<u8> {
    position.base()
}

/// The cards played since the last draw, in a chaining game.
pub const fn streak(position: &Position) -> i64 {
    position.streak()
}

/// The tableau's figure, and each of its piles' row and distance across in half cards.
pub fn spots(position: &Position) -> (&'static str, Vec<(usize, usize)>) {
    const WIDEST: usize = 13;
    let piles = position.piles().tableau.len();
    let rows = |width: usize| (0..piles).map(|pile| (pile / width, 2 * (pile % width))).collect();
    match Figure::of(position.game()) {
        Figure::Columns => ("columns", rows(piles.div_ceil(piles.div_ceil(WIDEST).max(1)).max(1))),
        Figure::Tops => ("places", rows(WIDEST)),
        Figure::Rows(width) => ("places", rows(width)),
        Figure::Grid(width) => ("grid", rows(width)),
        Figure::Peaks(peaks) => ("peaks", (0..piles).map(|pile| peaks.spot(pile)).collect()),
    }
}
