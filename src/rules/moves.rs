//! Moves and their notation.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::cards::{Card, serde_as_text};

/// A pile on the table. Numbers count from 0 here, and from 1 when written (`t1`, `f2`, `c3`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Place {
    /// A pile of the tableau.
    Tableau(u8),
    /// A foundation.
    Foundation(u8),
    /// A cell.
    Cell(u8),
    /// The reserve.
    Reserve,
    /// One of several reserves.
    ReservePile(u8),
    /// The waste.
    Waste,
    /// The stock.
    Stock,
}

/// One move. What the rules do by themselves, such as turning a card up, is part of it.
///
/// ```
/// use patience::rules::{Move, Place};
///
/// let played = Move::shift("7D".parse()?, Place::Tableau(2), Place::Cell(0));
/// assert_eq!(played.to_string(), "7D:t3-c1");
/// assert_eq!("7d:t3-c1".parse::<Move>()?, played);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// `7D:t3-t5`: a card goes to another pile, with whatever the game has it take along.
    Shift {
        /// The card that moves.
        card: Card,
        /// Where it lies. In a grid, this is its column.
        from: Place,
        /// Where it goes.
        to: Place,
        /// How many copies of the card lie nearer the top of its pile. Written `7D#2` when 1.
        twin: u8,
    },
    /// `6H:t22+7D:w`: two cards are discarded together. [`Move::pair`] puts them in order.
    Pair((Card, Place), (Card, Place)),
    /// `KS:t28`: a card is discarded alone.
    Discard {
        /// The card that goes.
        card: Card,
        /// Where it lies.
        from: Place,
    },
    /// `draw`: whatever the stock does next.
    Draw,
    /// `redeal`: the waste is turned over.
    Redeal,
}

impl Move {
    /// Moves the copy of `card` that lies nearest the top of `from`.
    pub const fn shift(card: Card, from: Place, to: Place) -> Self {
        Self::Shift { card, from, to, twin: 0 }
    }

    /// Discards two cards, given in any order.
    pub fn pair(one: (Card, Place), other: (Card, Place)) -> Self {
        if one.1 <= other.1 { Self::Pair(one, other) } else { Self::Pair(other, one) }
    }

    pub(crate) const fn turns_the_stock(self) -> bool {
        matches!(self, Self::Draw | Self::Redeal)
    }
}

impl Place {
    fn write_to(self, out: &mut impl Write) -> fmt::Result {
        let (letter, index) = match self {
            Self::Tableau(index) => ('t', index),
            Self::Foundation(index) => ('f', index),
            Self::Cell(index) => ('c', index),
            Self::ReservePile(index) => ('r', index),
            Self::Reserve => return out.write_char('r'),
            Self::Waste => return out.write_char('w'),
            Self::Stock => return out.write_char('s'),
        };
        out.write_char(letter)?;
        // Batches print millions of moves, and nearly every number is a single digit.
        match index {
            0..9 => out.write_char(char::from(b'1' + index)),
            _ => write!(out, "{}", usize::from(index) + 1),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let (letter, digits) = text.trim().split_at_checked(1)?;
        let index = || u8::try_from(digits.parse::<u16>().ok()?.checked_sub(1)?).ok();
        match letter.as_bytes()[0].to_ascii_lowercase() {
            b't' => index().map(Self::Tableau),
            b'f' => index().map(Self::Foundation),
            b'c' => index().map(Self::Cell),
            b'r' if !digits.is_empty() => index().map(Self::ReservePile),
            _ if !digits.is_empty() => None,
            b'r' => Some(Self::Reserve),
            b'w' => Some(Self::Waste),
            b's' => Some(Self::Stock),
            _ => None,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_to(f)
    }
}

impl Move {
    /// Writes the notation. On a `String` this is much quicker than formatting.
    pub(crate) fn write_to(self, out: &mut impl Write) -> fmt::Result {
        match self {
            Self::Shift { card, from, to, twin } => {
                write_source(out, card, twin, from)?;
                out.write_char('-')?;
                to.write_to(out)
            }
            Self::Pair(first, second) => {
                write_source(out, first.0, 0, first.1)?;
                out.write_char('+')?;
                write_source(out, second.0, 0, second.1)
            }
            Self::Discard { card, from } => write_source(out, card, 0, from),
            Self::Draw => out.write_str("draw"),
            Self::Redeal => out.write_str("redeal"),
        }
    }
}

fn write_source(out: &mut impl Write, card: Card, twin: u8, from: Place) -> fmt::Result {
    card.letters().into_iter().try_for_each(|letter| out.write_char(char::from(letter)))?;
    if twin > 0 {
        write!(out, "#{}", usize::from(twin) + 1)?;
    }
    out.write_char(':')?;
    from.write_to(out)
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_to(f)
    }
}

/// Text that is not a move or a pile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not a move: {cause}")]
pub struct ParseMoveError {
    text: String,
    cause: String,
}

impl FromStr for Place {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_place(text).map_err(|cause| ParseMoveError { text: text.into(), cause })
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_move(text.trim()).map_err(|cause| ParseMoveError { text: text.into(), cause })
    }
}

