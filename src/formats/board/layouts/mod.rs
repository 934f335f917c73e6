//! The tableaux that a sheet's lines may stand for. Each layout has a reader of its own.

mod columns;
pub(super) mod pack;
mod peaks;
mod rows;

use super::row::{Lead, Row};
use super::sheet::Sheet;
use crate::formats::evidence::Fit;
use crate::formats::foreign::peaks_of;
use crate::formats::{FormatError, ReadAs};
use crate::rules::{Family, Game, Laid, Piles};

/// One way to lay a sheet's lines out, with what speaks for it.
pub(super) struct Draft {
    pub(super) read_as: ReadAs,
    pub(super) tableau: Vec<Vec<Laid>>,
    /// Whether names, marks or gaps show that this layout is meant.
    pub(super) is_shown: bool,
    /// Whether the text accounts for every pile, so that none is taken to be empty.
    pub(super) is_whole: bool,
    /// How well it must fit the game to be believed.
    pub(super) needs: Fit,
}

impl Draft {
    const fn new(read_as: ReadAs, tableau: Vec<Vec<Laid>>) -> Self {
        Self { read_as, tableau, is_shown: false, is_whole: true, needs: Fit::Unplayable }
    }

    /// A pile for each place.
    fn of_places(places: impl IntoIterator<Item = Option<Laid>>) -> Self {
        Self::new(ReadAs::Rows, places.into_iter().map(Vec::from_iter).collect())
    }
}

/// Every draft for this game. A reader that cannot make out its layout gives the reason.
pub(super) fn drafts(sheet: &Sheet, game: &Game, sample: &Piles) -> Vec<Result<Draft, FormatError>> {
    let in_order = || Draft::of_places(sheet.card_rows().flat_map(places_of));
    if let Some(peaks) = peaks_of(game) {
        let is_listed = is_one_each(sheet, sample) && [1, peaks.places()].contains(&sheet.rows.len());
        return vec![if is_listed { Ok(in_order()) } else { peaks::read(sheet, peaks) }];
    }
    match &game.rules().family {
        Family::Folding(_) if sheet.is_list() => vec![Ok(in_order())],
        Family::Folding(_) => {
            vec![Err(FormatError::malformed("write the row as one list, from left to right"))]
        }
        Family::Grid(rules) => vec![rows::read_grid(sheet, rules.width)],
        _ if let Err(cause) = rows::check_gaps(sheet, sample.tableau.len()) => vec![Err(cause)],
        _ => {
            let mut drafts = Vec::from_iter(columns::read(sheet, sample.tableau.len()));
            drafts.extend(rows::read(sheet, sample));
            let is_shown = sheet.rows.iter().any(Row::opens_a_drawing) && !sheet.has_header();
            drafts.extend(is_one_each(sheet, sample).then(|| Ok(Draft { is_shown, ..in_order() })));
            drafts
        }
    }
}

/// A line's cards and gaps. A line with neither is an empty place.
fn places_of(row: &Row) -> Vec<Option<Laid>> {
    if row.items.is_empty() { vec![None] } else { row.items.iter().map(|item| item.card).collect() }
}

/// Whether there is an item for each pile of a game that deals one card to each, in even lines or a cross.
fn is_one_each(sheet: &Sheet, sample: &Piles) -> bool {
    let lengths: Vec<usize> = sheet.card_rows().map(|row| places_of(row).len()).collect();
    // A row may follow the name of its first place, where a column would follow its own.
    let firsts = lengths.iter().scan(1, |next, length| Some(std::mem::replace(next, *next + length)));
    let is_column = |(row, first): (&Row, usize)| match row.lead {
        Lead::Pile(number) => number != first,
        lead => lead == Lead::Colon && row.items.len() > 1,
    };
    sample.tableau.iter().all(|pile| pile.len() <= 1)
        && 2 * sample.in_tableau() > sample.tableau.len()
        && lengths.iter().sum::<usize>() == sample.tableau.len()
        && (lengths.iter().eq(lengths.iter().rev())
            || sheet.rows.iter().all(|row| matches!(row.lead, Lead::Pile(_))))
        && !sheet.card_rows().zip(firsts).any(is_column)
}

/// The sheet as it would be if some first or last lines, just long enough, were labelled as the undealt cards.
pub(super) fn with_loose_talon<'a>(sheet: &Sheet<'a>, sample: &Piles) -> Vec<Sheet<'a>> {
    const LONG_LINE: usize = 13;
    let is_reserve = sample.stock.is_empty();
    let (labelled, sizes) = match is_reserve {
        true => (&sheet.beside.reserve, [sample.reserve.len(); 2]),
        false => (&sheet.beside.stock, [sample.stock.len(), sample.stock.len() + sample.waste.len()]),
    };
    let count = if labelled.is_empty() { sheet.rows.len() } else { 0 };
    let taken = (1..count).flat_map(|cut| [0..cut, cut..count]);
    let loose = |taken: std::ops::Range<usize>| {
        let lengths: Vec<usize> = sheet.rows[taken.clone()].iter().map(|row| row.cards().count()).collect();
        let inner = lengths.get(1..lengths.len() - 1).unwrap_or_default();
        let is_list =
            !lengths.contains(&0) && inner.iter().all(|&length| lengths.iter().all(|&other| other <= length));
        let cut = if taken.start == 0 { taken.end } else { taken.start };
        let stands_apart = sheet.blanks.contains(&cut) || lengths.iter().any(|&length| length >= LONG_LINE);
        (sizes.contains(&lengths.iter().sum()) && is_list && stands_apart).then_some(())?;
        let mut sheet = Sheet { blanks: Vec::new(), ..sheet.clone() };
        let mut cards: Vec<Laid> =
            sheet.rows.drain(taken).flat_map(|row| Vec::from_iter(row.cards())).collect();
        // A card on a line of its own is the waste, whichever side of the stock it stands.
        if matches!(lengths[..], [(2..), 1]) {
            cards.rotate_right(1);
        }
        match is_reserve {
            true => sheet.beside.reserve = cards,
            false => sheet.beside.stock = cards.into_iter().rev().collect(),
        }
        Some(sheet)
    };
    taken.filter_map(loose).collect()
}
