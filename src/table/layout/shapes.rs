//! Layouts of the families that have a shape of their own.

use std::f32::consts::TAU;

use super::arrangement::{AISLE, Arrangement, Fan, STEP_DOWN, even_rows};
use crate::cards::Pack;
use crate::rules::chaining::Chaining;
use crate::rules::discarding::DISCARDS;
use crate::rules::folding::{Dealing, Folding};
use crate::rules::gaps::Gaps;
use crate::rules::{Peaks, Piles, Place};
use crate::table::view::places;

/// Between the tableau and a stock that lies below it.
pub(super) const ABOVE_STOCK: f32 = 0.25;
/// How far each card of a dealt column lies below the last.
pub(super) const COLUMN_STEP: f32 = 0.29;
/// How far each row of a pyramid lies below the last, on a wide screen and on an upright one.
pub(super) const PEAK_STEP: f32 = 0.5;
pub(super) const PEAK_STEP_UPRIGHT: f32 = 0.66;

pub(super) fn stock_and_waste() -> Arrangement {
    Arrangement::grid([Place::Stock, Place::Waste], 2, Fan::Squared)
}

pub(super) fn peaks(peaks: Peaks, step: f32) -> Arrangement {
    let piles = places(Place::Tableau, peaks.places()).enumerate();
    let rows = piles.fold(Arrangement::default(), |rows, (index, place)| {
        let (row, half_cards) = peaks.spot(index);
        rows.with(Arrangement::squared(place), half_cards as f32 / 2.0, row as f32)
    });
    rows.shingled(step).unmarked().snug()
}

pub(super) fn chaining(rules: &Chaining, start: &Piles) -> Vec<Arrangement> {
    let talon = if rules.holes > 1 {
        Arrangement::grid(places(Place::Foundation, rules.holes), rules.holes, Fan::Squared)
    } else if start.stock.is_empty() {
        // The waste lies in the middle, over the place of a stock that never shows.
        Arrangement::squared(Place::Stock).unmarked().with(Arrangement::squared(Place::Waste), 0.0, 0.0)
    } else if rules.peaks().is_some() {
        stock_and_waste()
    } else {
        let waste = Arrangement::pile(Place::Waste, Fan::across(1.8, Some(4)));
        Arrangement::row(AISLE / 2.0, [Arrangement::squared(Place::Stock), waste])
    };
    let table = |most_in_a_row: usize, step| {
        let fan = Fan::down((rules.depth - 1) as f32 * COLUMN_STEP);
        let per_row = even_rows(rules.width, most_in_a_row.max(rules.width.isqrt() * 2));
        let columns = || Arrangement::grid(places(Place::Tableau, rules.width), per_row, fan);
        let tableau = rules.peaks().map_or_else(columns, |shape| peaks(shape, step));
        Arrangement::column(ABOVE_STOCK, [tableau, talon.clone()])
    };
    vec![table(13, PEAK_STEP), table(7, PEAK_STEP_UPRIGHT).upright()]
}

pub(super) fn folding(rules: &Folding, start: &Piles) -> Vec<Arrangement> {
    let count = start.tableau.len() + start.stock.len();
    // 52 piles wrap at 13 or 11 on a wide screen, and at 7 or 9 on an upright one.
    let rows = |breadth: f32| {
        let per_row = (count as f32 * breadth).sqrt().ceil() as usize;
        Arrangement::grid(places(Place::Tableau, count), per_row, Fan::Squared).unmarked()
    };
    let is_dealt_singly = rules.deal == Dealing::One;
    let has_stock = is_dealt_singly && !start.stock.is_empty();
    let stock = || Arrangement::grid(has_stock.then_some(Place::Stock), 1, Fan::Squared);
    // Such a row seldom grows long, so it can do with narrower ones.
    let (wide, upright): (_, &[f32]) =
        if is_dealt_singly { ([2.2, 3.2], &[0.9, 1.4, 0.45]) } else { ([3.2, 2.2], &[0.9, 1.4]) };
    let wide = wide.map(|breadth| Arrangement::row(AISLE, [stock(), rows(breadth)]));
    let upright = upright.iter().map(|&breadth| Arrangement::column(0.0, [rows(breadth), stock()]).upright());
    // A stock that is dealt out from the start has a place that never shows.
    let spent = Arrangement::grid((is_dealt_singly && !has_stock).then_some(Place::Stock), 1, Fan::Squared);
    wide.into_iter().chain(upright).map(|table| table.with(spent.clone().unmarked(), 0.0, 0.0)).collect()
}

