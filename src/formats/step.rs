//! A move as other solvers write it, which leaves the cards or the piles to the reader.

use std::fmt;

use super::text::move_words;
use crate::cards::Card;
use crate::rules::{Move, Place, Position};

/// There is no cell `h`, which is the foundations, and fc-solve also skips `i` and `j`.
const CELL_LETTERS: &[u8] = b"abcdefgk";
const MOST_COLUMNS: u8 = 10;
/// Stands for every foundation, and for the waste of a game like Golf.
const HOME: Place = Place::Foundation(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// `37v3`, or "Move 3 cards from stack 2 to stack 6".
    Between {
        from: Place,
        to: Place,
        count: Option<usize>,
    },
    /// patsolve's `QS to KH`.
    Named(Card, Target),
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Home,
    Cell,
    Space,
    Onto(Card),
}

impl Step {
    /// A word of the standard notation, in which column ten is `10` or `0`.
    pub(super) fn parse(word: &str) -> Option<Self> {
        let word = word.to_ascii_lowercase();
        let from = |(from, rest): (Place, &str)| {
            places(rest.trim_start_matches('-')).find_map(|(to, rest)| {
                let count = match rest {
                    "" => None,
                    _ => Some(usize::from_str_radix(rest.strip_prefix('v')?, 16).ok()?),
                };
                (from != HOME).then_some(Self::Between { from, to, count })
            })
        };
        places(&word).find_map(from)
    }

    /// A line of fc-solve, Black Hole Solver or patsolve. The first two count their piles from 0.
    pub(super) fn parse_sentence(line: &str) -> Option<Self> {
        const MOST_WORDS: usize = 12;
        let words: Vec<String> =
            move_words(line).take(MOST_WORDS).map(|word| word.trim_end_matches('.').to_lowercase()).collect();
        let place = |kind: &str, number: &str| match kind {
            "stack" => number.parse().ok().map(Place::Tableau),
            "freecell" => number.parse().ok().map(Place::Cell),
            _ => ["foundations", "foundation"].contains(&number).then_some(HOME),
        };
        let named = |card: &str, target| Some(Self::Named(card.parse().ok()?, target));
        match Vec::from_iter(words.iter().map(String::as_str))[..] {
            ["move", count, _, "from", from_kind, from, "to", to_kind, to] => {
                let count = Some(if count == "a" { 1 } else { count.parse().ok()? });
                Some(Self::Between { from: place(from_kind, from)?, to: place(to_kind, to)?, count })
            }
            ["move", "the", "sequence", "on", "top", "of", kind, from, "to", "the", "foundations"] => {
                Some(Self::Between { from: place(kind, from)?, to: HOME, count: None })
            }
            ["deal", "talon", ..] => Some(Self::Draw),
            [card, "out"] => named(card, Target::Home),
            [card, "to", "temp"] => named(card, Target::Cell),
            [card, "to", "empty", "pile"] => named(card, Target::Space),
            [card, "to", under] => named(card, Target::Onto(under.parse().ok()?)),
            _ => None,
        }
    }

    /// Whether a line begins as a sentence does, so that it is no remark.
    pub(super) fn begins_sentence(line: &str) -> bool {
        let mut words = move_words(line);
        let opening = words.next().zip(words.next());
        opening.is_some_and(|(first, second)| {
            first.eq_ignore_ascii_case("move") || ["to", "out"].contains(&second)
        })
    }

    /// How the standard notation writes a move, if it can.
    pub(super) fn of(position: &Position, played: Move) -> Option<Self> {
        let Move::Shift { from, to, .. } = played else { return None };
        let count = carried(position, played).filter(|&count| count > 1 && position.pile(to).is_empty());
        let to = if matches!(to, Place::Foundation(_)) { HOME } else { to };
        (from != HOME && place_name(from).is_some() && place_name(to).is_some()).then_some(Self::Between {
            from,
            to,
            count,
        })
    }

    pub(super) const fn has_count(self) -> bool {
        matches!(self, Self::Between { count: Some(_), .. })
    }

    /// The lines of legal moves that it may mean, the likeliest last.
    pub(super) fn meanings(self, position: &Position, counts_are_written: bool) -> Vec<Vec<Move>> {
        let mut legal = position.legal_moves();
        legal.retain(|&legal| self.describes(position, legal));
        let Self::Between { from, to, count } = self else {
            // Empty cells are all alike, and so are empty columns.
            return Vec::from_iter(legal.first().map(|&first| vec![first]));
        };
        if let Some(count) = count.or((counts_are_written && legal.len() > 1).then_some(1)) {
            legal.retain(|&legal| carried(position, legal) == Some(count));
        }
        legal.sort_by_key(|&legal| carried(position, legal));
        if !legal.is_empty() {
            return legal.into_iter().map(|legal| vec![legal]).collect();
        }
        if to == HOME {
            // The rules have taken a whole suit away by themselves.
            let is_whole_suit =
                |pile: &Vec<_>| super::foundations::takes_suits(position.game()) && !pile.is_empty();
            let is_gone =
                count.is_none_or(|count| count > 1) && position.piles().foundations.iter().any(is_whole_suit);
            return Vec::from_iter(is_gone.then(Vec::new));
        }
        let counts = count.map_or(2..=position.pile(from).len(), |count| count..=count);
        counts.filter_map(|count| in_stages(position, from, count, to)).collect()
    }

