//! The cards of one line, and where on the line each stands.

use std::ops::Range;

use crate::cards::{Card, Suit};
use crate::formats::FormatError;
use crate::formats::text::{excerpt, offset, words};
use crate::rules::Laid;

const TAB: usize = 8;
const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];

/// What stands before the cards of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lead {
    None,
    /// fc-solve's mark of a column.
    Colon,
    /// `3:`, which may number a column or a row.
    Number(usize),
    /// `t3` or `Column 3:`.
    Pile(usize),
    Row(usize),
    /// The whole line is the names of columns, from this one on.
    Header(usize),
}

impl Lead {
    pub(super) const fn number(self) -> Option<usize> {
        match self {
            Self::None | Self::Colon => None,
            Self::Number(number) | Self::Pile(number) | Self::Row(number) | Self::Header(number) => {
                Some(number)
            }
        }
    }
}

/// A card, a marked gap, or a column's name.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub(super) word: &'a str,
    pub(super) card: Option<Laid>,
}

#[derive(Clone)]
pub(super) struct Row<'a> {
    pub(super) lead: Lead,
    pub(super) items: Vec<Item<'a>>,
    line: &'a str,
}

/// A way to tell how far along its line an item stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Characters,
    /// As if `10H` were no wider than `9H`, since people do not always make room for it.
    EvenCards,
    /// By the separators before it, as from a spreadsheet.
    Fields,
}

impl<'a> Row<'a> {
    pub(super) fn read(line: &'a str, lead: Lead, start: usize) -> Result<Self, FormatError> {
        let item = |word| {
            let is_empty = is_gap(word) || matches!(lead, Lead::Header(_));
            Ok(Item { word, card: if is_empty { None } else { Some(read_card(word)?) } })
        };
        Ok(Self { lead, items: words(&line[start..]).map(item).collect::<Result<_, FormatError>>()?, line })
    }

    pub(super) fn cards(&self) -> impl Iterator<Item = Laid> {
        self.items.iter().filter_map(|item| item.card)
    }

    pub(super) const fn is_header(&self) -> bool {
        matches!(self.lead, Lead::Header(_))
    }

    /// Whether it begins as the tableau that `patience deal` draws does.
    pub(super) fn opens_a_drawing(&self) -> bool {
        self.line.trim_start().starts_with("t1") && !self.line.contains(':')
    }

    pub(super) fn indent(&self) -> usize {
        self.line.len() - self.line.trim_start().len()
    }

    /// Whether it leaves room for a card before or among its own.
    pub(super) fn skips_a_place(&self, margin: usize) -> bool {
        self.indent() >= margin + 3 || self.spaced().skip(1).any(|(before, _)| before.contains("    "))
    }

    /// Whether some two of its items stand exactly so far apart.
    pub(super) fn has_spacing(&self, spaces: &str) -> bool {
        self.spaced().skip(1).any(|(before, _)| before == spaces)
    }

    pub(super) fn has_gap(&self) -> bool {
        self.items.iter().any(|item| item.card.is_none())
    }

    /// Each item, with the text between it and the one before.
    fn spaced(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut reached = usize::from(self.line.starts_with('|'));
        self.items.iter().map(move |item| {
            let start = offset(self.line, item.word);
            (&self.line[std::mem::replace(&mut reached, start + item.word.len())..start], item.word)
        })
    }

    /// How many separators stand before each item.
    fn separators(&self) -> impl Iterator<Item = usize> {
        self.spaced().map(|(before, _)| before.matches(SEPARATORS).count())
    }

    /// Where each item begins and ends.
    pub(super) fn spans(&self, measure: Measure) -> Vec<Range<usize>> {
        let step = |at: usize, character| if character == '\t' { at / TAB * TAB + TAB } else { at + 1 };
        let mut end = 0;
        let span = |(before, word): (&str, &str)| {
            let start = match measure {
                Measure::Fields => (end / TAB + before.matches(SEPARATORS).count()) * TAB,
                _ => before.chars().fold(end, step),
            };
            end = start + if measure == Measure::Characters { word.chars().count() } else { 2 };
            start..end
        };
        self.spaced().map(span).collect()
    }
}

impl Measure {
    /// Those that these rows may have been written by.
    pub(super) fn suiting(rows: &[Row]) -> &'static [Self] {
        let skips_a_field =
            |row: &Row| (0..).zip(row.separators()).any(|(index, count)| count > index.min(1));
        let is_separated = |row: &Row| row.separators().skip(1).all(|count| count > 0);
        if rows.iter().any(skips_a_field) && rows.iter().all(is_separated) {
            &[Self::Fields]
        } else {
            &[Self::Characters, Self::EvenCards]
        }
    }

    /// How far apart columns may stand.
    pub(super) const fn pitches(self) -> Range<usize> {
        if matches!(self, Self::Fields) { TAB..TAB + 1 } else { 3..13 }
    }
}

/// The arrangement that strays least, and by how much, unless another does as well.
pub(super) fn closest<T: PartialEq>(fits: impl Iterator<Item = (usize, T)>) -> Option<(usize, T)> {
    let mut fits: Vec<(usize, T)> = fits.collect();
    let least = fits.iter().map(|&(strays, _)| strays).min()?;
    fits.retain(|&(strays, _)| strays == least);
    fits.dedup();
    fits.pop().filter(|_| fits.is_empty())
}

pub(super) fn is_card(word: &str) -> bool {
    parse_card(word).is_some()
}

pub(super) fn is_gap(word: &str) -> bool {
    word.chars().all(|character| "-*_".contains(character)) || [".", ".."].contains(&word)
}

/// A card in either case, its suit before or after its rank. `<7H>` is face down, and `??` unknown.
pub(super) fn read_card(word: &str) -> Result<Laid, FormatError> {
    let fault =
        || format!("\"{}\" is not a card such as AS, TD or 10♥, or ?? for an unknown one", excerpt(word));
    parse_card(word).ok_or_else(|| FormatError::malformed(fault()))
}

fn parse_card(word: &str) -> Option<Laid> {
    let within = |open, close| word.strip_prefix(open)?.strip_suffix(close);
    let down = within('<', '>').or_else(|| within('(', ')'));
    let text = down.unwrap_or(word);
    if ["??", "?", "##", "XX", "xx"].contains(&text) {
        return Some(Laid::UNKNOWN);
    }
    let suit_first = || {
        let mut characters = text.chars();
        let suit = Suit::from_char(characters.next()?)?;
        read_rank(characters.as_str()).filter(|&rank| rank > 0).map(|rank| Card::new(rank, suit))
    };
    Some(Laid::new(text.parse().ok().or_else(suit_first)?, down.is_none()))
}

/// A rank, or 0 for none.
pub(super) fn read_rank(text: &str) -> Option<u8> {
    if text == "0" { Some(0) } else { format!("{text}C").parse().ok().map(Card::rank) }
}
