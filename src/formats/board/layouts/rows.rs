//! Rows as on the screen, each card under its column.

use std::ops::Range;

use super::Draft;
use crate::formats::board::row::{Lead, Measure, Row, closest};
use crate::formats::board::sheet::Sheet;
use crate::formats::evidence::Fit;
use crate::formats::{FormatError, ReadAs};
use crate::rules::{Laid, Piles};

/// Each row's card in each column.
type Grid = Vec<Vec<Option<Laid>>>;

pub(super) fn read(sheet: &Sheet, sample: &Piles) -> Vec<Result<Draft, FormatError>> {
    let width = sample.tableau.len();
    let is_column = |row: &Row| matches!(row.lead, Lead::Colon | Lead::Pile(_)) || row.items.len() > width;
    let mut breaks: Vec<usize> = sheet.blanks.clone();
    breaks.retain(|&before| (1..sheet.rows.len()).contains(&before));
    breaks.dedup();
    let is_evenly_spaced = breaks.is_empty() || breaks.len() > 2 && breaks.len() + 1 == sheet.rows.len();
    if sheet.rows.is_empty() || sheet.rows.iter().any(is_column) || !(is_evenly_spaced || sheet.has_header())
    {
        return Vec::new();
    }
    let mut drafts = vec![aligned(sheet, width)];
    // Without its spaces a fresh deal still has its shape, whether its short rows belong left or right.
    if !sheet.has_header() && sheet.rows[0].items.len() == width {
        for (needs, to_the_right) in [(Fit::Rearranged, false), (Fit::Fresh, true)] {
            let pushed = |row: &Row| {
                let mut places: Vec<_> = row.items.iter().map(|item| item.card).collect();
                places.resize(width, None);
                places.rotate_right(if to_the_right { width - row.items.len() } else { 0 });
                places
            };
            let columns = columns_of(&sheet.rows.iter().map(pushed).collect());
            drafts.extend(columns.map(|columns| Ok(Draft { needs, ..Draft::new(ReadAs::Rows, columns) })));
        }
    }
    drafts
}

/// Refuses rows whose cards stand one space apart, if a short one has two. That is a gap which has shrunk.
pub(super) fn check_gaps(sheet: &Sheet, width: usize) -> Result<(), FormatError> {
    let is_plain = |row: &Row| {
        !(row.is_header() || matches!(row.lead, Lead::Colon | Lead::Pile(_)))
            && row.items.iter().all(|item| item.word.chars().count() == 2)
    };
    let is_close = |row: &Row| row.items.len() == width && row.has_spacing(" ") && !row.has_spacing("  ");
    let has_shrunk = |row: &Row| row.items.len() < width && !row.has_gap() && row.has_spacing("  ");
    let rows = &sheet.rows;
    let is_a_grid = rows.iter().all(is_plain) && rows.len() > 2 && rows[..2].iter().all(is_close);
    if is_a_grid && rows.iter().any(has_shrunk) { Err(misaligned()) } else { Ok(()) }
}

fn aligned(sheet: &Sheet, width: usize) -> Result<Draft, FormatError> {
    let mut draft = Draft::new(ReadAs::Rows, Vec::new());
    draft.is_shown = sheet.rows.iter().any(|row| row.has_gap() || matches!(row.lead, Lead::Row(_)));
    let mut is_exact = true;
    for block in sheet.rows.chunk_by(|_, next| !next.is_header()) {
        let (strays, grid) = align(block, width, sheet.margin).ok_or_else(misaligned)?;
        is_exact &= strays == 0;
        draft.is_shown |= grid.iter().any(|row| !row.is_sorted_by_key(Option::is_none));
        draft.tableau.extend(columns_of(&grid).ok_or_else(misaligned)?);
    }
    draft.is_whole = sheet.has_header() || sheet.rows[0].items.len() == width;
    // Rows with no gap in them may have lost their spaces on the way.
    if !(draft.is_shown && is_exact) {
        draft.needs = Fit::Playable;
    }
    Ok(draft)
}

