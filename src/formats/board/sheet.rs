//! One board as it was written, before a game tells what its lines mean.

use super::line::{Kind, Label, Line, split_note};
use super::row::{Lead, Row, is_card, is_gap, read_card, read_rank};
use crate::cards::{Card, Suit};
use crate::formats::FormatError;
use crate::formats::text::{excerpt, words};
use crate::rules::{Laid, MOST_PILES, Piles, Place};

/// No game has more, so no line or count is longer.
const MOST_CARDS: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Sheet<'a> {
    /// The prose above it.
    pub(super) titles: Vec<&'a str>,
    /// The lines of the tableau.
    pub(super) rows: Vec<Row<'a>>,
    /// For each blank line that may be an empty column, how many rows come before it.
    pub(super) blanks: Vec<usize>,
    /// Whether the first blank line follows a title, and so may only be setting it off.
    pub(super) blank_under_title: bool,
    /// How far the labels are indented.
    pub(super) margin: usize,
    /// The labelled piles, but for foundations of which only the tops are written.
    pub(super) beside: Piles,
    pub(super) foundations: Vec<Option<Card>>,
    /// Whether a gap says that the waste is empty, and not just left out.
    pub(super) has_empty_waste: bool,
    pub(super) redeals_left: Option<u32>,
    pub(super) graces: u32,
    pub(super) last: Option<Card>,
    pub(super) base: Option<u8>,
    /// Whether brackets or case tell the face-down cards of the tableau.
    pub(super) marks_faces: bool,
}

impl<'a> Sheet<'a> {
    pub(super) fn read(lines: &'a [Line]) -> Result<Self, FormatError> {
        let piles = lines.iter().filter(|line| line.is_table() || line.label().is_some()).count();
        if piles > MOST_PILES {
            let cause = format!("{piles} piles are too many: the limit is {MOST_PILES}");
            return Err(FormatError::malformed(cause));
        }
        let first = lines.iter().position(Line::is_table).unwrap_or(0);
        let last = lines.iter().rposition(Line::is_table).unwrap_or(0);
        let mut sheet = Self::default();
        for (index, line) in lines.iter().enumerate() {
            // Within the tableau, a line that does not look like cards has slips in it.
            let may_be_cards = line.kind == Kind::Prose || line.text.trim() == "##";
            let is_slip = may_be_cards && (first..last).contains(&index);
            let added = sheet.add(&line.text, if is_slip { Kind::Table(Lead::None, 0) } else { line.kind });
            added.map_err(|cause| FormatError::malformed(format!("line {}: {cause}", line.number)))?;
        }
        if sheet.cards().nth(2 * MOST_CARDS).is_some() {
            return Err(FormatError::malformed("this has far more cards than any game"));
        }
        sheet.mark_faces();
        Ok(sheet)
    }

    fn add(&mut self, text: &'a str, kind: Kind) -> Result<(), FormatError> {
        if self.rows.is_empty() && !matches!(kind, Kind::Blank | Kind::Table(..)) {
            self.blanks.clear();
            self.blank_under_title = !matches!(kind, Kind::Labelled(..));
        }
        if matches!(kind, Kind::Table(..) | Kind::Labelled(..)) && words(text).nth(MOST_CARDS).is_some() {
            return Err(FormatError::malformed("this has more cards than any game"));
        }
        match kind {
            Kind::Blank => self.blanks.push(self.rows.len()),
            Kind::Table(lead, start) => self.rows.push(Row::read(text, lead, start)?),
            Kind::Labelled(label, start) => {
                self.margin = text.len() - text.trim_start().len();
                self.add_beside(label, &text[start..])?;
            }
            Kind::Prose if self.rows.is_empty() => self.titles.push(text),
            Kind::Comment | Kind::Prose | Kind::Solution => {}
        }
        Ok(())
    }

    fn add_beside(&mut self, label: Label, body: &str) -> Result<(), FormatError> {
        let (cards, note) = split_note(label, body);
        let note: Vec<&str> = words(note).map(|word| word.trim_matches(['(', ')'])).collect();
        let number_of = |noun| note.windows(2).find(|pair| pair[1].starts_with(noun))?[0].parse().ok();
        let is_bare = note.len() == 1;
        let size = number_of("card").or_else(|| note.first().filter(|_| is_bare)?.parse().ok());
        let piles = &mut self.beside;
        match label {
            Label::Cells => piles.cells.extend(read_cells(cards)?),
            Label::Talon => {
                let next_last = read_pile(cards)?.into_iter().rev().collect();
                piles.stock.splice(0..0, made_up(next_last, size)?);
                self.redeals_left = number_of("redeal").or(self.redeals_left);
            }
            Label::Waste => {
                piles.waste.extend(made_up(read_pile(cards)?, size)?);
                self.has_empty_waste = words(cards).any(is_gap) || size == Some(0);
            }
            Label::Reserve => piles.reserve.extend(made_up(read_pile(cards)?, size)?),
            Label::Graces => self.graces = number_of("used").or(size).unwrap_or(0),
            Label::Last => self.last = read_pile(cards)?.last().map(|laid| laid.card),
            Label::Redeals => self.redeals_left = size,
            Label::Base => self.base = size.and_then(|rank| rank.try_into().ok()),
            Label::Whole(place) => {
                let (kind, index) = match place {
                    Place::Foundation(index) => (&mut piles.foundations, usize::from(index)),
                    Place::ReservePile(index) => (&mut piles.reserves, usize::from(index)),
                    _ => return Ok(()),
                };
                kind.resize(kind.len().max(index + 1), Vec::new());
                kind[index].extend(made_up(read_pile(cards)?, size)?);
            }
            Label::Foundations => {
                for item in words(cards) {
                    self.foundations.push(read_foundation(item)?);
                }
            }
        }
        Ok(())
    }

