//! The mechanics that games are built from, and the words of a rule file that set each one up.

pub(crate) mod building;
pub(crate) mod chaining;
pub(crate) mod clock;
pub(crate) mod discarding;
pub(crate) mod folding;
pub(crate) mod gaps;
pub(crate) mod grid;
pub(crate) mod pairing;
pub(crate) mod storing;

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use super::dealer::Dealer;
use super::piles::twins_above;
use super::position::State;
use super::refusal::Reason;
use super::setup::Census;
use super::words::Words;
use super::{Move, Passes, Piles, Place, RuleError, SetupError};
use crate::cards::{Card, KING, Pack};

const MOST_DECKS: usize = 4;
pub(crate) const MOST_PILES: usize = 256;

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
    Building(building::Building),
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

/// What a family must say for the engine to play its games.
pub(super) trait Mechanic {
    /// Refuses rules that cannot work with this pack.
    fn validate(&self, pack: &Pack) -> Result<(), RuleError>;

    fn deal(&self, pack: &Pack, dealer: Dealer) -> Piles;

    /// Refuses piles that do not hold the right cards.
    fn check_cards(&self, state: &State) -> Result<(), SetupError> {
        Census::of(&state.pack, &state.piles).check(false)
    }

    /// Refuses piles that cannot be this game's, and puts the rest in their usual form.
    fn admit(&self, state: &mut State) -> Result<(), SetupError>;

    /// Offers every card move that may be legal, once each. `check` has the last word.
    fn candidates(&self, state: &State, offer: &mut dyn FnMut(Move));

    fn check(&self, state: &State, candidate: Move) -> Result<(), Reason>;

    /// Plays a move that `check` allows.
    fn apply(&self, state: &mut State, legal: Move);

    /// Does what the rules do by themselves, at the start and after each move.
    fn settle(&self, state: &mut State);

    fn is_won(&self, state: &State) -> bool;

    fn score(&self, state: &State) -> i64;

    fn describe(&self, pack: &Pack, words: &mut Words);

    /// The move that takes the card at `depth` to another pile, legal or not.
    fn name_move(&self, state: &State, from: Place, depth: usize, to: Place) -> Move {
        plain_shift(state, from, depth, to)
    }

    fn locate(&self, state: &State, card: Card, from: Place, twin: u8) -> Result<(Place, usize), Reason> {
        Ok((from, state.depth_of(card, from, twin)?))
    }

    fn passes(&self) -> Passes {
        Passes::Limited(1)
    }

    /// Whether a redeal shuffles, so that a position needs its generator.
    fn reshuffles(&self) -> bool {
        false
    }

    /// Whether the player has been through the whole stock by the first redeal, and knows it from then on.
    fn redeal_shows_stock(&self) -> bool {
        !self.reshuffles()
    }

    /// Tells apart the passes that the rules treat differently.
    fn stage(&self, _state: &State) -> u32 {
        0
    }

    /// Whether the foundations can be emptied after their base rank is set.
    fn may_lose_base(&self) -> bool {
        false
    }

    fn graces(&self) -> u32 {
        0
    }

    fn lower_is_better(&self) -> bool {
        false
    }

    fn tracks_last_card(&self) -> bool {
        false
    }

    fn plays_on_after_a_win(&self) -> bool {
        false
    }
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
            Family::Building(rules) => rules.foundations.piles = Some(rules.foundations.count(&self.pack)),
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

fn plain_shift(state: &State, from: Place, depth: usize, to: Place) -> Move {
    let pile = state.piles.get(from).unwrap_or_default();
    Move::Shift { card: pile[depth].card, from, to, twin: twins_above(pile, depth) }
}

fn within(key: &str, value: usize, range: RangeInclusive<usize>) -> Result<(), RuleError> {
    let cause = format_args!("{value} is not from {} to {}", range.start(), range.end());
    RuleError::unless(range.contains(&value), key, cause)
}

fn pack_suffices(key: &str, needed: usize, pack: &Pack) -> Result<(), RuleError> {
    let cause = format_args!("the deal needs {needed} cards, but the pack has {}", pack.size());
    RuleError::unless(needed <= pack.size(), key, cause)
}

/// Refuses a card that is not the one a foundation takes next.
fn check_founding(card: Card, wanted: Option<Card>) -> Result<(), Reason> {
    let wanted = wanted.ok_or(Reason::FoundationFull)?;
    Reason::FoundationWants(wanted).unless(card == wanted)
}
