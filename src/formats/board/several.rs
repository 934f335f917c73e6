//! Finds where one board of a file ends and the next begins.

use super::line::{Kind, Label, Line};
use super::row::{Lead, read_card};
use super::sheet::read_foundation;
use crate::formats::text::words;
use crate::rules::Game;

const DECK: usize = 52;

/// How many cards a board has: the game's number, or else by whether twins come up early.
pub(super) fn pack_size(lines: &[Line], game: Option<&Game>) -> usize {
    const SLIPS: usize = 2;
    let cards = lines.iter().flat_map(|line| words(line.body())).filter_map(|word| read_card(word).ok());
    let mut early: Vec<_> =
        cards.take(DECK / 2).filter(|laid| !laid.is_unknown()).map(|laid| laid.card).collect();
    let written = early.len();
    early.sort_unstable();
    early.dedup();
    let decks = if written - early.len() >= SLIPS { 2 } else { 1 };
    game.map_or(decks * DECK, |game| game.rules().pack.size())
}

/// The cards that a line names, or that lie under a foundation such as `H-5`.
pub(super) fn cards_in(line: &Line) -> usize {
    let cards = |word: &str| match line.label() {
        Some(Label::Foundations) if word.contains('-') => {
            read_foundation(word).ok().flatten().map_or(0, |top| top.rank().into())
        }
        _ => usize::from(read_card(word).is_ok()),
    };
    words(line.body()).map(cards).sum()
}

/// The boards that the lines hold, if they hold several.
pub(super) fn split(lines: &[Line], size: usize) -> Vec<&[Line]> {
    let (mut boards, mut start) = (Vec::new(), 0);
    // Where the board's tableau has reached, and how many cards the board has up to there.
    let (mut reached, mut cards, mut is_headed) = (0, 0, false);
    // fc-solve can show the board again after each move.
    let shows_each_move = lines.iter().any(|line| line.text.starts_with("===================="));
    for (index, line) in lines.iter().enumerate() {
        let is_list = line.label() == Some(Label::Talon) && line.text.contains(':') && cards_in(line) == size;
        if !line.is_table() && !is_list {
            continue;
        }
        let between = &lines[reached..index];
        let solution =
            between.iter().rposition(|line| line.kind == Kind::Solution).filter(|_| reached > start);
        if solution.is_some() && shows_each_move {
            break;
        }
        let is_full = cards >= size;
        let starts_again = match line.kind {
            Kind::Table(Lead::Header(first), _) => first <= 1,
            Kind::Table(lead, _) if lead.number() == Some(1) => !between.is_empty(),
            _ => false,
        };
        let is_next = starts_again
            || solution.is_some()
            || between.iter().any(|line| line.label().is_some())
            || is_full && !is_headed && cards_in(line) > 0;
        if reached > start && is_next {
            let kept =
                solution.map_or_else(|| kept(&lines[start..reached], between, is_full), |last| last + 1);
            boards.push(&lines[start..reached + kept]);
            (start, reached, cards, is_headed) = (reached + kept, reached + kept, 0, false);
        }
        cards += lines[reached..=index].iter().map(cards_in).sum::<usize>();
        is_headed |= matches!(line.kind, Kind::Table(Lead::Header(_), _));
        reached = index + 1;
    }
    boards.push(&lines[start..]);
    boards
}

/// How many of the lines between two tableaux belong to the first one's `board`.
fn kept(board: &[Line], between: &[Line], is_full: bool) -> usize {
    let has = |label| board.iter().any(|line| line.label() == Some(label));
    let is_foreign = |line: &Line| match line.label() {
        Some(label) => has(label) || is_full && cards_in(line) > 0,
        None => line.kind != Kind::Blank,
    };
    let own = between.iter().position(is_foreign).unwrap_or(between.len());
    let labels_stand_above = board.iter().any(|line| line.label().is_some());
    // Labels that touch the next board are its own, unless this file puts its labels below.
    let touching = between[..own].iter().rev().take_while(|line| line.label().is_some()).count();
    let touches = between.get(own).is_none_or(|next| next.label().is_some());
    if touches && (labels_stand_above || is_full) { own - touching } else { own }
}
