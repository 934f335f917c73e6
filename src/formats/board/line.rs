//! What each line of a board is.

use super::row::{Lead, is_card, is_gap};
use crate::formats::moves::{is_move, is_moves};
use crate::formats::step::Step;
use crate::formats::text::{is_comment, offset, words};
use crate::rules::{Place, spelling};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    Foundations,
    Cells,
    Talon,
    Waste,
    Reserve,
    Graces,
    Last,
    Redeals,
    Base,
    /// All the cards of one foundation, such as `f3`, or of one reserve among several.
    Whole(Place),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Comment,
    /// A pile beside the tableau, whose cards begin at this byte.
    Labelled(Label, usize),
    /// A line of the tableau, whose cards begin at this byte.
    Table(Lead, usize),
    /// Moves, or the heading of some.
    Solution,
    /// A title or a note.
    Prose,
}

#[derive(Clone)]
pub(super) struct Line {
    /// In its file, from 1.
    pub(super) number: usize,
    pub(super) text: String,
    pub(super) kind: Kind,
}

impl Line {
    pub(super) fn new(number: usize, text: &str) -> Self {
        Self { number, text: text.into(), kind: classify(text) }
    }

    pub(super) const fn is_table(&self) -> bool {
        matches!(self.kind, Kind::Table(..))
    }

    pub(super) const fn label(&self) -> Option<Label> {
        if let Kind::Labelled(label, _) = self.kind { Some(label) } else { None }
    }

    /// What follows its label or its name.
    pub(super) fn body(&self) -> &str {
        if let Kind::Labelled(_, start) | Kind::Table(_, start) = self.kind {
            &self.text[start..]
        } else {
            ""
        }
    }
}

fn classify(line: &str) -> Kind {
    if words(line).next().is_none() {
        return Kind::Blank;
    }
    // `##` is a face-down card too, but not alone.
    if is_comment(line) && (line.trim() == "##" || !words(line).all(|word| is_card(word) || is_gap(word))) {
        return Kind::Comment;
    }
    let start_of = |rest: &str| line.len() - rest.len();
    if let Some(cards) = line.trim_start().strip_prefix(':') {
        return Kind::Table(Lead::Colon, start_of(cards));
    }
    if words(line).all(is_gap) {
        let is_rule = words(line).any(|dashes| dashes.len() > 2);
        return if is_rule { Kind::Comment } else { Kind::Table(Lead::None, 0) };
    }
    if let Some(kind) = labelled(line).or_else(|| header(line)) {
        return kind;
    }
    // `4h` is both a card and a move, so it takes a word that can only be a move to tell.
    let is_moves = is_moves(line) && words(line).any(|word| is_move(word) && !is_card(word));
    if is_moves || line.starts_with("-=-=") || Step::parse_sentence(line).is_some() {
        return Kind::Solution;
    }
    let marked = line.split_once([':', '.', ')']).and_then(|(name, cards)| Some((lead(name)?, cards)));
    let drawn = || first_word(line).and_then(|(name, cards)| Some((lead(name)?, cards)));
    match marked.or_else(|| drawn().filter(|(lead, _)| matches!(lead, Lead::Pile(_)))) {
        Some((lead, cards)) if words(cards).all(is_gap) || is_mostly_cards(cards) => {
            Kind::Table(lead, start_of(cards))
        }
        _ if is_mostly_cards(line) => Kind::Table(Lead::None, 0),
        _ => Kind::Prose,
    }
}

fn first_word(line: &str) -> Option<(&str, &str)> {
    line.trim_start().split_once([' ', '\t', ',', ';'])
}

pub(super) fn label_named(name: &str) -> Option<Label> {
    Some(match spelling::plain(name).trim_end_matches(|last: char| last.is_ascii_digit()) {
        "foundations" | "foundation" | "founds" | "decks" | "deck" | "home" => Label::Foundations,
        "freecells" | "freecell" | "fc" | "cells" | "cell" => Label::Cells,
        "talon" | "stock" | "pack" => Label::Talon,
        "waste" => Label::Waste,
        "reserve" => Label::Reserve,
        "graces" => Label::Graces,
        "last" => Label::Last,
        "redeals" | "redealsleft" => Label::Redeals,
        "base" => Label::Base,
        _ => return None,
    })
}

