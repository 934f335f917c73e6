//! Layouts of the games that discard pairs.

use super::arrangement::{AISLE, Arrangement, Fan, STEP_DOWN, even_rows};
use super::shapes::{ABOVE_STOCK, COLUMN_STEP, PEAK_STEP, PEAK_STEP_UPRIGHT, peaks, stock_and_waste};
use crate::rules::pairing::{Form, Pairing};
use crate::rules::{Peaks, Piles, Place};
use crate::table::view::places;

/// The most columns in a row on a wide screen, and on an upright one.
const WIDE_ROW: usize = 13;
const UPRIGHT_ROW: usize = 8;

pub(super) fn arrangements(rules: &Pairing, start: &Piles) -> Vec<Arrangement> {
    match rules.peaks() {
        Some(shape) if rules.has_waste() => with_a_waste(shape, rules.draw),
        Some(shape) => with_reserves(rules, shape, start),
        None if rules.shape == Form::Grid => grid(rules),
        None => columns(rules, start),
    }
}

fn with_a_waste(shape: Peaks, draw: usize) -> Vec<Arrangement> {
    /// A lone pyramid of so many rows leaves room in its corner for the stock and the waste.
    const ROOMY_ROWS: usize = 7;
    let talon = if draw == 1 {
        stock_and_waste()
    } else {
        let waste = Arrangement::pile(Place::Waste, Fan::across(0.6, Some(draw.min(3))));
        Arrangement::row(0.0, [Arrangement::squared(Place::Stock), waste])
    };
    let below = |step| Arrangement::column(ABOVE_STOCK, [peaks(shape, step), talon.clone()]);
    let traditional = if shape.count == 1 && shape.rows >= ROOMY_ROWS {
        let (pyramid, margin) = (peaks(shape, PEAK_STEP), AISLE + talon.width - 2.0);
        let corner = if shape.is_inverted() { pyramid.height - 1.0 } else { 0.0 };
        let table = Arrangement { width: pyramid.width + 2.0 * margin, ..Arrangement::default() };
        table.with(talon.clone(), 0.0, corner).with(pyramid, margin, 0.0)
    } else {
        below(PEAK_STEP)
    };
    vec![traditional, below(PEAK_STEP_UPRIGHT).upright()]
}

/// Piles that never grow, in even rows.
fn fanned(piles: impl Iterator<Item = Place>, start: &Piles, most_in_a_row: usize) -> Arrangement {
    let piles: Vec<Place> = piles.collect();
    let per_row = even_rows(piles.len(), most_in_a_row.max(piles.len().isqrt() * 2));
    let rows = piles.chunks(per_row).map(|row| {
        let tallest = row.iter().filter_map(|&place| start.get(place)).map(<[_]>::len).max().unwrap_or(0);
        Arrangement::grid(
            row.iter().copied(),
            per_row,
            Fan::down(tallest.saturating_sub(1) as f32 * COLUMN_STEP),
        )
    });
    Arrangement::column(STEP_DOWN, rows)
}

fn with_reserves(rules: &Pairing, shape: Peaks, start: &Piles) -> Vec<Arrangement> {
    let reserves = |most_in_a_row| fanned(rules.reserve_places(), start, most_in_a_row);
    vec![
        Arrangement::row(AISLE, [peaks(shape, PEAK_STEP), reserves(4)]),
        Arrangement::column(STEP_DOWN, [peaks(shape, PEAK_STEP), reserves(WIDE_ROW)]),
        Arrangement::column(ABOVE_STOCK, [peaks(shape, PEAK_STEP_UPRIGHT), reserves(UPRIGHT_ROW)]).upright(),
    ]
}

/// Columns of one card, at the end of the row, lie apart with the reserves.
fn columns(rules: &Pairing, start: &Piles) -> Vec<Arrangement> {
    let tall =
        rules.columns.iter().rposition(|&cards| cards > 1).map_or(rules.columns.len(), |last| last + 1);
    let all = places(Place::Tableau, rules.columns.len());
    let loose = all.clone().skip(tall).chain(rules.reserve_places());
    let table = |most_in_a_row| {
        let blocks = [
            fanned(all.clone().take(tall), start, most_in_a_row),
            fanned(loose.clone(), start, most_in_a_row),
        ];
        Arrangement::column(ABOVE_STOCK, blocks)
    };
    vec![table(WIDE_ROW), table(UPRIGHT_ROW), table(UPRIGHT_ROW).upright(), table(5).upright()]
}

fn grid(rules: &Pairing) -> Vec<Arrangement> {
    let square = Arrangement::grid(places(Place::Tableau, rules.piles()), rules.width, Fan::Squared).snug();
    let stock = Arrangement::squared(Place::Stock);
    vec![
        Arrangement::row(AISLE, [stock.clone(), square.clone()]),
        Arrangement::column(ABOVE_STOCK, [square.clone(), stock.clone()]).upright(),
        Arrangement::row(AISLE / 2.0, [stock, square]).upright(),
    ]
}
