//! A column on each line, as fc-solve has it.

use super::Draft;
use crate::formats::board::row::{Lead, Row};
use crate::formats::board::sheet::Sheet;
use crate::formats::{FormatError, ReadAs};
use crate::rules::Laid;

/// The columns, with as many blank lines taken for empty ones as the game needs.
pub(super) fn read(sheet: &Sheet, wanted: usize) -> Option<Result<Draft, FormatError>> {
    let is_row = |row: &Row| {
        matches!(row.lead, Lead::Row(_) | Lead::Header(_)) || row.has_gap() && row.items.len() > 1
    };
    let indents: Vec<usize> = sheet.rows.iter().map(Row::indent).collect();
    let is_triangle = indents.len() > 2 && indents.is_sorted_by(|above, below| above > below);
    if is_triangle || sheet.rows.iter().any(is_row) {
        return None;
    }
    let mut columns: Vec<Vec<Laid>> = sheet.rows.iter().map(|row| row.cards().collect()).collect();
    let written = columns.len();
    let missing = wanted.saturating_sub(written);
    let sets_off_title =
        sheet.blank_under_title && sheet.blanks.first() == Some(&0) && sheet.blanks.len() > missing;
    let blanks = &sheet.blanks[usize::from(sets_off_title)..];
    if missing > 0 && blanks.iter().filter(|&&before| before < written).count() > missing {
        let cause = "it is unclear which blank lines are empty columns: write those as \":\"";
        return Some(Err(FormatError::malformed(cause)));
    }
    for &before in blanks.iter().take(missing).rev() {
        columns.insert(before, Vec::new());
    }
    let is_whole = columns.len() == wanted;
    if !is_whole && sheet.rows.iter().any(|row| row.lead == Lead::None && row.skips_a_place(sheet.margin)) {
        return None;
    }
    // Editors strip blank lines from the end, but a fresh deal has no empty column to lose.
    if sheet.is_under_way() {
        columns.resize(columns.len().max(wanted), Vec::new());
    } else if blanks.iter().all(|&before| before == written) {
        columns.truncate(written);
    }
    let is_shown = sheet.rows.iter().any(|row| row.lead != Lead::None);
    Some(Ok(Draft { is_shown, is_whole, ..Draft::new(ReadAs::Columns, columns) }))
}
