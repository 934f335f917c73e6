//! Solvitaire's deal files.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::evidence::distance;
use super::foreign::{Export, Layout, sample_piles};
use super::foundations::Founded;
use super::games::Games;
use super::infer::{Found, infer};
use super::{Entry, FormatError, ReadAs, Record, Start};
use crate::cards::Card;
use crate::rules::folding::{Compulsion, Ending};
use crate::rules::{Family, Game, Laid, Piles, Position, Setup};

const FORMAT: &str = "a Solvitaire deal";

/// A card with `10` for T, on which Solvitaire aborts, and a lower-case suit if it is face down.
#[derive(Clone, Copy, Deserialize)]
struct Spelt(Laid);

impl Spelt {
    const fn up(card: Card) -> Self {
        Self(Laid::new(card, true))
    }
}

impl Serialize for Spelt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = self.0.to_string();
        let (rank, suit) = text.split_at(1);
        serializer.serialize_str(&(rank.to_uppercase().replace('T', "10") + suit))
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Deal {
    #[serde(rename = "tableau piles", skip_serializing_if = "Vec::is_empty")]
    tableau: Vec<Vec<Spelt>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stock: Vec<Spelt>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    waste: Vec<Spelt>,
    #[serde(
        alias = "foundation",
        deserialize_with = "flat_or_in_piles",
        skip_serializing_if = "Vec::is_empty"
    )]
    foundations: Vec<Spelt>,
    /// Solvitaire needs this key in a game that has a reserve, even once that is empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    reserve: Option<Vec<Spelt>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hole: Option<Spelt>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    accordion: Vec<Spelt>,
    /// Solvitaire refuses this key, but people add it.
    #[serde(skip_serializing)]
    cells: Vec<Spelt>,
}

fn flat_or_in_piles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Spelt>, D::Error> {
    let cards = Vec::<Value>::deserialize(deserializer)?.into_iter().flat_map(|item| match item {
        Value::Array(pile) => pile,
        card => vec![card],
    });
    serde_json::from_value(cards.collect()).map_err(de::Error::custom)
}

impl Deal {
    fn layout(&self) -> Layout {
        let pile = |cards: &Vec<Spelt>| cards.iter().map(|spelt| spelt.0).collect();
        let alone = |spelt: &Spelt| vec![spelt.0];
        let piles = Piles {
            tableau: self.tableau.iter().map(pile).chain(self.accordion.iter().map(alone)).collect(),
            foundations: Vec::new(),
            cells: self.cells.iter().map(alone).collect(),
            stock: pile(&self.stock),
            waste: pile(&self.waste),
            reserve: self.reserve.as_ref().map(pile).unwrap_or_default(),
            reserves: Vec::new(),
        };
        let founded = Founded::Cards(self.foundations.iter().map(|spelt| spelt.0.card).collect());
        Layout { piles, founded, hole: self.hole.map(|spelt| spelt.0.card), fewest_folded: None }
    }
}

pub(super) fn read(json: &str, games: &Games) -> Result<Entry, FormatError> {
    let fault = |error| FormatError::malformed(format!("in {FORMAT}: {error}"));
    let deal: Deal = serde_json::from_str::<Value>(json).and_then(serde_json::from_value).map_err(fault)?;
    if deal.foundations.iter().chain(&deal.hole).any(|spelt| spelt.0.is_unknown()) {
        return Err(FormatError::malformed("a card on a foundation cannot be ??"));
    }
    let read = |game: &Game| {
        let game = &games.adjust(game)?;
        if deal.accordion.is_empty() == matches!(game.rules().family, Family::Folding(_)) {
            let key = if deal.accordion.is_empty() { "tableau piles" } else { "accordion" };
            return Err(FormatError::malformed(format!("{} has no use for \"{key}\"", game.title())));
        }
        Ok(Found::new(
            deal.layout().into_table(game, Setup::default())?,
            ReadAs::Columns,
            &sample_piles(game),
        ))
    };
    let Found { table, .. } = match &games.given {
        Some(game) => read(game)?,
        None => infer(read, |_| true, |game| distance(&deal.layout().piles, &sample_piles(game)))?,
    };
    Ok(Record::new(table.position().game().clone(), Start::Piles(table.setup())).into())
}

/// Writes a position as a deal for Solvitaire, on one line.
///
/// # Errors
/// If the format cannot hold the game, cards in cells, or the redeals used.
pub fn write_solvitaire(position: &Position) -> Result<String, FormatError> {
    let deal = match &position.game().rules().family {
        Family::Folding(rules) => {
            let Piles { tableau, stock, .. } = position.piles();
            if rules.ending == Ending::LastCard || rules.moves == Compulsion::Forced && !stock.is_empty() {
                return Err(FormatError::inexpressible(FORMAT, "forced moves or a last-card ending"));
            }
            // With moves optional, dealing the whole stock first loses nothing.
            let row = tableau.iter().filter_map(|pile| pile.last()).chain(stock.iter().rev());
            Deal { accordion: row.map(|laid| Spelt::up(laid.card)).collect(), ..Deal::default() }
        }
        _ => {
            let Export { piles, founded, hole } = Export::of(position, FORMAT)?;
            if piles.cells.iter().any(|cell| !cell.is_empty()) {
                return Err(FormatError::inexpressible(FORMAT, "cards in cells"));
            }
            let face_up = |pile: &[Laid]| pile.iter().map(|laid| Spelt::up(laid.card)).collect();
            Deal {
                tableau: piles
                    .tableau
                    .iter()
                    .map(|column| column.iter().copied().map(Spelt).collect())
                    .collect(),
                stock: face_up(&piles.stock),
                waste: face_up(&piles.waste),
                foundations: founded.into_iter().map(Spelt::up).collect(),
                reserve: (!sample_piles(position.game()).reserve.is_empty()).then(|| face_up(&piles.reserve)),
                hole: hole.map(Spelt::up),
                ..Deal::default()
            }
        }
    };
    serde_json::to_string(&deal).map(|json| json + "\n").map_err(FormatError::malformed)
}
