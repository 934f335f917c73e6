//! The board text of fc-solve and pysol-cards: a column a line, under lines for the other piles.

mod line;
mod write;

pub use write::write_board;

use self::line::{Label, Line, read_card, read_cells, read_pile, read_rank};
use super::foreign::{Layout, recognise, sample_piles};
use super::games::Games;
use super::text::{excerpt, words};
use super::{FormatError, Record, read_moves};
use crate::cards::{ACE, Card, Suit};
use crate::rules::{Family, Game, Laid, MOST_PILES, Piles, Position};

/// A board as read, before its game tells which blank lines are empty columns.
#[derive(Default)]
struct Board {
    layout: Layout,
    /// For each blank line that may be an empty column, how many columns come before it.
    blanks: Vec<usize>,
    /// Whether the first blank line follows a title, and so may only be setting it off.
    blank_under_title: bool,
}

/// Reads a board, and the solution under it if there is one.
pub(super) fn read(text: &str, games: &Games) -> Result<Record, FormatError> {
    let raw: Vec<&str> = text.lines().collect();
    let lines: Vec<Line> = raw.iter().map(|line| Line::classify(line)).collect();
    let is_column = |line: &Line| matches!(line, Line::Column(_));
    let Some(first) = lines.iter().position(is_column) else {
        let start = excerpt(text);
        return Err(FormatError::malformed(format!(
            "\"{start}\" is not a record, a link, a board or a Solvitaire deal"
        )));
    };
    let end = (first..lines.len()).find(|&index| lines[index] == Line::Solution).unwrap_or(lines.len());
    let last = lines[..end].iter().rposition(is_column).unwrap_or(first);

    let piles =
        lines[..end].iter().filter(|line| matches!(line, Line::Column(_) | Line::Labelled(..))).count();
    if piles > MOST_PILES {
        return Err(FormatError::malformed(format!("{piles} piles are too many: the limit is {MOST_PILES}")));
    }

    let mut board = Board::default();
    for (index, &line) in lines[..end].iter().enumerate() {
        // Among the columns, a line that does not look like cards is a column with slips in it.
        let line = if line == Line::Prose && (first..last).contains(&index) {
            Line::Column(raw[index])
        } else {
            line
        };
        board.add(line).map_err(|cause| FormatError::malformed(format!("line {}: {cause}", index + 1)))?;
    }
    let position = recognise(games, &board.layout.piles, |game| board.position(game))?;
    let solution = (end < lines.len()).then(|| read_moves(&raw[end..].join("\n"), &position)).transpose()?;
    Ok(Record { solution, ..Record::at(&position) })
}

impl Board {
    fn add(&mut self, line: Line) -> Result<(), FormatError> {
        let piles = &mut self.layout.piles;
        if piles.tableau.is_empty() && !matches!(line, Line::Blank | Line::Column(_)) {
            self.blanks.clear();
            self.blank_under_title = !matches!(line, Line::Labelled(..));
        }
        match line {
            Line::Blank => self.blanks.push(piles.tableau.len()),
            Line::Column(cards) => piles.tableau.push(read_pile(cards)?),
            Line::Labelled(Label::Cells, cards) => piles.cells.extend(read_cells(cards)?),
            Line::Labelled(Label::Talon, cards) => {
                piles.stock.splice(0..0, read_pile(cards)?.into_iter().rev());
            }
            Line::Labelled(Label::Waste, cards) => piles.waste.extend(read_pile(cards)?),
            Line::Labelled(Label::Reserve, cards) => piles.reserve.extend(read_pile(cards)?),
            Line::Labelled(Label::Foundations, items) => {
                words(items).try_for_each(|item| self.add_foundation(item))?
            }
            Line::Comment | Line::Prose | Line::Solution => {}
        }
        Ok(())
    }

