//! What a player knows.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Game, Move, Position};
use crate::cards::{Card, Shuffler};

/// A position without the cards that the player has not seen, and without the shuffles to come.
///
/// Two positions that differ only in unseen cards give equal values, so nothing built on one can peek.
///
/// ```
/// use patience::rules::Game;
///
/// let position = Game::builtin("klondike")?.deal("1".parse()?);
/// let seen = position.seen();
/// assert_eq!(seen.unseen().len(), 42);
///
/// let guess = seen.sample(7);
/// assert_ne!(guess, position);
/// assert_eq!(guess.seen(), seen);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Seen {
    /// The position, with the unseen places filled from `unseen` in sorted order.
    stand_in: Position,
    unseen: Vec<Card>,
}

impl Position {
    /// What the player knows of this position.
    pub fn seen(&self) -> Seen {
        Seen::of(self)
    }
}

impl Seen {
    fn of(position: &Position) -> Self {
        let (pack, piles) = (position.state.pack, position.piles());
        let mut unseen: Vec<Card> = piles.cards().filter(|laid| !laid.seen).map(|laid| laid.card).collect();
        if pack.cards.is_some() {
            // The cards left out of a short pack could be in the stock, for all that the player knows.
            for card in (0..52).map(Card::from_index) {
                let in_play = piles.cards().filter(|laid| laid.card == card).count();
                unseen.extend(std::iter::repeat_n(card, pack.copies(card) - in_play));
            }
        }
        unseen.sort_unstable();
        let mut stand_in = with_unseen(position, &unseen);
        stand_in.state.shuffler = position.shuffler().map(|_| Shuffler::UNKNOWN);
        Self { stand_in, unseen }
    }

    /// The game, with its house rules.
    pub const fn game(&self) -> &Game {
        self.stand_in.game()
    }

    /// Every legal move. No move's legality depends on a face-down card.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.stand_in.legal_moves()
    }

    /// The cards that may lie in the unseen places, sorted.
    pub fn unseen(&self) -> &[Card] {
        &self.unseen
    }

    /// One position that fits what is known, always the same one. Its unseen cards are arbitrary:
    /// [`Laid::seen`](super::Laid::seen) tells which those are.
    pub const fn stand_in(&self) -> &Position {
        &self.stand_in
    }

    /// A position drawn evenly from all that fit what is known, at random from `seed`.
    pub fn sample(&self, seed: u64) -> Position {
        self.sample_with(&mut ChaCha8Rng::seed_from_u64(seed))
    }

    pub(crate) fn sample_with(&self, rng: &mut impl Rng) -> Position {
        let mut cards = self.unseen.clone();
        cards.shuffle(rng);
        let mut sample = with_unseen(&self.stand_in, &cards);
        sample.state.shuffler = sample.shuffler().map(|_| Shuffler::random(rng));
        sample
    }
}

impl PartialEq for Seen {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.stand_in.piles().cards().zip(other.stand_in.piles().cards());
        self.stand_in == other.stand_in && pairs.all(|(mine, theirs)| mine.seen == theirs.seen)
    }
}

impl Eq for Seen {}

fn with_unseen(position: &Position, cards: &[Card]) -> Position {
    let mut filled = position.clone();
    for (laid, &card) in filled.state.piles.cards_mut().filter(|laid| !laid.seen).zip(cards) {
        laid.card = card;
    }
    filled
}
