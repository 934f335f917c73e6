//! The mechanics that games are built from, and the words of a rule file that set each one up.

pub(crate) mod building;
pub(crate) mod chaining;
pub(crate) mod clock;
pub(crate) mod discarding;
pub(crate) mod folding;
pub(crate) mod gaps;
pub(crate) mod grid;
mod mechanic;
pub(crate) mod pairing;
pub(crate) mod storing;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

pub(crate) use self::mechanic::MOST_PILES;
pub(super) use self::mechanic::Mechanic;
use self::mechanic::{check_founding, pack_suffices, plain_shift, within};
use super::RuleError;
use crate::cards::{KING, Pack};

const MOST_DECKS: usize = 4;

/// A game's rules, with its house rules applied.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub(crate) struct Rules {
    #[serde(flatten)]
    pub family: Family,
    pub pack: Pack,
    /// Show the face-down cards. It changes no move.
    pub thoughtful: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "family", rename_all = "kebab-case")]
pub(crate) enum Family {
    /// Build down on columns and up on foundations, as in Klondike, FreeCell and Spider.
    Building(building::Compiled),
    /// Play a rank above or below onto one pile, as in Golf and Tri-Peaks.
    Chaining(chaining::Chaining),
    /// Discard pairs that match, as in Pyramid and Monte Carlo.
    Pairing(pairing::Pairing),
    /// Fold a row onto itself, as in Accordion.
    Folding(folding::Folding),
    /// Store each drawn card on any pile until a foundation takes it, as in Colorado.
    Storing(storing::Storing),
    /// Pick cards from the edges of a growing grid, as in Labyrinth.
    Grid(grid::Grid),
    /// Shuttle each card to the pile of its rank, as in Clock.
    Clock(clock::Clock),
    /// Sort rows into suits by moving cards into gaps, as in Montana.
    Gaps(gaps::Gaps),
    /// Discard a card when a higher one of its suit shows, as in Aces Up.
    Discarding(discarding::Discarding),
}

impl Rules {
    pub(super) fn mechanic(&self) -> &dyn Mechanic {
        match &self.family {
            Family::Building(rules) => rules,
            Family::Chaining(rules) => rules,
            Family::Pairing(rules) => rules,
            Family::Folding(rules) => rules,
            Family::Storing(rules) => rules,
            Family::Grid(rules) => rules,
            Family::Clock(rules) => rules,
            Family::Gaps(rules) => rules,
            Family::Discarding(rules) => rules,
        }
    }

    /// Every rule word as a file would state it, the defaults included.
    pub fn in_full(&self) -> Map<String, Value> {
        let mut full = self.clone();
        match &mut full.family {
            Family::Building(rules) => {
                let foundations = &mut rules.words_mut().foundations;
                foundations.piles = Some(foundations.count(&self.pack));
            }
            Family::Pairing(rules) => rules.total = Some(rules.total(&self.pack)),
            Family::Folding(_) => full.pack.cards = Some(self.pack.size()),
            _ => {}
        }
        match serde_json::to_value(full) {
            Ok(Value::Object(words)) => words,
            _ => unreachable!("rules are a table of plain words"),
        }
    }

    /// A building game's rules, spelt out.
    pub fn model(&self) -> Option<&building::Model> {
        if let Family::Building(words) = &self.family { Some(words.model(&self.pack)) } else { None }
    }

    /// A building game's rules, if playing it takes only the words that the specialists know.
    pub fn plain(&self) -> Option<&building::Plain> {
        self.model()?.plain.as_ref()
    }

    /// Whether time counts towards the score.
    pub fn is_timed(&self) -> bool {
        matches!(&self.family, Family::Building(rules) if rules.timed && rules.scoring == building::Scoring::Standard)
    }

    pub(super) fn validate(&self) -> Result<(), RuleError> {
        let Pack { decks, suits, ranks, cards } = self.pack;
        within("pack.decks", decks, 1..=MOST_DECKS)?;
        within("pack.ranks", ranks.into(), 3..=KING.into())?;
        RuleError::unless([1, 2, 4].contains(&suits), "pack.suits", "a pack has 4, 2 or 1 suits")?;
        if let Some(cards) = cards {
            let folding = matches!(self.family, Family::Folding(_));
            RuleError::unless(folding, "pack.cards", "only a folding game can leave cards out; try `ranks`")?;
            within("pack.cards", cards, 2..=Pack { cards: None, ..self.pack }.size())?;
        }
        self.mechanic().validate(&self.pack)
    }
}