    /// Takes `H-5`, or a top card alone.
    fn add_foundation(&mut self, item: &str) -> Result<(), FormatError> {
        let fault =
            || FormatError::malformed(format!("\"{}\" is not a foundation such as H-5", excerpt(item)));
        let (suit, top) = match item.split_once('-') {
            Some(("", "")) => return Ok(()),
            Some((suit, rank)) => {
                let suit = suit.parse().ok().and_then(Suit::from_char).ok_or_else(fault)?;
                (suit, read_rank(rank).ok_or_else(fault)?)
            }
            None => {
                let top = read_card(item)?.card;
                self.layout.hole = Some(top);
                (top.suit(), top.rank())
            }
        };
        self.layout.founded.extend((ACE..=top).map(|rank| Card::new(rank, suit)));
        Ok(())
    }

    fn position(&self, game: &Game) -> Result<Position, FormatError> {
        let sample = sample_piles(game);
        let mut piles = Piles { tableau: self.columns(&sample)?, ..self.layout.piles.clone() };
        let layout = match &game.rules().family {
            Family::Chaining(_) => Layout { piles, founded: Vec::new(), hole: self.layout.hole },
            Family::Building(rules) if !rules.foundations.base_varies() => {
                if is_before_opening_draw(&piles, &sample) {
                    piles.waste = piles.stock.drain(sample.stock.len()..).rev().collect();
                }
                Layout { piles, founded: self.layout.founded.clone(), hole: None }
            }
            _ => {
                return Err(FormatError::inexpressible(write::FORMAT, format!("a game of {}", game.title())));
            }
        };
        layout.into_position(game)
    }

    /// The columns, with as many blank lines taken for empty ones as the game needs.
    fn columns(&self, sample: &Piles) -> Result<Vec<Vec<Laid>>, FormatError> {
        let Layout { piles, founded, hole } = &self.layout;
        let mut columns = piles.tableau.clone();
        let (written, wanted) = (columns.len(), sample.tableau.len());
        let turned = transposed(&columns, wanted);
        if !same_lengths(&columns, &sample.tableau) && same_lengths(&turned, &sample.tableau) {
            return Ok(turned);
        }
        let missing = wanted.saturating_sub(written);
        let sets_off_title =
            self.blank_under_title && self.blanks.first() == Some(&0) && self.blanks.len() > missing;
        let blanks = &self.blanks[usize::from(sets_off_title)..];
        if missing > 0 && blanks.iter().filter(|&&before| before < written).count() > missing {
            return Err(FormatError::malformed(
                "it is unclear which blank lines are empty columns: write those as \":\"",
            ));
        }
        for &before in blanks.iter().take(missing).rev() {
            columns.insert(before, Vec::new());
        }
        // Editors strip blank lines from the end, but a fresh deal has no empty column to lose.
        let is_under_way =
            !founded.is_empty() || hole.is_some() || piles.cells.iter().any(|cell| !cell.is_empty());
        if is_under_way {
            columns.resize(columns.len().max(wanted), Vec::new());
        } else if blanks.iter().all(|&before| before == written) {
            columns.truncate(written);
        }
        Ok(columns)
    }
}

/// Whether the talon is whole, as pysol-cards prints it, in a game whose deal ends with a draw.
fn is_before_opening_draw(piles: &Piles, sample: &Piles) -> bool {
    piles.waste.is_empty()
        && piles.stock.len() == sample.stock.len() + sample.waste.len()
        && same_lengths(&piles.tableau, &sample.tableau)
}

fn same_lengths(one: &[Vec<Laid>], other: &[Vec<Laid>]) -> bool {
    one.iter().map(Vec::len).eq(other.iter().map(Vec::len))
}

/// The columns of a deal that was copied from the screen row by row. Empty if the rows do not fit.
fn transposed(rows: &[Vec<Laid>], width: usize) -> Vec<Vec<Laid>> {
    let fits =
        rows.first().is_some_and(|row| row.len() == width) && rows.is_sorted_by(|a, b| a.len() >= b.len());
    let column = |index| rows.iter().filter_map(|row| row.get(index)).copied().collect();
    (0..if fits { width } else { 0 }).map(column).collect()
}
