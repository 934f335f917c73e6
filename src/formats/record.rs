//! A game, its house rules, a start, and the moves played since.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{FormatError, link};
use crate::cards::DealNumber;
use crate::rules::{Game, Move, Position, Setup};

/// Where a game begins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// A numbered deal.
    Deal(DealNumber),
    /// A position written out.
    Piles(Setup),
}

impl Start {
    /// The deal's number, if it has one.
    pub const fn deal(&self) -> Option<DealNumber> {
        if let Self::Deal(number) = self { Some(*number) } else { None }
    }
}

/// A game as it is saved and shared. With serde it is one JSON object.
///
/// ```
/// use patience::formats::Record;
///
/// let record: Record = r#"{"game": "klondike", "deal": "1", "moves": ["AH:t6-f3"]}"#.parse()?;
/// assert_eq!(record.position()?.score(), 15);
/// assert_eq!(Record::from_link(&record.to_link())?, record);
/// # Ok::<(), patience::formats::FormatError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The writer's own name for it.
    pub id: Option<String>,
    /// The game, with its house rules.
    pub game: Game,
    /// Where it begins.
    pub start: Start,
    /// The moves played from the start.
    pub moves: Vec<Move>,
    /// A way to go on after `moves`.
    pub solution: Option<Vec<Move>>,
}

impl Record {
    /// A game with no move played.
    pub const fn new(game: Game, start: Start) -> Self {
        Self { id: None, game, start, moves: Vec::new(), solution: None }
    }

    /// A game that begins at this position.
    pub fn at(position: &Position) -> Self {
        Self::new(position.game().clone(), Start::Piles(position.setup()))
    }

    /// The position at the start.
    ///
    /// # Errors
    /// If the piles are not a position of the game, or hold `??`.
    pub fn opening(&self) -> Result<Position, FormatError> {
        match &self.start {
            Start::Deal(number) => Ok(self.game.deal(*number)),
            Start::Piles(_) if self.has_unknown_cards() => Err(FormatError::UnknownCards),
            Start::Piles(setup) => Ok(self.game.position(setup.clone())?),
        }
    }

    /// The position after `moves`.
    ///
    /// # Errors
    /// As for [`Record::opening`], or if a move is illegal.
    pub fn position(&self) -> Result<Position, FormatError> {
        replay(self.opening()?, &self.moves)
    }

    /// The position after `moves` and then `solution`.
    ///
    /// # Errors
    /// As for [`Record::position`].
    pub fn ending(&self) -> Result<Position, FormatError> {
        replay(self.opening()?, self.moves.iter().chain(self.solution.iter().flatten()))
    }

    /// The record with its rules, as a short word that is safe anywhere in a URL.
    pub fn to_link(&self) -> String {
        link::encode(&serde_json::to_vec(self).expect("a record's keys are all text"))
    }
}

fn replay<'a>(
    mut position: Position,
    moves: impl IntoIterator<Item = &'a Move>,
) -> Result<Position, FormatError> {
    for (index, &played) in moves.into_iter().enumerate() {
        position.play(played).map_err(|reason| FormatError::illegal(index, played, reason))?;
    }
    Ok(position)
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(id) = &self.id {
            map.serialize_entry("id", id)?;
        }
        map.serialize_entry("game", self.game.name())?;
        if !self.game.is_builtin() {
            map.serialize_entry("definition", self.game.definition())?;
        }
        let rules = self.game.choices();
        if !rules.is_empty() {
            map.serialize_entry("rules", &rules)?;
        }
        match &self.start {
            Start::Deal(number) => map.serialize_entry("deal", number)?,
            Start::Piles(Setup { piles, redeals, graces, last, base, shuffle }) => {
                map.serialize_entry("piles", piles)?;
                map.serialize_entry("redeals", redeals)?;
                map.serialize_entry("graces", graces)?;
                if let Some(last) = last {
                    map.serialize_entry("last", last)?;
                }
                if let Some(base) = base {
                    map.serialize_entry("base", base)?;
                }
                if let Some(shuffle) = shuffle {
                    map.serialize_entry("shuffle", shuffle)?;
                }
            }
        }
        if !self.moves.is_empty() {
            map.serialize_entry("moves", &self.moves)?;
        }
        if let Some(solution) = &self.solution {
            map.serialize_entry("solution", solution)?;
        }
        map.end()
    }
}
