//! The steps that lay out a building game.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::{Bases, Building, Deals, Reserve};
use crate::cards::{ACE, Card, Pack};
use crate::rules::dealer::Dealer;
use crate::rules::{Face, Laid, Piles, talon};

/// Rounds of cards, each giving one card to every pile named.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct DealStep {
    /// The kind of pile that is dealt to.
    pub to: Target,
    /// How many cards each pile gets.
    pub cards: Cards,
    /// Which piles, counted from 1. All of them, unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piles: Option<Vec<usize>>,
    /// The end that each round starts from.
    pub from: Side,
    /// Which way up the cards go on the columns.
    pub face: Face,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Target {
    #[default]
    Tableau,
    Cells,
    Reserve,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Side {
    #[default]
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cards {
    Each(u8),
    /// None for the first pile, one for the second, and so on.
    Stairs,
    /// Until the pack is out.
    Rest,
}

impl Default for Cards {
    fn default() -> Self {
        Self::Each(1)
    }
}

impl Serialize for Cards {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Each(cards) => serializer.serialize_u8(cards),
            Self::Stairs => serializer.serialize_str("stairs"),
            Self::Rest => serializer.serialize_str("rest"),
        }
    }
}

impl<'de> Deserialize<'de> for Cards {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        match (value.as_str(), value.as_u64().and_then(|cards| u8::try_from(cards).ok())) {
            (Some("stairs"), _) => Ok(Self::Stairs),
            (Some("rest"), _) => Ok(Self::Rest),
            (Some(word), _) => Err(de::Error::unknown_variant(word, &["stairs", "rest"])),
            (_, Some(cards)) => Ok(Self::Each(cards)),
            _ => Err(de::Error::custom(format!(
                "{value} is not \"stairs\", \"rest\" or a number of cards that a pack has"
            ))),
        }
    }
}

impl JsonSchema for Cards {
    fn schema_name() -> Cow<'static, str> {
        "Cards".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "integer", "minimum": 0, "maximum": 208 }, { "enum": ["stairs", "rest"] }] })
    }
}

impl DealStep {
    /// The piles named, counted from 0, out of the `available` ones of their kind.
    pub(super) fn named(&self, available: usize) -> Vec<usize> {
        match &self.piles {
            Some(piles) => piles.iter().map(|pile| pile - 1).collect(),
            None => (0..available).collect(),
        }
    }

    /// How many cards the step deals when `left` are in the pack.
    pub(super) fn size(&self, available: usize, left: usize) -> usize {
        let piles = self.named(available).len();
        match self.cards {
            Cards::Each(cards) => piles * usize::from(cards),
            Cards::Stairs => piles * piles.saturating_sub(1) / 2,
            Cards::Rest => left,
        }
    }

    fn deal(&self, dealer: &mut Dealer, piles: &mut [Vec<Laid>], face: Face) {
        let named = self.named(piles.len());
        for round in 0.. {
            let served = match self.cards {
                Cards::Each(cards) if round < usize::from(cards) => &named[..],
                Cards::Stairs if round + 1 < named.len() => &named[round + 1..],
                Cards::Rest if !dealer.is_empty() => &named[..],
                _ => break,
            };
            let serve = |&pile: &usize| dealer.deal(&mut piles[pile], face);
            match self.from {
                Side::Left => served.iter().for_each(serve),
                Side::Right => served.iter().rev().for_each(serve),
            }
        }
    }
}

impl Building {
    pub(super) fn lay_out(&self, pack: &Pack, mut dealer: Dealer) -> Piles {
        // Room for a long column up front saves growing each one several times in play.
        let columns = std::iter::repeat_with(|| Vec::with_capacity(24));
        let mut piles = Piles {
            tableau: columns.take(self.tableau.piles).collect(),
            foundations: self.start_foundations(pack, &mut dealer),
            cells: vec![Vec::new(); self.cells],
            ..Piles::default()
        };
        let reserve_face = if self.reserve == Reserve::Open { Face::Up } else { Face::Down };
        for step in &self.deal {
            match step.to {
                Target::Tableau => step.deal(&mut dealer, &mut piles.tableau, step.face),
                Target::Cells => step.deal(&mut dealer, &mut piles.cells, Face::Up),
                Target::Reserve => {
                    step.deal(&mut dealer, std::slice::from_mut(&mut piles.reserve), reserve_face)
                }
            }
        }
        piles.stock = dealer.into_stock();
        if self.stock.deals == Deals::Waste {
            talon::draw(&mut piles, self.stock.draw);
        }
        piles
    }

    /// How many cards the foundations start with.
    pub(super) fn bases_dealt(&self, pack: &Pack) -> usize {
        match self.foundations.bases {
            Bases::Found => 0,
            Bases::Dealt => self.foundations.count(pack),
            Bases::FirstCard => 1,
            Bases::Beak => pack.sequences() - 1,
        }
    }

    fn start_foundations(&self, pack: &Pack, dealer: &mut Dealer) -> Vec<Vec<Laid>> {
        let count = self.foundations.count(pack);
        if self.foundations.bases == Bases::Dealt {
            return (0..count).map(|sequence| dealer.take_base(ACE, sequence)).collect();
        }
        let capacity = self.foundations.capacity(pack);
        let mut foundations: Vec<Vec<Laid>> = (0..count).map(|_| Vec::with_capacity(capacity)).collect();
        let base = dealer.peek().map(Card::rank);
        for _ in 0..self.bases_dealt(pack) {
            let Some(laid) = dealer.take(|next| Some(next.card.rank()) == base) else { break };
            let is_free =
                |&index: &usize| foundations[index].is_empty() && pack.suit_of(index) == laid.card.suit();
            if let Some(index) = (0..count).find(is_free) {
                foundations[index].push(laid);
            }
        }
        if self.foundations.bases == Bases::Beak {
            dealer.bring_forward(|next| Some(next.card.rank()) == base);
        }
        foundations
    }

    /// The piles of an unshuffled pack, which have the sizes of any deal's.
    pub(super) fn sample_deal(&self, pack: &Pack) -> Piles {
        self.lay_out(pack, Dealer::new(pack.in_order(&pack.sorted())))
    }
}
