//! Layouts of the games that build on columns.

use super::arrangement::{AISLE, Arrangement, Fan, STEP_DOWN, even_rows};
use crate::cards::Pack;
use crate::rules::building::{Building, Deals, Reserve, Runs, Shape, Take};
use crate::rules::{Piles, Place};
use crate::table::view::places;

/// The most columns in a row on a wide screen, and on an upright one.
const WIDE_ROW: usize = 13;
const UPRIGHT_ROW: usize = 10;
/// How far a column reaches when it has another below it.
const WRAPPED_REACH: f32 = 1.2;
/// A card in a row shows its rank and its suit when the next is this far along.
const READABLE_STEP: f32 = 0.5;
const READABLE_STEP_UPRIGHT: f32 = 0.7;
/// How many piles stand one above another at the side of the table.
const SIDE_STACK: usize = 4;

pub(super) fn arrangements(rules: &Building, pack: &Pack, start: &Piles) -> Vec<Arrangement> {
    let parts = Parts { rules, pack, start };
    if rules.tableau.shape == Shape::Cross {
        return parts.crosses();
    }
    let wide = parts.columns(WIDE_ROW);
    let top_width = parts.helpers().width + parts.foundations() as f32;
    let traditional = if top_width <= wide.width + 1.0 && !parts.helpers().is_empty() {
        // Full cells must not be taken for foundations.
        let parted = if rules.cells > 0 { top_width + AISLE } else { 0.0 };
        parts.all_on_top(wide.clone(), parted, READABLE_STEP)
    } else {
        parts.foundations_beside(wide.clone())
    };
    let upright = parts.all_on_top(parts.columns(UPRIGHT_ROW), 0.0, READABLE_STEP_UPRIGHT).upright();
    vec![traditional, upright, parts.all_beside(wide)]
}

struct Parts<'a> {
    rules: &'a Building,
    pack: &'a Pack,
    start: &'a Piles,
}