    fn describes(self, position: &Position, legal: Move) -> bool {
        let Move::Shift { card, from, to, .. } = legal else {
            return (self, legal) == (Self::Draw, Move::Draw);
        };
        let goes_home = matches!(to, Place::Foundation(_) | Place::Waste);
        match self {
            Self::Between { from: source, to: target, .. } => {
                from == source && if goes_home { target == HOME } else { target == to }
            }
            Self::Named(named, target) => {
                let reached = match (to, position.piles().top(to)) {
                    _ if goes_home => Target::Home,
                    (Place::Cell(_), _) => Target::Cell,
                    (_, top) => top.map_or(Target::Space, Target::Onto),
                };
                (named, target) == (card, reached)
            }
            Self::Draw => false,
        }
    }
}

/// How many cards a move takes.
fn carried(position: &Position, played: Move) -> Option<usize> {
    let Move::Shift { card, from, twin, .. } = played else { return None };
    position.locate(card, from, twin).map(|(place, depth)| position.pile(place).len() - depth)
}

/// Takes a run of mixed suits across a suit at a time, by way of the empty columns, as fc-solve does in one move.
fn in_stages(position: &Position, from: Place, count: usize, to: Place) -> Option<Vec<Move>> {
    let (Place::Tableau(_), Place::Tableau(_)) = (from, to) else { return None };
    let column = position.pile(from);
    let run = &column[column.len().checked_sub(count)?..];
    let parts: Vec<usize> =
        run.chunk_by(|under, over| under.card.suit() == over.card.suit()).map(<[_]>::len).collect();
    let is_spare =
        |&(place, pile): &(Place, &[_])| matches!(place, Place::Tableau(_)) && pile.is_empty() && place != to;
    let spare: Vec<Place> = position.piles().iter().filter(is_spare).map(|(place, _)| place).collect();
    let mut line = Vec::new();
    (parts.len() > 1)
        .then(|| carry_parts(&mut position.clone(), &parts, [from, to], &spare, &mut line))??;
    Some(line)
}

fn carry_parts(
    position: &mut Position,
    parts: &[usize],
    [from, to]: [Place; 2],
    spare: &[Place],
    line: &mut Vec<Move>,
) -> Option<()> {
    if let &[count] = parts {
        let next = (count <= position.pile(from).len()).then(|| position.carry(from, count, to))?;
        line.push(next);
        return position.play(next).ok();
    }
    let ((&aside, spare), (lower, upper)) = (spare.split_first()?, parts.split_at(parts.len().div_ceil(2)));
    carry_parts(position, upper, [from, aside], spare, line)?;
    carry_parts(position, lower, [from, to], spare, line)?;
    carry_parts(position, upper, [aside, to], spare, line)
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Between { from, to, count } = *self else { return Ok(()) };
        for place in [from, to] {
            formatter.write_str(&place_name(place).unwrap_or_default())?;
        }
        count.filter(|&count| count > 1).map_or(Ok(()), |count| write!(formatter, "v{count:x}"))
    }
}

/// The places that a text may begin with, each with the text that is left.
fn places(text: &str) -> impl Iterator<Item = (Place, &str)> {
    let tenth = Place::Tableau(MOST_COLUMNS - 1);
    let single = text.as_bytes().first().and_then(|&first| match first {
        b'h' => Some(HOME),
        b'0' => Some(tenth),
        digit @ b'1'..=b'9' => Some(Place::Tableau(digit - b'1')),
        letter => Some(Place::Cell(CELL_LETTERS.iter().position(|&cell| cell == letter)? as u8)),
    });
    text.strip_prefix("10")
        .map(|rest| (tenth, rest))
        .into_iter()
        .chain(single.map(|place| (place, &text[1..])))
}

fn place_name(place: Place) -> Option<String> {
    match place {
        HOME => Some("h".to_owned()),
        Place::Tableau(column) if column < MOST_COLUMNS => Some((column + 1).to_string()),
        Place::Cell(cell) => {
            CELL_LETTERS.get(usize::from(cell)).map(|&letter| char::from(letter).to_string())
        }
        _ => None,
    }
}
