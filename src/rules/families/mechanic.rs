//! What the engine asks of a family, and the checks that several share.

use std::ops::RangeInclusive;

use crate::cards::{Card, Pack};
use crate::rules::dealer::Dealer;
use crate::rules::piles::twins_above;
use crate::rules::refusal::Reason;
use crate::rules::setup::Census;
use crate::rules::state::State;
use crate::rules::words::Words;
use crate::rules::{Move, Passes, Piles, Place, RuleError, SetupError};

pub(crate) const MOST_PILES: usize = 256;

/// What a family must say for the engine to play its games.
pub(in crate::rules) trait Mechanic {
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

pub(super) fn plain_shift(state: &State, from: Place, depth: usize, to: Place) -> Move {
    let pile = state.piles.get(from).unwrap_or_default();
    Move::Shift { card: pile[depth].card, from, to, twin: twins_above(pile, depth) }
}

pub(super) fn within(key: &str, value: usize, range: RangeInclusive<usize>) -> Result<(), RuleError> {
    let cause = format_args!("{value} is not from {} to {}", range.start(), range.end());
    RuleError::unless(range.contains(&value), key, cause)
}

pub(super) fn pack_suffices(key: &str, needed: usize, pack: &Pack) -> Result<(), RuleError> {
    let cause = format_args!("the deal needs {needed} cards, but the pack has {}", pack.size());
    RuleError::unless(needed <= pack.size(), key, cause)
}

/// Refuses a card that is not the one a foundation takes next.
pub(super) fn check_founding(card: Card, wanted: Option<Card>) -> Result<(), Reason> {
    let wanted = wanted.ok_or(Reason::FoundationFull)?;
    Reason::FoundationWants(wanted).unless(card == wanted)
}