/// A grid in which each place is a pile of its own.
pub(super) fn read_grid(sheet: &Sheet, width: usize) -> Result<Draft, FormatError> {
    let (_, grid) =
        align(&sheet.rows, width, sheet.margin).filter(|&(strays, _)| strays == 0).ok_or_else(misaligned)?;
    let mut places = grid.concat();
    let unwritten =
        sheet.rows.last().filter(|row| row.has_gap()).map_or(width, |row| width - row.items.len());
    for _ in 0..unwritten {
        places.pop_if(|last| last.is_none());
    }
    Ok(Draft::of_places(places))
}

fn misaligned() -> FormatError {
    FormatError::malformed(
        "the rows do not line up: put each card under its column, or write -- for each gap",
    )
}

/// The columns, unless a card hangs under a gap.
fn columns_of(grid: &Grid) -> Option<Vec<Vec<Laid>>> {
    let column = |index: usize| {
        let places = || grid.iter().map(move |row| row[index]);
        places().is_sorted_by_key(|place| place.is_none()).then(|| places().flatten().collect())
    };
    (0..grid.first()?.len()).map(column).collect()
}

/// Puts each card in a column, and says by how many characters they stray in all.
fn align(block: &[Row], width: usize, margin: usize) -> Option<(usize, Grid)> {
    let header = block.first().filter(|row| row.is_header());
    let width = header.map_or(width, |header| header.items.len());
    let rows = &block[usize::from(header.is_some())..];
    let whole = header.or_else(|| rows.iter().find(|row| row.items.len() == width));
    closest(Measure::suiting(block).iter().flat_map(|&measure| {
        let guides: Vec<_> = match whole {
            Some(row) => vec![row.spans(measure)],
            None => {
                measure.pitches().filter_map(|pitch| ruled(rows, measure, pitch, width, margin)).collect()
            }
        };
        guides.into_iter().filter_map(move |guide| place(rows, measure, guide))
    }))
}

/// Where the columns stand if they are `pitch` apart.
fn ruled(
    rows: &[Row],
    measure: Measure,
    pitch: usize,
    width: usize,
    margin: usize,
) -> Option<Vec<Range<usize>>> {
    let starts = || rows.iter().flat_map(|row| row.spans(measure)).map(|span| span.start);
    let (left, right) = (starts().min()?, starts().max()?);
    let spare = (width - 1).checked_sub((right - left + 1) / pitch)?;
    let indent = left.saturating_sub(margin);
    let empty_at_left = if indent % pitch <= 1 { spare.min(indent / pitch) } else { 0 };
    let starts = (left - empty_at_left * pitch..).step_by(pitch).take(width);
    Some(starts.map(|start| start..start + 2).collect())
}

/// Places each row by the nearest whole row above it, which is at first the `guide`.
fn place(rows: &[Row], measure: Measure, mut guide: Vec<Range<usize>>) -> Option<(usize, Grid)> {
    let pitch = guide.windows(2).map(|pair| pair[1].start - pair[0].start).min().unwrap_or(0);
    let (mut strays, mut grid) = (0, Grid::new());
    for row in rows {
        let (spans, mut places) = (row.spans(measure), Vec::new());
        let is_counted_out = row.has_gap() || spans.len() == guide.len();
        for (item, span) in row.items.iter().zip(&spans) {
            if !is_counted_out {
                let distance =
                    |to: &Range<usize>| span.start.abs_diff(to.start).min(span.end.abs_diff(to.end));
                let (distance, column) = closest(guide.iter().map(distance).zip(0..))?;
                (distance <= (pitch / 3).max(1) && column >= places.len()).then_some(())?;
                strays += distance;
                places.resize(column, None);
            }
            places.push(item.card);
        }
        (places.len() <= guide.len()).then_some(())?;
        places.resize(guide.len(), None);
        grid.push(places);
        if spans.len() == guide.len() {
            guide = spans;
        }
    }
    Some((strays, grid))
}
