//! The cards that a game is played with.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Card, KING, Suit};

/// The cards that the game is played with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Pack {
    /// How many packs are shuffled together.
    #[schemars(range(min = 1, max = 4))]
    pub decks: usize,
    /// 4; 2, where spades become clubs and diamonds hearts; or 1, where all become clubs.
    #[schemars(extend("enum" = [4, 2, 1]))]
    pub suits: usize,
    /// The highest rank: 13 is the King, and 7 leaves only Aces to 7s.
    #[schemars(range(min = 3, max = 13))]
    pub ranks: u8,
    /// Use only the first so many cards of the shuffle (folding games).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cards: Option<usize>,
}

impl Default for Pack {
    fn default() -> Self {
        Self { decks: 1, suits: 4, ranks: KING, cards: None }
    }
}

/// A card of a shuffled pack, which remembers the deck that it came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shuffled {
    pub card: Card,
    /// Which of the `4 * decks` suit sequences holds it: 0 to 3 are the first deck's.
    pub sequence: usize,
}

impl Pack {
    /// How many sequences from the Ace up the pack holds.
    pub const fn sequences(&self) -> usize {
        self.decks.saturating_mul(4)
    }

    /// How many cards are in play.
    pub fn size(&self) -> usize {
        self.cards.unwrap_or_else(|| self.sequences().saturating_mul(self.ranks.into()))
    }

    /// The suit of a sequence, and so of the foundation with the same number.
    pub const fn suit_of(&self, sequence: usize) -> Suit {
        let merged = 4 / self.suits;
        Suit::ALL[sequence % 4 / merged * merged]
    }

    /// How many of this card the whole pack holds.
    pub fn copies(&self, card: Card) -> usize {
        let present = card.rank() <= self.ranks && self.suit_of(card.suit() as usize) == card.suit();
        if present { self.sequences() / self.suits } else { 0 }
    }

    /// The rank `steps` above this one, going on from the highest to the Ace.
    pub const fn rank_above(&self, rank: u8, steps: usize) -> u8 {
        ((rank as usize - 1 + steps) % self.ranks as usize) as u8 + 1
    }

    /// Whether `lower` is the rank just below `upper`.
    pub const fn is_next_below(&self, lower: u8, upper: u8, wrap: bool) -> bool {
        lower + 1 == upper || (wrap && lower == self.ranks && upper == 1)
    }

    /// The full decks' card numbers, unshuffled.
    pub fn sorted(&self) -> Vec<u8> {
        (0..52 * self.decks as u8).collect()
    }

    /// The cards in play, given the dealing order of the full decks' card numbers.
    pub fn in_order(&self, order: &[u8]) -> Vec<Shuffled> {
        let shuffled = order.iter().map(|&number| {
            let sequence = usize::from(number / KING);
            Shuffled { card: Card::new(number % KING + 1, self.suit_of(sequence)), sequence }
        });
        let mut cards: Vec<Shuffled> = shuffled.collect();
        cards.retain(|next| next.card.rank() <= self.ranks);
        cards.truncate(self.size());
        cards
    }
}