fn parse_move(text: &str) -> Result<Move, String> {
    if text.eq_ignore_ascii_case("draw") {
        Ok(Move::Draw)
    } else if text.eq_ignore_ascii_case("redeal") {
        Ok(Move::Redeal)
    } else if let Some((one, other)) = text.split_once('+') {
        Ok(Move::pair(parse_source(one)?, parse_source(other)?))
    } else if let Some((source, to)) = text.split_once('-') {
        let (source, twin) = split_twin(source)?;
        let (card, from) = parse_source(&source)?;
        Ok(Move::Shift { card, from, to: parse_place(to)?, twin })
    } else {
        parse_source(text).map(|(card, from)| Move::Discard { card, from })
    }
}

/// Takes the `#2` out of `7D#2:t3`.
fn split_twin(source: &str) -> Result<(String, u8), String> {
    let Some((card, (copy, place))) =
        source.split_once('#').and_then(|(card, rest)| Some((card, rest.split_once(':')?)))
    else {
        return Ok((source.into(), 0));
    };
    let twin = copy.parse::<u8>().ok().and_then(|copy| copy.checked_sub(1));
    Ok((format!("{card}:{place}"), twin.ok_or("copies of a card count from #1")?))
}

fn parse_source(text: &str) -> Result<(Card, Place), String> {
    let (card, place) = text.split_once(':').ok_or("moves look like 7D:t3-t5, draw or redeal")?;
    Ok((card.parse::<Card>().map_err(|error| error.to_string())?, parse_place(place)?))
}

fn parse_place(text: &str) -> Result<Place, String> {
    Place::parse(text).ok_or_else(|| format!("`{text}` is not a pile such as t1, f2, c3, r, w or s"))
}

serde_as_text!(Place);
serde_as_text!(Move);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notation_reads_back() {
        for text in [
            "7D:t3-t15",
            "7D#2:t3-t5",
            "AS:w-f2",
            "9C:r-c1",
            "9C:r2-t1",
            "6H:t22+7D:w",
            "KS:t256",
            "draw",
            "redeal",
        ] {
            assert_eq!(text.parse::<Move>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn pairs_and_case_are_put_in_order() {
        assert_eq!("7d:S+6h:T22".parse::<Move>().unwrap().to_string(), "6H:t22+7D:s");
    }

    #[test]
    fn a_bad_move_names_its_bad_part() {
        for (text, part) in
            [("7X:t1-t2", "`7X`"), ("7D:t0-t2", "`t0`"), ("7D:t1-é", "`é`"), ("7D:t257", "`t257`")]
        {
            assert!(text.parse::<Move>().unwrap_err().to_string().contains(part), "{text}");
        }
    }
}
