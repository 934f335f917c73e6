//! The layouts that any building game can have: its main piles in rows, with the rest above or beside them.

use super::parts::{
    COLUMN_STEP, Parts, READABLE_STEP, READABLE_STEP_UPRIGHT, SIDE_STACK, WIDE_ROW, WRAPPED_REACH,
};
use crate::rules::Place;
use crate::rules::building::{Runs, Shape};
use crate::table::layout::arrangement::{AISLE, Arrangement, Fan, STEP_DOWN, even_rows};

/// The most columns in a row on an upright screen, and the most short piles.
const UPRIGHT_ROW: usize = 10;
const UPRIGHT_ROW_OF_FANS: usize = 6;
/// The stock and the waste, beside four foundations.
const FULL_TOP_ROW: f32 = 6.0;

impl Parts<'_> {
    /// For a wide screen, an upright one, and a phone on its side.
    pub(super) fn rows(&self) -> Vec<Arrangement> {
        let is_short = matches!(self.model.groups[0].shape, Shape::Fans | Shape::Grid) || self.depth(0) == 1;
        let upright = self.columns(if is_short { UPRIGHT_ROW_OF_FANS } else { UPRIGHT_ROW });
        let wide = self.columns(WIDE_ROW);
        let sideways = (self.side_groups().width <= SIDE_STACK as f32).then(|| self.all_beside(wide.clone()));
        [self.wide_table(wide), self.upright_table(upright)].into_iter().chain(sideways).collect()
    }

    pub(super) fn wide_table(&self, main: Arrangement) -> Arrangement {
        let helpers = self.helpers();
        let top_width = helpers.width + self.start.foundations.len() as f32;
        // Where no column runs down the table, there is height to spare.
        let room = if self.depth(0) == 1 || main.is_empty() {
            WIDE_ROW as f32
        } else {
            main.width.max(self.others_width()) + 1.0
        };
        if top_width <= room && !helpers.is_empty() {
            // Full cells must not be taken for foundations.
            let is_parted = !self.start.cells.is_empty() || self.depth(0) == 1;
            let width = if is_parted { top_width + AISLE } else { 0.0 };
            self.all_on_top(main, width, READABLE_STEP)
        } else {
            let others = self.other_groups(main.width.max(self.others_width()), READABLE_STEP);
            Arrangement::row(
                AISLE,
                [Arrangement::column(STEP_DOWN, [helpers, others, main]), self.side_foundations()],
            )
        }
    }

    pub(super) fn upright_table(&self, main: Arrangement) -> Arrangement {
        if let [heap] = self.main_piles()[..]
            && self.model.has_stock()
        {
            return self.heap_by_the_stock(heap).upright();
        }
        let has_many_foundations = self.start.foundations.len() > SIDE_STACK && !self.helpers().is_empty();
        let is_broad = has_many_foundations || self.others_width() > SIDE_STACK as f32;
        self.all_on_top(main, if is_broad { FULL_TOP_ROW } else { 0.0 }, READABLE_STEP_UPRIGHT).upright()
    }

    /// A tableau of one pile serves as a waste does, and leaves the table to the other groups.
    fn heap_by_the_stock(&self, heap: Place) -> Arrangement {
        let heap = Arrangement::pile(heap, Fan::across(0.8, Some(3)));
        let left = Arrangement::column(STEP_DOWN, [self.helpers(), heap]);
        let foundations = Arrangement::grid(self.foundations(), SIDE_STACK, Fan::Squared);
        let top = Arrangement::ends(left, foundations, FULL_TOP_ROW);
        let others = self.other_groups(top.width, READABLE_STEP_UPRIGHT);
        Arrangement::column(STEP_DOWN * 2.0, [top, others])
    }

    /// The helpers at the top left and the foundations at the top right, in more rows if one is too long.
    fn all_on_top(&self, main: Arrangement, least_width: f32, step: f32) -> Arrangement {
        let width = main.width.max(least_width).max(SIDE_STACK as f32);
        let most = width as usize;
        let (helpers, foundations) = (self.helpers(), self.start.foundations.len());
        let rows_of = |per_row: usize| Arrangement::grid(self.foundations(), per_row.max(1), Fan::Squared);
        let top = if helpers.is_empty() {
            rows_of(even_rows(foundations, most))
        } else if helpers.width + foundations as f32 <= width {
            Arrangement::ends(helpers, rows_of(foundations), width)
        } else if helpers.width + SIDE_STACK as f32 <= width {
            Arrangement::ends(helpers, rows_of(SIDE_STACK), width)
        } else {
            let cells =
                Arrangement::grid(self.cells(), even_rows(self.start.cells.len(), most), Fan::Squared);
            let (talon, foundations) = (self.talon(), rows_of(even_rows(foundations, most)));
            let first = match talon.width + foundations.width > width + 1.0 {
                true => Arrangement::column(STEP_DOWN, [foundations, talon]),
                false => Arrangement::ends(talon, foundations, width),
            };
            Arrangement::column(0.0, [first, cells])
        };
        Arrangement::column(STEP_DOWN, [top, self.other_groups(width, step), main])
    }

    /// Leaves the main piles the whole height.
    pub(super) fn all_beside(&self, main: Arrangement) -> Arrangement {
        let left = Arrangement::row(
            0.0,
            [self.side_talon(), Arrangement::stacks(self.cells(), SIDE_STACK), self.side_groups()],
        );
        // Other groups must not be taken for main piles.
        let gap = if self.side_groups().is_empty() { AISLE / 2.0 } else { AISLE };
        Arrangement::row(gap, [left, main, self.side_foundations()])
    }

    /// The other groups, as narrow as the height of the side allows.
    pub(super) fn side_groups(&self) -> Arrangement {
        let widths = [1.0, 2.0, 1.0 + 3.0 * READABLE_STEP_UPRIGHT, 4.0];
        let mut blocks = widths.into_iter().map(|width| self.other_groups(width, READABLE_STEP_UPRIGHT));
        let fitting = blocks.find(|block| block.height <= SIDE_STACK as f32 + 0.2);
        fitting.unwrap_or_else(|| self.other_groups(self.others_width(), READABLE_STEP))
    }

    /// The lowest row has room for the longest columns that such a game usually builds.
    pub(super) fn columns(&self, most_in_a_row: usize) -> Arrangement {
        let (piles, group, depth) = (self.main_piles(), &self.model.groups[0], self.depth(0));
        let count = piles.len();
        let per_row = match group.shape {
            Shape::Grid if depth == 1 => count.div_ceil(count.isqrt().max(1)).max(1),
            Shape::Grid => even_rows(count, most_in_a_row.min(count.div_ceil(2))),
            Shape::Fans => even_rows(count, most_in_a_row.max(count.div_ceil(4))),
            _ => even_rows(count, most_in_a_row.max(count.isqrt() * 2)),
        };
        if depth == 1 || count == 0 {
            return Arrangement::grid(piles, per_row, Fan::Squared);
        }
        let reach = ((depth - 1) as f32 * COLUMN_STEP).min(WRAPPED_REACH);
        let mut columns = Arrangement::grid(piles, per_row, Fan::down(reach));
        let grows_long = self.model.pack.decks > 1 || group.runs == Runs::Heap;
        if count == per_row && group.limit.is_none() {
            columns.height += if grows_long { 2.7 } else { 1.9 } - reach;
        }
        let lowest = &mut columns.slots[count.saturating_sub(per_row)..];
        lowest.iter_mut().for_each(|slot| slot.fan = Fan::Down { reach: None });
        columns
    }
}
