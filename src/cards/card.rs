//! One playing card, and how it is written.

use std::fmt;
use std::str::FromStr;

pub(crate) const ACE: u8 = 1;
pub(crate) const KING: u8 = 13;

const RANK_LETTERS: &[u8; 13] = b"A23456789TJQK";
const SUIT_LETTERS: &[u8; 4] = b"CSHD";

/// A suit. The order is that of the foundations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// ♣
    Clubs,
    /// ♠
    Spades,
    /// ♥
    Hearts,
    /// ♦
    Diamonds,
}

impl Suit {
    /// The four suits in order.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Spades, Self::Hearts, Self::Diamonds];

    /// Whether this is hearts or diamonds.
    pub const fn is_red(self) -> bool {
        matches!(self, Self::Hearts | Self::Diamonds)
    }

    /// The suit in words, such as "clubs".
    pub const fn name(self) -> &'static str {
        ["clubs", "spades", "hearts", "diamonds"][self as usize]
    }

    /// The suit's sign, such as '♣'.
    pub const fn symbol(self) -> char {
        ['♣', '♠', '♥', '♦'][self as usize]
    }

    pub(crate) fn from_char(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'C' | '♣' | '♧' => Some(Self::Clubs),
            'S' | '♠' | '♤' => Some(Self::Spades),
            'H' | '♥' | '♡' => Some(Self::Hearts),
            'D' | '♦' | '♢' => Some(Self::Diamonds),
            _ => None,
        }
    }
}

/// A playing card, written as its rank and suit.
///
/// ```
/// use patience::cards::{Card, Suit};
///
/// let card: Card = "10♦".parse()?;
/// assert_eq!((card.rank(), card.suit()), (10, Suit::Diamonds));
/// assert_eq!(card.to_string(), "TD");
/// # Ok::<(), patience::cards::ParseCardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The card of this rank and suit.
    ///
    /// # Panics
    /// If the rank is not from 1 (Ace) to 13 (King).
    pub const fn new(rank: u8, suit: Suit) -> Self {
        assert!(ACE <= rank && rank <= KING, "ranks run from 1 to 13");
        Self(suit as u8 * KING + rank - 1)
    }

    /// The inverse of [`Card::index`]. Larger numbers run on into a further pack.
    pub const fn from_index(index: usize) -> Self {
        Self((index % 52) as u8)
    }

    /// The card's place, from 0 to 51, in a pack sorted by suit and then by rank.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// From 1 (Ace) to 13 (King).
    pub const fn rank(self) -> u8 {
        self.0 % KING + 1
    }

    /// The card's suit.
    pub const fn suit(self) -> Suit {
        Suit::ALL[(self.0 / KING) as usize % 4]
    }

    /// Whether this is a heart or a diamond.
    pub const fn is_red(self) -> bool {
        self.0 >= 2 * KING
    }

    /// The card in words, such as "Queen of spades".
    pub fn name(self) -> String {
        format!("{} of {}", rank_name(self.rank()), self.suit().name())
    }

    pub(crate) const fn letters(self) -> [u8; 2] {
        [RANK_LETTERS[self.rank() as usize - 1], SUIT_LETTERS[self.suit() as usize]]
    }
}

pub(crate) const fn rank_name(rank: u8) -> &'static str {
    ["Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"][rank as usize - 1]
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.letters()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not a card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a card: write a rank (A, 2 to 9, T, J, Q, K) and a suit (C, S, H, D)")]
pub struct ParseCardError(String);

impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Phones put a variation selector after a suit symbol.
        let mut letters = text.trim().trim_end_matches(['\u{fe0e}', '\u{fe0f}']).chars();
        let suit = letters.next_back().and_then(Suit::from_char);
        let rank = match letters.as_str().as_bytes() {
            [b'1'] => Some(ACE),
            [b'1', digit @ b'0'..=b'3'] => Some(10 + digit - b'0'),
            [letter] => RANK_LETTERS
                .iter()
                .position(|known| known.eq_ignore_ascii_case(letter))
                .map(|at| at as u8 + 1),
            _ => None,
        };
        rank.zip(suit).map(|(rank, suit)| Self::new(rank, suit)).ok_or_else(|| ParseCardError(text.into()))
    }
}

super::serde_as_text!(Card);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_reads_back() {
        for card in (0..52).map(Card::from_index) {
            assert_eq!(card.to_string().parse(), Ok(card));
            assert_eq!(card.is_red(), card.suit().is_red());
        }
    }

    #[test]
    fn reads_cards_as_people_type_them() {
        for text in ["TH", "th", "10H", " 10♥ ", "T♡", "10♥\u{fe0f}"] {
            assert_eq!(text.parse(), Ok(Card::new(10, Suit::Hearts)), "{text}");
        }
        for text in ["", "H", "14H", "0S", "TX", "♥♥"] {
            assert!(text.parse::<Card>().is_err(), "{text}");
        }
    }
}
