//! What each line of a board is, and the cards on it.

use crate::cards::{Card, Suit};
use crate::formats::FormatError;
use crate::formats::moves::{is_move, is_moves};
use crate::formats::standard::Step;
use crate::formats::text::{excerpt, is_comment, words};
use crate::rules::{Laid, spelling};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    Foundations,
    Cells,
    Talon,
    Waste,
    Reserve,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Line<'a> {
    Blank,
    Comment,
    Labelled(Label, &'a str),
    Column(&'a str),
    /// Moves, or the heading of some.
    Solution,
    /// A title or a note.
    Prose,
}

impl<'a> Line<'a> {
    pub(super) fn classify(line: &'a str) -> Self {
        if is_comment(line) {
            return Self::Comment;
        }
        if words(line).next().is_none() {
            return Self::Blank;
        }
        if let Some(cards) = line.trim_start().strip_prefix(':') {
            return Self::Column(cards);
        }
        if let Some(labelled) = line.split_once(':').and_then(|(label, items)| Self::labelled(label, items)) {
            return labelled;
        }
        // `4h` is both a card and a move, so it takes a word that can only be a move to tell.
        let is_moves = is_moves(line) && words(line).any(|word| is_move(word) && !is_card(word));
        if is_moves || line.starts_with("-=-=") || Step::parse_sentence(line).is_some() {
            return Self::Solution;
        }
        match line.split_once([':', '.', ')']).filter(|(name, _)| is_column_name(name)) {
            Some((_, cards)) if words(cards).next().is_none() || is_mostly_cards(cards) => {
                Self::Column(cards)
            }
            _ if is_mostly_cards(line) => Self::Column(line),
            _ => Self::Prose,
        }
    }

    fn labelled(label: &str, items: &'a str) -> Option<Self> {
        let label = match spelling::plain(label).as_str() {
            "foundations" | "foundation" | "founds" | "decks" | "deck" => Label::Foundations,
            "freecells" | "freecell" | "fc" | "cells" => Label::Cells,
            "talon" | "stock" => Label::Talon,
            "waste" => Label::Waste,
            "reserve" => Label::Reserve,
            "solution" | "moves" => return Some(Self::Solution),
            _ => return None,
        };
        // "FreeCell: deal 617" is a title.
        let is_item =
            |word: &&str| is_card(word) || is_gap(word) || label == Label::Foundations && word.contains('-');
        (2 * words(items).filter(is_item).count() >= words(items).count())
            .then_some(Self::Labelled(label, items))
    }
}

/// Such as `3`, `t3` or `Column 3`.
fn is_column_name(name: &str) -> bool {
    let name = spelling::plain(name);
    let word = name.trim_end_matches(|character: char| character.is_ascii_digit());
    word != name && ["", "t", "col", "column", "pile", "stack"].contains(&word)
}

fn is_card(word: &str) -> bool {
    read_card(word).is_ok()
}

fn is_gap(word: &str) -> bool {
    word.chars().all(|character| "-*_".contains(character))
}

fn is_mostly_cards(line: &str) -> bool {
    2 * words(line).filter(|word| is_card(word)).count() > words(line).count()
}

/// A card in either case, its suit before or after its rank. `<7H>` is face down.
pub(super) fn read_card(word: &str) -> Result<Laid, FormatError> {
    let down = word.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
    let text = down.unwrap_or(word);
    let suit_first = || {
        let mut characters = text.chars();
        let suit = Suit::from_char(characters.next()?)?;
        read_rank(characters.as_str()).filter(|&rank| rank > 0).map(|rank| Card::new(rank, suit))
    };
    let card = text.parse().ok().or_else(suit_first);
    let fault =
        || FormatError::malformed(format!("\"{}\" is not a card such as AS, TD or 10♥", excerpt(word)));
    Ok(Laid::new(card.ok_or_else(fault)?, down.is_none()))
}

/// A rank, or 0 for none.
pub(super) fn read_rank(text: &str) -> Option<u8> {
    if text == "0" { Some(0) } else { format!("{text}C").parse().ok().map(Card::rank) }
}

pub(super) fn read_pile(text: &str) -> Result<Vec<Laid>, FormatError> {
    words(text).map(read_card).collect()
}

/// Cells, of which an empty one is `-` or `*`, or else a gap in fc-solve's output, four characters a cell.
pub(super) fn read_cells(text: &str) -> Result<Vec<Vec<Laid>>, FormatError> {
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
    let cell = |word| if is_gap(word) { Ok(Vec::new()) } else { read_pile(word) };
    padded.unwrap_or_else(|| words(text).collect()).into_iter().map(cell).collect()
}
