//! A position as it is written down, and the checks that every family makes of one.

use serde::{Deserialize, Serialize};

use super::words::{count, list};
use super::{Laid, Piles, Place};
use crate::cards::{Card, Pack, Shuffler};

/// A position as a record holds it, not yet checked. See [`Game::position`](super::Game::position).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// Where the cards lie.
    pub piles: Piles,
    /// How many redeals are already used.
    pub redeals: u32,
    /// How many graces are already used.
    pub graces: u32,
    /// The card dealt last, under `ending=last-card`. By default it is the rightmost top.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<Card>,
    /// The base rank, where the deal set one and no foundation shows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<u8>,
    /// What fixes the shuffles to come.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) shuffle: Option<Shuffler>,
}

/// Piles that are not a position of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub(super) String);

pub(super) fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), SetupError> {
    if holds { Ok(()) } else { Err(SetupError(fault())) }
}

/// The piles that a game has.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    pub tableau: usize,
    pub foundations: usize,
    pub cells: usize,
    pub stock: bool,
    pub waste: bool,
    pub reserve: bool,
    pub reserves: usize,
}

impl Shape {
    /// Refuses cards in piles that the game lacks, adds the empty piles left out, and sets the faces that
    /// no game leaves open to choice.
    pub fn fit(self, piles: &mut Piles) -> Result<(), SetupError> {
        let numbered = [
            (&mut piles.tableau, self.tableau, "tableau pile"),
            (&mut piles.foundations, self.foundations, "foundation"),
            (&mut piles.cells, self.cells, "cell"),
            (&mut piles.reserves, self.reserves, "numbered reserve"),
        ];
        for (given, wanted, noun) in numbered {
            let fits = given.iter().skip(wanted).all(Vec::is_empty);
            require(fits, || format!("this game has {}, not {}", count(wanted, noun), given.len()))?;
            given.resize(wanted, Vec::new());
        }
        let single = [
            (&piles.stock, self.stock, "stock"),
            (&piles.waste, self.waste, "waste"),
            (&piles.reserve, self.reserve, "reserve"),
        ];
        for (given, exists, noun) in single {
            require(exists || given.is_empty(), || {
                format!("this game has no {noun} to hold {}", given[0].card)
            })?;
        }
        at_most_one_each(&piles.cells, Place::Cell)?;
        piles
            .foundations
            .iter_mut()
            .chain(&mut piles.cells)
            .chain([&mut piles.waste])
            .for_each(|pile| face_up(pile));
        piles.stock.iter_mut().for_each(|laid| *laid = Laid::new(laid.card, false));
        Ok(())
    }
}

pub(super) fn face_up(pile: &mut [Laid]) {
    pile.iter_mut().for_each(|laid| *laid = Laid::new(laid.card, true));
}

pub(super) fn at_most_one_each(piles: &[Vec<Laid>], place: fn(u8) -> Place) -> Result<(), SetupError> {
    super::piles::numbered(piles, place).try_for_each(|(place, pile)| at_most_one(pile, place))
}

pub(super) fn at_most_one(pile: &[Laid], place: Place) -> Result<(), SetupError> {
    require(pile.len() <= 1, || {
        format!("{place} holds one card at most, so {} cannot lie there too", pile[1].card)
    })
}

/// Where a game deals no card down, case carries no meaning. Elsewhere down cards lie under the rest.
pub(super) fn fit_column_faces(tableau: &mut [Vec<Laid>], deals_down: bool) -> Result<(), SetupError> {
    if !deals_down {
        tableau.iter_mut().for_each(|column| face_up(column));
    }
    super::piles::numbered(tableau, Place::Tableau)
        .try_for_each(|(place, column)| check_down_under_up(column, place))
}

pub(super) fn check_down_under_up(pile: &[Laid], place: Place) -> Result<(), SetupError> {
    pile.windows(2).find(|pair| pair[0].up && !pair[1].up).map_or(Ok(()), |pair| {
        let (under, over) = (pair[0].card, pair[1].card);
        Err(SetupError(format!("in {place}, {over} lies face down on {under}, which is face up")))
    })
}

/// Refuses a foundation that is not in order. `wanted` gives the card for a foundation and a depth.
pub(super) fn check_foundations(
    foundations: &[Vec<Laid>],
    wanted: impl Fn(usize, usize) -> Option<Card>,
) -> Result<(), SetupError> {
    for (index, foundation) in foundations.iter().enumerate() {
        for (depth, laid) in foundation.iter().enumerate() {
            let wanted = wanted(index, depth);
            require(wanted == Some(laid.card), || {
                let instead = wanted.map_or("no more cards".into(), |card| card.to_string());
                format!("f{} has {} where it takes {instead}", index + 1, laid.card)
            })?;
        }
    }
    Ok(())
}

/// How the cards on the table differ from the whole pack.
pub(super) struct Census {
    pub missing: Vec<Card>,
    surplus: Vec<String>,
}

impl Census {
    pub fn of(pack: &Pack, piles: &Piles) -> Self {
        let mut found = [0_usize; 52];
        piles.cards().for_each(|laid| found[laid.card.index()] += 1);
        let mut census = Self { missing: Vec::new(), surplus: Vec::new() };
        for card in (0..52).map(Card::from_index) {
            match (found[card.index()], pack.copies(card)) {
                (found, wanted) if found <= wanted => census.missing.extend(vec![card; wanted - found]),
                (_, 0) => census.surplus.push(format!("{card} is not in this game's pack")),
                (2, 1) => census.surplus.push(format!("{card} is there twice")),
                (found, wanted) => {
                    census.surplus.push(format!("{card} is there {found} times, not {wanted}"))
                }
            }
        }
        census
    }

    /// Refuses any card too many, and the missing cards unless the game can do without them.
    pub fn check(&self, may_be_missing: bool) -> Result<(), SetupError> {
        let mut faults = self.surplus.clone();
        if !may_be_missing && !self.missing.is_empty() {
            let names: Vec<String> = self.missing.iter().map(Card::to_string).collect();
            faults.push(format!(
                "{} {} missing",
                list(&names, "and"),
                if names.len() == 1 { "is" } else { "are" }
            ));
        }
        require(faults.is_empty(), || faults.join("; "))
    }
}