    /// Lower case means face down, unless brackets do that, or every card is written so.
    fn mark_faces(&mut self) {
        let is_lower = |word: &str| word.contains(['c', 's', 'h', 'd']);
        let items = self.rows.iter_mut().flat_map(|row| &mut row.items);
        let mut named: Vec<(bool, &mut Laid)> = items
            .filter_map(|item| Some((is_lower(item.word), item.card.as_mut()?)))
            .filter(|(_, laid)| !laid.is_unknown())
            .collect();
        self.marks_faces = named.iter().any(|(_, laid)| !laid.up);
        if !self.marks_faces && named.windows(2).any(|pair| pair[0].0 != pair[1].0) {
            self.marks_faces = true;
            named.iter_mut().for_each(|(is_lower, laid)| **laid = Laid::new(laid.card, !*is_lower));
        }
    }

    /// Every card but those of the foundations.
    pub(super) fn cards(&self) -> impl Iterator<Item = Laid> {
        self.rows.iter().flat_map(Row::cards).chain(self.beside.cards().copied())
    }

    pub(super) fn has_header(&self) -> bool {
        self.rows.iter().any(Row::is_header)
    }

    /// The lines of the tableau that are not headers.
    pub(super) fn card_rows(&self) -> impl Iterator<Item = &Row<'a>> {
        self.rows.iter().filter(|row| !row.is_header())
    }

    /// Whether the tableau is one list, which may have been wrapped.
    pub(super) fn is_list(&self) -> bool {
        let lengths: Vec<usize> = self.card_rows().map(|row| row.items.len()).collect();
        let is_wrapped = |(last, whole): (&usize, &[usize])| {
            whole.iter().all(|length| *length == whole[0] && length >= last)
        };
        lengths.split_last().is_none_or(is_wrapped)
    }

    /// Whether a label shows that play has begun.
    pub(super) fn is_under_way(&self) -> bool {
        let Piles { cells, waste, .. } = &self.beside;
        self.foundations.iter().any(Option::is_some)
            || !waste.is_empty()
            || cells.iter().any(|cell| !cell.is_empty())
    }
}

fn read_pile(text: &str) -> Result<Vec<Laid>, FormatError> {
    words(text).filter(|word| !is_gap(word)).map(read_card).collect()
}

/// A pile with unknown cards under it, up to its stated size.
fn made_up(mut pile: Vec<Laid>, size: Option<u32>) -> Result<Vec<Laid>, FormatError> {
    let size = size.map_or(pile.len(), |size| size as usize);
    if !(pile.len()..=MOST_CARDS).contains(&size) {
        return Err(FormatError::malformed(format!("this pile cannot have {size} cards")));
    }
    pile.splice(0..0, vec![Laid::UNKNOWN; size - pile.len()]);
    Ok(pile)
}

/// `H-5`, a card, or a gap.
pub(super) fn read_foundation(item: &str) -> Result<Option<Card>, FormatError> {
    let fault = || FormatError::malformed(format!("\"{}\" is not a foundation such as H-5", excerpt(item)));
    match item.split_once('-') {
        _ if is_gap(item) => Ok(None),
        Some((suit, rank)) => {
            let suit = suit.parse().ok().and_then(Suit::from_char).ok_or_else(fault)?;
            let rank = read_rank(rank).ok_or_else(fault)?;
            Ok((rank > 0).then(|| Card::new(rank, suit)))
        }
        None => Some(read_card(item)?)
            .filter(|laid| !laid.is_unknown())
            .map(|laid| Some(laid.card))
            .ok_or_else(fault),
    }
}

/// Cells, of which an empty one is `-` or `*`, or else a gap in fc-solve's output, four characters a cell.
fn read_cells(text: &str) -> Result<Vec<Vec<Laid>>, FormatError> {
    const CELL_WIDTH: usize = 4;
    let text = text.trim_end();
    let padded: Option<Vec<&str>> = (text.as_bytes().chunks(CELL_WIDTH))
        .map(|cell| {
            str::from_utf8(cell).ok().filter(|cell| cell.len() == CELL_WIDTH && cell.starts_with(' '))
        })
        .map(|cell| {
            cell.map(str::trim_start).filter(|word| word.is_empty() || is_card(word) && word.trim() == *word)
        })
        .collect();
    padded.unwrap_or_else(|| words(text).collect()).into_iter().map(read_pile).collect()
}
