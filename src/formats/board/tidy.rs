//! Turns a text into lines that each hold one pile or one row.

use super::klondike_solver;
use super::line::{Kind, Line, label_named};
use super::row::is_card;
use crate::formats::FormatError;
use crate::formats::moves::is_moves;
use crate::formats::text::{offset, words};

/// A pile that is shorter than this has no need of a second line.
const FEWEST_BEFORE_WRAPPING: usize = 8;

pub(super) fn lines_of(text: &str) -> Result<Vec<Line>, FormatError> {
    let mut lines: Vec<Line> = Vec::new();
    for (number, text) in klondike_solver::respelt(text)? {
        match lines.last_mut() {
            Some(pile) if continues(pile, &text) => pile.text += &text,
            _ => lines.extend(side_by_side(&text).into_iter().map(|part| Line::new(number, part))),
        }
    }
    let mut is_solution = false;
    for line in &mut lines {
        if is_solution && line.is_table() && is_moves(&line.text) {
            line.kind = Kind::Solution;
        }
        is_solution =
            line.kind == Kind::Solution || is_solution && !line.is_table() && line.label().is_none();
    }
    Ok(lines)
}

/// Whether a line goes on with the pile above, under its first card.
fn continues(pile: &Line, line: &str) -> bool {
    let mut cards = words(pile.body());
    let indent = line.len() - line.trim_start_matches(' ').len();
    pile.label().is_some()
        && cards.next().is_some_and(|first| offset(&pile.text, first) == indent)
        && cards.nth(FEWEST_BEFORE_WRAPPING - 2).is_some()
        && words(line).next().is_some_and(|first| is_card(first) || first.starts_with('('))
}

/// Parts `Cells: JC KD   Foundations: AC` in two.
fn side_by_side(line: &str) -> Vec<&str> {
    let is_label = |name: &str| label_named(name).is_some();
    if !line.split_once(':').is_some_and(|(name, _)| is_label(name)) {
        return vec![line];
    }
    let labels = words(line).filter(|word| word.strip_suffix(':').is_some_and(is_label));
    let later = labels.map(|word| offset(line, word)).filter(|&start| line[..start].contains(':'));
    let cuts: Vec<usize> = [0].into_iter().chain(later).chain([line.len()]).collect();
    cuts.windows(2).map(|cut| &line[cut[0]..cut[1]]).collect()
}
