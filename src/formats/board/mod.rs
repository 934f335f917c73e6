//! Tables as text: as people type them, as `patience deal` draws them, and as other solvers print them.
//!
//! A text becomes [`Line`]s, and those a [`Sheet`] of cards at lines and columns. Each of the `layouts` makes
//! what it can of the sheet, and `reading` lets the evidence choose among them.

mod faces;
mod klondike_solver;
mod layouts;
mod line;
mod reading;
mod row;
mod several;
mod sheet;
mod tidy;
mod title;
pub(super) mod write;

use self::line::{Kind, Label, Line};
use self::reading::Case;
use self::row::{Lead, Row};
use self::sheet::Sheet;
use self::title::Title;
use super::games::Games;
use super::infer::{Found, USUAL_GAME, infer};
use super::suits::suits_among;
use super::text::excerpt;
use super::{BadInput, Entry, FormatError, Record, Start, read_moves};
use crate::rules::{Game, Piles};

/// The lines of one board, and of the solution under it if there is one.
pub(super) struct Board {
    lines: Vec<Line>,
    is_whole_file: bool,
}

/// The boards of a text.
pub(super) fn boards(text: &str, games: &Games) -> Result<Vec<Board>, FormatError> {
    const BOARDS_TRIED: usize = 8;
    let whole = Board { lines: tidy::lines_of(text)?, is_whole_file: true };
    if !whole.lines.iter().any(|line| line.is_table() || line.label() == Some(Label::Talon)) {
        let cause = format!("\"{}\" is not a record, a link, a board or a Solvitaire deal", excerpt(text));
        return Err(FormatError::malformed(cause));
    }
    let size = several::pack_size(&whole.lines, games.given.as_ref());
    let board = |lines: &[Line]| Board { lines: lines.to_vec(), is_whole_file: false };
    let several: Vec<Board> = several::split(&whole.lines, size).into_iter().map(board).collect();
    let is_solved = |board: &Board| board.table_end() < board.lines.len();
    let are_several = several.len() > 1 && (is_solved(&several[0]) || whole.entry(games).is_err()) && {
        let is_board =
            |board: &&Board| matches!(board.entry(games), Ok(_) | Err(FormatError::Ambiguous { .. }));
        2 * whole.lines.iter().map(several::cards_in).sum::<usize>() >= 3 * size
            || several.iter().take(BOARDS_TRIED).filter(is_board).count() > 1
    };
    Ok(if are_several { several } else { vec![whole] })
}

impl Board {
    pub(super) fn read(&self, games: &Games) -> Result<Entry, BadInput> {
        self.entry(games).map_err(|cause| {
            let first = self.lines.iter().find(|line| line.kind != Kind::Blank);
            let needs_line = !self.is_whole_file && !cause.to_string().starts_with("line ");
            BadInput { id: None, line: first.filter(|_| needs_line).map(|line| line.number as u64), cause }
        })
    }

    /// Where its solution begins.
    fn table_end(&self) -> usize {
        let first = self.lines.iter().position(Line::is_table).unwrap_or(0);
        (first..self.lines.len())
            .find(|&index| self.lines[index].kind == Kind::Solution)
            .unwrap_or(self.lines.len())
    }

    fn entry(&self, games: &Games) -> Result<Entry, FormatError> {
        let (table, solution) = self.lines.split_at(self.table_end());
        let sheet = Sheet::read(table)?;
        let title = Title::among(&sheet.titles, games.given.as_ref())?;
        let Found { table, read_as, .. } = find(&sheet, title.as_ref(), games)?.certain()?;
        let mut record = Record::new(table.position().game().clone(), Start::Piles(table.setup()));
        if let Some(deal) = title.and_then(|title| title.deal).map(|number| record.game.deal(number))
            && record.has_unknown_cards()
            && agrees(&table.setup().piles, deal.piles())
        {
            record = Record::at(&deal);
        }
        if !solution.is_empty() {
            let text = Vec::from_iter(solution.iter().map(|line| line.text.as_str())).join("\n");
            record.solution = Some(read_moves(&text, &record.position()?)?);
        }
        Ok(Entry { read_as: Some(read_as), ..record.into() })
    }
}

fn find(sheet: &Sheet, title: Option<&Title>, games: &Games) -> Result<Found, FormatError> {
    let named = title.map(|title| &title.game).or(games.given.as_ref());
    let is_drawn = title.is_some() && sheet.rows.first().is_some_and(Row::opens_a_drawing);
    let has_colons = !sheet.rows.is_empty() && sheet.rows.iter().all(|row| row.lead == Lead::Colon);
    let case = Case {
        sheet,
        chosen: &games.read_as,
        is_exported: is_drawn || has_colons,
        is_named: named.is_some(),
    };
    let read = |game: &Game| {
        case.read_as(&games.adjust(&if is_drawn { game.clone() } else { in_typed_suits(game, sheet) })?)
    };
    if let Some(game) = named {
        return read(game);
    }
    if layouts::pack::is_bare_list(sheet) {
        let usual = read(&Game::builtin(USUAL_GAME)?).ok().filter(Found::is_fresh);
        return usual
            .ok_or_else(|| FormatError::malformed("name the game: a list of cards could be dealt for any"));
    }
    let has_down =
        sheet.rows.iter().flat_map(|row| &row.items).any(|item| item.word.starts_with(['<', '?', '#']));
    let (has_cells, is_marked) =
        (!sheet.beside.cells.is_empty(), has_colons || !sheet.foundations.is_empty());
    let is_usual =
        |found: &Found| !has_down && (has_cells || found.is_whole && (is_marked || found.is_playable()));
    infer(read, is_usual, |game| case.distance_from(game))
}

/// The game with its house rule `suits` set, if so many cards are in so few suits that it must be meant.
fn in_typed_suits(game: &Game, sheet: &Sheet) -> Game {
    const ENOUGH_CARDS: usize = 10;
    let named = sheet.cards().filter(|laid| !laid.is_unknown()).map(|laid| laid.card);
    let cards: Vec<_> = named.chain(sheet.foundations.iter().flatten().copied()).collect();
    let suits = suits_among(cards.iter().copied()).len();
    let is_meant = game.rules().pack.suits == 4 && suits <= 2 && cards.len() >= ENOUGH_CARDS;
    is_meant
        .then(|| game.with_rules([("suits", suits.to_string())]).ok())
        .flatten()
        .unwrap_or_else(|| game.clone())
}

/// Whether every card that is known lies where the deal has it.
fn agrees(written: &Piles, dealt: &Piles) -> bool {
    written.iter().map(|(_, pile)| pile.len()).eq(dealt.iter().map(|(_, pile)| pile.len()))
        && written.cards().zip(dealt.cards()).all(|(one, other)| one.is_unknown() || one == other)
}
