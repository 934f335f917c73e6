//! What the planner asks of a game.

use crate::cards::Card;
use crate::rules::{Move, Position};
use crate::solver::Puzzle;

/// A game as its player knows it. A state holds no unseen card, so nothing that is worked out from one can peek.
pub(in crate::coach::adviser) trait Blindfold: Puzzle {
    /// How many of the solver's nodes it costs to reach a state.
    const HEFT: u64 = 1;

    /// Whether a move has uncovered or drawn a card that is still to be shown.
    fn is_turning(&self, state: &Self::State) -> bool;

    /// Has the first card that is being turned prove to be this one. Only games in the mind ask for that.
    fn show(&self, _state: &mut Self::State, _card: Card) {}

    /// Whether showing cards takes a game to its end. It does not take one through a shuffle.
    fn plays_to_the_end(&self) -> bool {
        true
    }

    /// With nothing more to turn, a short search goes depth first at once.
    fn has_more_to_turn(&self, _state: &Self::State) -> bool {
        true
    }

    /// Nearly always different for states that play differently, among those between two turned cards.
    fn key(&self, state: &Self::State) -> u64;

    /// The same for states that differ little, so that a search can spread its work over those that differ more.
    fn kinship(&self, state: &Self::State) -> u16 {
        self.key(state) as u16
    }

    /// A guess at how many times a move doubles the odds, made without playing it.
    fn prospect(&self, _state: &Self::State, _step: Self::Move) -> f32 {
        0.0
    }

    /// The score of a game that ends here, higher if better, within a few units of zero.
    fn progress(&self, state: &Self::State) -> f32;

    /// A bit that names a move, if it never gains by waiting once it would turn a card.
    fn haste(&self, _step: Self::Move) -> u128 {
        0
    }

    /// The plain moves of a route from `start`, which is `position` packed.
    fn spell(&self, position: &Position, start: Self::State, route: &[Self::Move]) -> Option<Vec<Move>>;
}

/// A position, packed.
pub(in crate::coach::adviser) struct Packed<G: Blindfold> {
    pub game: G,
    pub start: G::State,
    /// The cards that may be shown, in an order that does not depend on where they lie.
    pub unseen: Vec<Card>,
}

/// What an evaluator makes of a state.
#[derive(Clone, Copy, Default)]
pub(in crate::coach::adviser) struct Rating {
    /// Of a win. Rules of thumb give none.
    pub chance: f32,
    /// The [`Blindfold::progress`] to expect at the end, or by rules of thumb any measure of promise.
    pub progress: f32,
}
