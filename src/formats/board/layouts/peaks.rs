//! A pyramid or several peaks, drawn from the top down.

use super::Draft;
use crate::formats::FormatError;
use crate::formats::board::row::{Measure, Row, closest};
use crate::formats::board::sheet::Sheet;
use crate::rules::{Laid, Peaks};

/// The widest that a card and its gap are drawn, in characters.
const WIDEST: usize = 16;

pub(super) fn read(sheet: &Sheet, peaks: Peaks) -> Result<Draft, FormatError> {
    let rows = &sheet.rows;
    if rows.len() > peaks.rows {
        return Err(FormatError::malformed(format!(
            "there are {} lines of cards for {} rows: write \"Stock:\" and \"Waste:\" before the others",
            rows.len(),
            peaks.rows
        )));
    }
    let places_in = |row| (0..peaks.places()).filter(move |&place| peaks.spot(place).0 == row);
    let places = if (0..).zip(rows).all(|(index, row)| row.items.len() == places_in(index).count()) {
        let written = rows.iter().flat_map(|row| &row.items).map(|item| item.card);
        Some(written.chain(std::iter::repeat(None)).take(peaks.places()).collect())
    } else {
        let scales = Measure::suiting(rows)
            .iter()
            .flat_map(|&measure| (3..=WIDEST).map(move |pitch| (measure, pitch)));
        let guesses = scales.flat_map(|scale| places_in(0).map(move |first| (scale, first)));
        let fits = guesses.filter_map(|((measure, pitch), first)| place(rows, peaks, measure, pitch, first));
        closest(fits).map(|(_, places)| places)
    };
    let cause = "it is unclear where the cards of the short rows lie: write -- for each cleared place";
    places.map(Draft::of_places).ok_or_else(|| FormatError::malformed(cause))
}

/// The card in each place and how far they stray, if cards stand `pitch` apart and the first is in place `first`.
fn place(
    rows: &[Row],
    peaks: Peaks,
    measure: Measure,
    pitch: usize,
    first: usize,
) -> Option<(usize, Vec<Option<Laid>>)> {
    // Distances are in half characters, since a row is set in by half a card.
    let middles = |row: &Row| row.spans(measure).into_iter().map(|span| (span.start + span.end) as isize);
    let along = |place: usize| (peaks.spot(place).1 * pitch) as isize;
    let origin = middles(rows.first()?).next()? - along(first);
    let (mut strays, mut places) = (0, vec![None; peaks.places()]);
    for (index, row) in rows.iter().enumerate() {
        for (item, middle) in row.items.iter().zip(middles(row)) {
            let in_row = (0..peaks.places()).filter(|&place| peaks.spot(place).0 == index);
            let (distance, place) =
                closest(in_row.map(|place| (middle.abs_diff(origin + along(place)), place)))?;
            (2 * distance < pitch && places[place].is_none()).then_some(())?;
            strays += distance;
            places[place] = item.card;
        }
    }
    // A place is cleared only after those that cover it.
    let is_undermined = |place: usize| {
        places[place].is_none()
            && peaks.covers(place).into_iter().flatten().any(|cover| places[cover].is_some())
    };
    (!(0..peaks.places()).any(is_undermined)).then_some((strays, places))
}
