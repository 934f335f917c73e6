//! What a board costs, among those that have drawn as many cards. Lower is better.

use super::board::{Board, Column, Layout, Run};
use super::cards::{Copies, forerunners, only, rank};
use super::forecast::Forecast;
use crate::solver::kernels::tuning::tuned;

const KING: u8 = 12;

#[derive(Clone, Copy)]
struct HomeWeights {
    /// For a card on the higher foundation of its suit,
    first: i32,
    /// and on the lower.
    second: i32,
    /// For a card that could get home on the top runs and the cards that come soon,
    soon: i32,
    /// on the top runs and the whole stock,
    open: i32,
    /// and on everything but the waste.
    dug: i32,
}

#[derive(Clone, Copy)]
struct ColumnWeights {
    space: i32,
    first_space: i32,
    /// For how soon the stock brings a card to build on the column,
    child: i32,
    /// and for each card that it brings in order.
    growth: i32,
    /// For a run that fills its column,
    alone: i32,
    /// for each rank of its head,
    alone_rank: i32,
    /// and for how long that must wait.
    alone_wait: i32,
    /// For each further card of a run that covers others,
    cover: i32,
    /// for how long its head must wait,
    cover_wait: i32,
    /// and for a head that cannot go home before a card beneath it.
    knot: i32,
    /// For a covered run,
    buried: i32,
    /// and for each rank of its top.
    buried_rank: i32,
}

#[derive(Clone, Copy)]
struct WasteWeights {
    card: i32,
    rank: i32,
    king: i32,
    /// For a card whose twin can be had first.
    second: i32,
    wait: i32,
    /// For a card that cannot go home before one beneath it.
    knot: i32,
    /// For a card that goes on the one above it.
    fits: i32,
    /// For the runs that wait in the columns as each card comes off,
    load: i32,
    /// and for the most that wait at once.
    peak: i32,
}

fn home_weights() -> HomeWeights {
    tuned!("thieves.home", HomeWeights { first: -430, second: -337, soon: -90, open: -106, dug: -190 })
}

fn column_weights() -> ColumnWeights {
    tuned!(
        "thieves.column",
        ColumnWeights {
            space: -1755,
            first_space: -872,
            child: -117,
            growth: -88,
            alone: 454,
            alone_rank: 25,
            alone_wait: 11,
            cover: 218,
            cover_wait: -190,
            knot: 392,
            buried: 1153,
            buried_rank: -40
        }
    )
}

fn waste_weights() -> WasteWeights {
    tuned!(
        "thieves.waste",
        WasteWeights {
            card: 1219,
            rank: -32,
            king: 495,
            second: -172,
            wait: -63,
            knot: 164,
            fits: -443,
            load: 39,
            peak: 360
        }
    )
}

pub(super) fn cost(layout: &Layout, forecast: &Forecast, board: &Board) -> i32 {
    let (home, weights) = (home_weights(), column_weights());
    let columns = layout.columns(board);
    let mut open = board.home;
    columns.iter().for_each(|column| open.add(column.run()));
    let spaces = columns.iter().filter(|column| column.is_empty()).count() as i32;
    let mut cost = weights.space * spaces + weights.first_space * spaces.min(1);
    let mut dug = open.with(forecast.stock);
    for (&column, runs) in columns.iter().zip(&layout.runs).filter(|(column, _)| !column.is_empty()) {
        let (buried, top) = runs.split_at(column.buried.into());
        cost += run_cost(forecast, column, board.home.has(column.head()), top.first());
        for Run { column: covered, .. } in buried {
            dug.add(covered.run());
            cost += weights.buried + weights.buried_rank * i32::from(rank(covered.top));
        }
    }
    cost + home.first * board.home.once.count_ones() as i32
        + home.second * board.home.twice.count_ones() as i32
        + home.soon * open.with(forecast.soon).founded().count()
        + home.open * open.with(forecast.stock).founded().count()
        + home.dug * dug.founded().count()
        + waste_cost(layout, forecast, board.waste, dug)
}

/// The cost of a column's top run. `original` is the run that lay there at the start.
fn run_cost(forecast: &Forecast, column: Column, is_second: bool, original: Option<&Run>) -> i32 {
    let (weights, head, top) = (column_weights(), column.head(), usize::from(column.top));
    let wait = forecast.wait(head, is_second);
    let future =
        weights.child * i32::from(forecast.child[top]) + weights.growth * i32::from(forecast.growth[top]);
    let Some(Run { beneath, .. }) = original.filter(|_| column.buried > 0) else {
        return future
            + weights.alone
            + weights.alone_rank * i32::from(rank(head))
            + weights.alone_wait * wait;
    };
    let needed = if is_second { beneath.once } else { beneath.twice };
    future
        + weights.cover * i32::from(column.length - 1)
        + weights.cover_wait * wait
        + weights.knot * i32::from(needed & forerunners(head) != 0)
}

/// Takes the waste apart from its top, as if every card outside it were free.
fn waste_cost(layout: &Layout, forecast: &Forecast, mut waste: u128, mut free: Copies) -> i32 {
    let weights = waste_weights();
    let (mut cost, mut peak, mut above) = (0, 0, Column::EMPTY.top);
    while let Some(place) = waste.checked_ilog2() {
        let card = layout.row[place as usize];
        let is_second = free.has(card);
        let needed = !if is_second { free.twice } else { free.once };
        free.add(only(card));
        let load = free.stranded().run_heads().count();
        cost += weights.card
            + weights.rank * i32::from(rank(card))
            + weights.king * i32::from(rank(card) == KING)
            + weights.second * i32::from(is_second)
            + weights.wait * forecast.wait(card, is_second)
            + weights.knot * i32::from(needed & forerunners(card) != 0)
            + weights.fits * i32::from(card + 1 == above)
            + weights.load * load;
        (waste, peak, above) = (waste ^ 1 << place, peak.max(load), card);
    }
    cost + weights.peak * peak
}