impl Parts<'_> {
    /// The helpers at the top left and the foundations at the top right, in two rows if one is too long.
    fn all_on_top(&self, columns: Arrangement, least_width: f32, reserve_step: f32) -> Arrangement {
        let width = columns.width.max(least_width).max(SIDE_STACK as f32);
        let most = width as usize;
        let (helpers, foundations) = (self.helpers(), self.foundations());
        let rows_of =
            |per_row| Arrangement::grid(places(Place::Foundation, foundations), per_row, Fan::Squared);
        let top = if helpers.is_empty() {
            rows_of(even_rows(foundations, most))
        } else if helpers.width + foundations as f32 <= width {
            Arrangement::ends(helpers, rows_of(foundations), width)
        } else if helpers.width + SIDE_STACK as f32 <= width {
            Arrangement::ends(helpers, rows_of(SIDE_STACK), width)
        } else {
            let cells = Arrangement::grid(self.cells(), even_rows(self.rules.cells, most), Fan::Squared);
            let first = Arrangement::ends(self.talon(), rows_of(even_rows(foundations, most)), width);
            Arrangement::column(0.0, [first, cells])
        };
        Arrangement::column(STEP_DOWN, [top, self.open_reserve(width, reserve_step), columns])
    }

    fn foundations_beside(&self, columns: Arrangement) -> Arrangement {
        let reserve = self.open_reserve(columns.width.max(self.reserve_width()), READABLE_STEP);
        let middle = Arrangement::column(STEP_DOWN, [self.helpers(), reserve, columns]);
        Arrangement::row(AISLE, [middle, self.side_foundations()])
    }

    /// Leaves the columns the whole height, for a phone on its side.
    fn all_beside(&self, columns: Arrangement) -> Arrangement {
        let talon =
            Arrangement::column(0.0, [self.stock(Fan::Squared), self.waste(), self.stacked_reserve()]);
        let reserve = self.open_reserve(1.0 + 3.0 * READABLE_STEP_UPRIGHT, READABLE_STEP_UPRIGHT);
        let left = Arrangement::row(0.0, [talon, Arrangement::stacks(self.cells(), SIDE_STACK), reserve]);
        Arrangement::row(AISLE / 2.0, [left, columns, self.side_foundations()])
    }

    /// The cross, with four foundations in its corners.
    fn crosses(&self) -> Vec<Arrangement> {
        const ARM_REACH: f32 = 0.28;
        const ARMS: [(f32, f32); 5] = [(1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (2.0, 1.0), (1.0, 2.0)];
        const CORNERS: [(f32, f32); 4] = [(-0.3, 0.0), (2.3, 0.0), (-0.3, 2.0), (2.3, 2.0)];
        let arms = places(Place::Tableau, ARMS.len()).map(|arm| Arrangement::pile(arm, Fan::down(ARM_REACH)));
        let foundations = places(Place::Foundation, self.foundations());
        let piles = arms.zip(ARMS).chain(foundations.clone().map(Arrangement::squared).zip(CORNERS));
        let cross = piles.fold(Arrangement::default(), |cross, (pile, (x, y))| {
            cross.with(pile, x + 0.3, y * (1.0 + ARM_REACH))
        });
        let more = Arrangement::stacks(foundations.skip(CORNERS.len()), SIDE_STACK);
        let cross = Arrangement::row(AISLE, [cross, more]);
        let rest = Arrangement::column(0.0, [self.helpers(), self.open_reserve(cross.width, READABLE_STEP)]);
        let level_with_centre = Arrangement::default().with(rest.clone(), 0.0, 1.0 + ARM_REACH);
        vec![
            Arrangement::row(2.0 * AISLE, [level_with_centre, cross.clone()]),
            Arrangement::column(STEP_DOWN, [cross, rest]).upright(),
        ]
    }

    /// The lowest row has room for the longest columns that such a game usually builds.
    fn columns(&self, most_in_a_row: usize) -> Arrangement {
        let count = self.rules.tableau.piles;
        let most = most_in_a_row.max(count.isqrt() * 2);
        let per_row = even_rows(count, most);
        let mut columns = Arrangement::grid(places(Place::Tableau, count), per_row, Fan::down(WRAPPED_REACH));
        let grows_long = self.pack.decks > 1 || self.rules.tableau.runs == Runs::Heap;
        let room = if grows_long { 2.7 } else { 1.9 };
        if count == per_row {
            columns.height += room - WRAPPED_REACH;
        }
        columns.slots[count.saturating_sub(per_row)..]
            .iter_mut()
            .for_each(|slot| slot.fan = Fan::Down { reach: None });
        columns
    }

    fn foundations(&self) -> usize {
        self.start.foundations.len()
    }

    /// Piles that only collect whole suits need not be seen in full.
    fn side_foundations(&self) -> Arrangement {
        let count = self.foundations();
        let foundations = places(Place::Foundation, count);
        if self.rules.foundations.take == Take::Suits && count > SIDE_STACK {
            let mut stack =
                Arrangement::stacks(foundations, count).shingled(2.6 / (count - 1) as f32).unmarked();
            stack.slots[0].outlined = true;
            stack
        } else {
            Arrangement::stacks(foundations, SIDE_STACK)
        }
    }

    fn cells(&self) -> impl Iterator<Item = Place> {
        places(Place::Cell, self.rules.cells)
    }

    /// The stock, the waste, a stacked reserve and the cells, in a row.
    fn helpers(&self) -> Arrangement {
        Arrangement::row(0.0, [self.talon(), Arrangement::grid(self.cells(), WIDE_ROW, Fan::Squared)])
    }

    fn talon(&self) -> Arrangement {
        let rounds = Fan::Across { reach: 0.8, shown: None, bundle: self.rules.tableau.piles, rows: 1 };
        let stock = self.stock(if self.rules.stock.deals == Deals::Columns { rounds } else { Fan::Squared });
        Arrangement::row(0.0, [stock, self.waste(), self.stacked_reserve()])
    }

    fn stock(&self, fan: Fan) -> Arrangement {
        pile_if(self.rules.stock.deals != Deals::None, Place::Stock, fan)
    }

    fn waste(&self) -> Arrangement {
        let draw = self.rules.stock.draw.most();
        let fan = if draw > 1 { Fan::across(1.0, Some(draw)) } else { Fan::Squared };
        pile_if(self.rules.stock.deals == Deals::Waste, Place::Waste, fan)
    }

    fn stacked_reserve(&self) -> Arrangement {
        pile_if(self.rules.has_reserve() && self.rules.reserve != Reserve::Open, Place::Reserve, Fan::Squared)
    }

    /// What one row of the open reserve needs, if that is not too much.
    fn reserve_width(&self) -> f32 {
        (1.0 + self.start.reserve.len().saturating_sub(1) as f32 * READABLE_STEP).min(WIDE_ROW as f32)
    }

    /// As many rows of this width as keep its cards `step` apart.
    fn open_reserve(&self, width: f32, step: f32) -> Arrangement {
        let per_row = 1 + ((width - 1.0) / step + 0.01) as usize;
        let rows = self.start.reserve.len().div_ceil(per_row).max(1);
        let fan = Fan::Across { reach: width - 1.0, shown: None, bundle: 1, rows };
        pile_if(self.rules.has_reserve() && self.rules.reserve == Reserve::Open, Place::Reserve, fan)
            .unmarked()
    }
}

fn pile_if(present: bool, place: Place, fan: Fan) -> Arrangement {
    if present { Arrangement::pile(place, fan) } else { Arrangement::default() }
}