fn labelled(line: &str) -> Option<Kind> {
    const MOST_FOUNDATIONS: usize = 16;
    if let Some(whole) = whole_pile(line) {
        return Some(whole);
    }
    let drawn =
        || line.strip_prefix("Redeals left").map(|left| ("Redeals", left)).or_else(|| first_word(line));
    let (name, body) = line.split_once(':').or_else(drawn)?;
    let has_colon = line.contains(':');
    if has_colon && ["solution", "moves"].contains(&&*spelling::plain(name)) {
        return Some(Kind::Solution);
    }
    let mut label = label_named(name)?;
    // To fc-solve a deck is the foundations.
    if spelling::plain(name) == "deck" && words(body).count() > MOST_FOUNDATIONS {
        label = Label::Talon;
    }
    let (cards, note) = split_note(label, body);
    let is_item =
        |word: &&str| is_card(word) || is_gap(word) || label == Label::Foundations && word.contains('-');
    let (items, all) = (words(cards).filter(is_item).count(), words(cards).count());
    // "FreeCell: deal 617" and "FreeCell - 617" are titles.
    let is_pile = if has_colon { 2 * items >= all } else { items == all && (all > 0 || !note.is_empty()) };
    is_pile.then_some(Kind::Labelled(label, line.len() - body.len()))
}

/// `f3 AS 3S 5S`, or `Reserve r2: 7H 8D`.
fn whole_pile(line: &str) -> Option<Kind> {
    let (name, body) = first_word(line.trim_start().strip_prefix("Reserve ").unwrap_or(line))?;
    let place = name.trim_end_matches(':').parse().ok()?;
    (matches!(place, Place::Foundation(_) | Place::ReservePile(_)) && is_mostly_cards(body))
        .then_some(Kind::Labelled(Label::Whole(place), line.len() - body.len()))
}

/// Parts a pile's cards from a note such as `(21 cards, 2 redeals left)`.
pub(super) fn split_note(label: Label, body: &str) -> (&str, &str) {
    let is_number = |word: &&str| word.trim_matches(['(', ')']).parse::<usize>().is_ok();
    let may_have_note = !matches!(label, Label::Foundations | Label::Cells);
    let start = words(body).find(is_number).filter(|_| may_have_note).map(|word| offset(body, word));
    let is_note = |&start: &usize| words(&body[start..]).nth(1).is_none_or(|next| next.len() > 2);
    body.split_at(start.filter(is_note).unwrap_or(body.len()))
}

/// The names of columns side by side: `t1 t2 t3`, or `1 2 3`.
fn header(line: &str) -> Option<Kind> {
    let leads: Vec<Lead> = words(line).map(lead).collect::<Option<_>>()?;
    let first = leads[0].number()?;
    let counts_up = (first..).zip(&leads).all(|(number, lead)| lead.number() == Some(number));
    let is_header = match leads[0] {
        Lead::Pile(_) => !line.contains([':', '.', ')']),
        _ => first <= 1 && leads.len() > 2,
    };
    (counts_up && is_header).then_some(Kind::Table(Lead::Header(first), 0))
}

/// Such as `3`, `t3`, `Column 3` or `Row 3`.
fn lead(name: &str) -> Option<Lead> {
    let name = spelling::plain(name);
    let word = name.trim_end_matches(|character: char| character.is_ascii_digit());
    let number = name[word.len()..].parse::<u16>().ok()?.into();
    match word {
        "" => Some(Lead::Number(number)),
        "t" | "col" | "column" | "pile" | "stack" => Some(Lead::Pile(number)),
        "row" => Some(Lead::Row(number)),
        _ => None,
    }
}

fn is_mostly_cards(line: &str) -> bool {
    let filled = || words(line).filter(|word| !is_gap(word));
    2 * filled().filter(|word| is_card(word)).count() > filled().count()
}