pub(super) fn storing(start: &Piles) -> Vec<Arrangement> {
    let count = start.tableau.len();
    let piles = |most_in_a_row: usize| {
        let per_row = even_rows(count, most_in_a_row.max(count.isqrt() * most_in_a_row / 4));
        Arrangement::grid(places(Place::Tableau, count), per_row, Fan::down(COLUMN_STEP))
    };
    let foundations = |per_row| {
        Arrangement::grid(places(Place::Foundation, start.foundations.len()), per_row, Fan::Squared)
    };
    let wide_top = Arrangement::row(AISLE, [stock_and_waste(), foundations(8)]);
    let upright_top =
        Arrangement::row(AISLE, [Arrangement::stacks([Place::Stock, Place::Waste], 2), foundations(4)]);
    vec![
        Arrangement::column(ABOVE_STOCK, [wide_top, piles(10)]),
        Arrangement::column(ABOVE_STOCK, [upright_top, piles(5)]).upright(),
    ]
}

pub(super) fn grid(width: usize, start: &Piles) -> Vec<Arrangement> {
    const SHINGLE: f32 = 0.62;
    let count = start.tableau.len() + start.stock.len();
    let rows = |step| {
        Arrangement::grid(places(Place::Tableau, count), width, Fan::Squared).shingled(step).unmarked()
    };
    let (stock, foundations) =
        (Arrangement::squared(Place::Stock), places(Place::Foundation, start.foundations.len()));
    let foundation_rows = Arrangement::grid(foundations.clone(), 4, Fan::Squared);
    let top = Arrangement::ends(stock.clone(), foundation_rows, width as f32);
    vec![
        Arrangement::column(STEP_DOWN, [top.clone(), rows(SHINGLE)]),
        Arrangement::column(ABOVE_STOCK, [top, rows(1.0)]).upright(),
        Arrangement::row(AISLE, [stock, rows(SHINGLE), Arrangement::stacks(foundations, 4)]),
    ]
}

/// The last pile is the centre, and the one before it stands at twelve o'clock.
pub(super) fn clock(piles: usize) -> Vec<Arrangement> {
    let hours = piles - 1;
    let dial = |across: f32, down: f32| {
        let scale = (hours as f32 / 12.0).max(0.65);
        places(Place::Tableau, piles).enumerate().fold(Arrangement::default(), |dial, (index, place)| {
            let (sin, cos) = (TAU * (index + 1) as f32 / hours as f32).sin_cos();
            let (x, y) = if index == hours { (1.0, 1.0) } else { (1.0 + sin, 1.0 - cos) };
            dial.with(Arrangement::pile(place, Fan::across(0.32, None)), x * across * scale, y * down * scale)
        })
    };
    vec![dial(3.6, 2.05), dial(2.7, 2.8).upright()]
}

/// On an upright screen each row wraps onto a second line, set in a little to show that it carries on.
pub(super) fn gaps(rules: &Gaps, pack: &Pack) -> Vec<Arrangement> {
    const MOST_UPRIGHT: usize = 8;
    const BETWEEN_WRAPPED_ROWS: f32 = 0.22;
    let width = rules.width(pack);
    let all: Vec<Place> = places(Place::Tableau, width * pack.sequences()).collect();
    let redeal = || Arrangement::grid((rules.redeals > 0).then_some(Place::Stock), 1, Fan::Squared);
    let rows = || Arrangement::grid(all.iter().copied(), width, Fan::Squared).snug();
    let per_line = even_rows(width, MOST_UPRIGHT);
    let wrapped = all.chunks(width).map(|row| {
        let [first, second] = [&row[..per_line], &row[per_line..]]
            .map(|line| Arrangement::grid(line.iter().copied(), per_line, Fan::Squared));
        let indent = first.width - second.width;
        if second.is_empty() { first } else { first.with(second, indent, 1.0) }
    });
    let wrapped = Arrangement::column(BETWEEN_WRAPPED_ROWS, wrapped).snug();
    vec![
        Arrangement::column(ABOVE_STOCK, [rows(), redeal()]),
        Arrangement::row(AISLE / 2.0, [rows(), redeal()]),
        Arrangement::column(STEP_DOWN, [wrapped, redeal()]).upright(),
    ]
}

pub(super) fn discarding(columns: usize) -> Vec<Arrangement> {
    const LEAST_HEIGHT: f32 = 3.4;
    let columns = Arrangement::grid(places(Place::Tableau, columns), columns, Fan::Down { reach: None });
    let (stock, discards) = (Arrangement::squared(Place::Stock), Arrangement::squared(DISCARDS));
    let beside = Arrangement::row(AISLE, [stock.clone(), columns.clone(), discards.clone()]);
    let width = columns.width.max(5.0);
    let above = Arrangement::column(STEP_DOWN, [Arrangement::ends(stock, discards, width), columns]);
    vec![
        Arrangement { height: LEAST_HEIGHT, ..beside },
        Arrangement { height: LEAST_HEIGHT + 1.0, ..above }.upright(),
    ]
}
