//! The blocks that every layout is made of.

use crate::rules::building::{Deals, Faces, Group, Ladder, Model, Runs, Shape, Take, Zone};
use crate::rules::{Piles, Place};
use crate::table::layout::arrangement::{AISLE, Arrangement, Fan, STEP_DOWN, even_rows};
use crate::table::view::places;

/// The most columns in a row on a wide screen.
pub(super) const WIDE_ROW: usize = 13;
/// A card in a row shows its rank and its suit when the next is this far along.
pub(super) const READABLE_STEP: f32 = 0.5;
pub(super) const READABLE_STEP_UPRIGHT: f32 = 0.7;
/// How far each card of a column lies below the last.
pub(super) const COLUMN_STEP: f32 = 0.26;
/// How far a column reaches when it has another below it.
pub(super) const WRAPPED_REACH: f32 = 1.2;
/// How many piles stand one above another at the side of the table.
pub(super) const SIDE_STACK: usize = 4;
/// How many cards a pile that takes more is given room for, beyond those dealt.
const GROWTH: usize = 2;
/// The most cards that can be read within [`WRAPPED_REACH`].
const LONGEST_SHORT_PILE: usize = 7;

pub(super) struct Parts<'a> {
    pub model: &'a Model,
    pub start: &'a Piles,
}

impl Parts<'_> {
    /// Groups of the tableau that share a figure lie in it together.
    fn is_main(&self, index: usize) -> bool {
        let (first, group) = (&self.model.groups[0], &self.model.groups[index]);
        index == 0 || (group.zone == Zone::Tableau && group.shape == first.shape && first.shape != Shape::Row)
    }

    fn groups(&self) -> impl Iterator<Item = (usize, &Group)> + Clone {
        self.model.groups.iter().enumerate().filter(|(_, group)| !group.places.is_empty())
    }

    /// The piles that the game is mostly played on.
    pub fn main_piles(&self) -> Vec<Place> {
        let main = self.groups().filter(|&(index, _)| self.is_main(index));
        main.flat_map(|(_, group)| group.places.iter().copied()).collect()
    }

    /// How many cards of each of a group's piles should be in view. With one, they lie squared.
    pub fn depth(&self, index: usize) -> usize {
        let group = &self.model.groups[index];
        let dealt = group.places.iter().filter_map(|&place| self.start.get(place)).map(<[_]>::len).max();
        let grows = !group.links.is_empty() || self.model.deals_again_to(index);
        match dealt.unwrap_or(0) {
            // Such a pile follows a known sequence, as a foundation does.
            _ if group.base.is_some() => 1,
            _ if group.faces == Faces::Down && !grows && group.zone != Zone::Tableau => 1,
            dealt if grows => group.limit.unwrap_or(dealt.max(2) + GROWTH).max(dealt),
            dealt => dealt.max(1),
        }
    }

    pub fn foundations(&self) -> impl Iterator<Item = Place> + Clone {
        places(Place::Foundation, self.start.foundations.len())
    }

    /// What lies under a foundation's top card matters only where the ranks have no order.
    pub fn foundation_fan(&self, reach: f32) -> Fan {
        let has_no_order = self.model.foundations.iter().any(|pile| pile.ladder == Ladder::Osmosis);
        if has_no_order { Fan::across(reach, None) } else { Fan::Squared }
    }

    /// Piles that only collect whole suits need not be seen in full.
    pub fn side_foundations(&self) -> Arrangement {
        let count = self.start.foundations.len();
        if count > SIDE_STACK && self.model.foundations.iter().all(|pile| pile.take != Take::Cards) {
            let mut stack =
                Arrangement::stacks(self.foundations(), count).shingled(2.6 / (count - 1) as f32).unmarked();
            stack.slots[0].outlined = true;
            stack
        } else {
            Arrangement::stacks(self.foundations(), if count == 9 { 3 } else { SIDE_STACK })
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Place> + Clone {
        places(Place::Cell, self.start.cells.len())
    }

    /// The stock, the waste, lone squared piles and the cells, in a row.
    pub fn helpers(&self) -> Arrangement {
        Arrangement::row(0.0, [self.talon(), Arrangement::grid(self.cells(), WIDE_ROW, Fan::Squared)])
    }

    pub fn talon(&self) -> Arrangement {
        let stock = &self.model.stock;
        let bundle = self.model.groups[stock.to].places.len();
        let has_few_rounds =
            self.start.stock.len().div_ceil(bundle.max(1)) <= 12 || (stock.to == 0 && bundle > 1);
        let rounds = Fan::Across { reach: 0.8, shown: None, bundle: bundle.max(1), rows: 1 };
        let fan = if stock.deals == Deals::Columns && has_few_rounds { rounds } else { Fan::Squared };
        Arrangement::row(
            0.0,
            [self.stock(fan), self.waste(), Arrangement::grid(self.lone_piles(), WIDE_ROW, Fan::Squared)],
        )
    }

    /// The same as [`Parts::talon`], one under another.
    pub fn side_talon(&self) -> Arrangement {
        let lone = Arrangement::stacks(self.lone_piles(), SIDE_STACK);
        Arrangement::column(0.0, [self.stock(Fan::Squared), self.waste(), lone])
    }

    fn stock(&self, fan: Fan) -> Arrangement {
        Arrangement::grid(self.model.has_stock().then_some(Place::Stock), 1, fan)
    }

    fn waste(&self) -> Arrangement {
        let draw = self.model.stock.draw.most();
        let fan = if draw > 1 { Fan::across(1.0, Some(draw)) } else { Fan::Squared };
        Arrangement::grid(self.model.has_waste().then_some(Place::Waste), 1, fan)
    }

    /// The groups besides the main piles and the cells.
    fn others(&self) -> impl Iterator<Item = (usize, &Group)> + Clone {
        self.groups().filter(|&(index, group)| !self.is_main(index) && group.zone != Zone::Cells)
    }

    fn is_lone(&self, (index, group): (usize, &Group)) -> bool {
        group.places.len() == 1 && group.runs != Runs::Pick && self.depth(index) == 1
    }

    fn lone_piles(&self) -> impl Iterator<Item = Place> {
        self.others().filter(|&other| self.is_lone(other)).map(|(_, group)| group.places[0])
    }

    /// What one row of the longest other group needs, if that is not too much.
    pub fn others_width(&self) -> f32 {
        let width = |(index, group): (usize, &Group)| match group.places.len() {
            1 => 1.0 + (self.depth(index) - 1) as f32 * READABLE_STEP,
            piles => even_rows(piles, WIDE_ROW) as f32,
        };
        self.others().map(width).fold(0.0, f32::max).min(WIDE_ROW as f32)
    }

    /// The other groups, in rows of this width. Cards that are spread sideways stay `step` apart.
    pub fn other_groups(&self, width: f32, step: f32) -> Arrangement {
        let mut rows: Vec<Arrangement> = Vec::new();
        for (index, group) in self.others().filter(|&other| !self.is_lone(other)) {
            let block = self.other_group(index, group, width, step);
            match rows.pop_if(|row| row.width + AISLE + block.width <= width) {
                Some(row) => rows.push(Arrangement::row(AISLE, [row, block])),
                None => rows.push(block),
            }
        }
        Arrangement::column(STEP_DOWN, rows)
    }

    fn other_group(&self, index: usize, group: &Group, width: f32, step: f32) -> Arrangement {
        let (piles, depth) = (group.places.iter().copied(), self.depth(index));
        let (count, reach) = (piles.len(), (depth - 1) as f32 * step);
        // At the side of the table, a pile or two can run down its whole height.
        let is_aside = width <= 2.0 && count as f32 <= width && group.runs != Runs::Pick;
        let longest = if is_aside { SIDE_STACK as f32 - 1.0 } else { WRAPPED_REACH };
        if count == 1 && !is_aside && (group.runs == Runs::Pick || 1.0 + reach > width) {
            let rows = depth.div_ceil(1 + ((width - 1.0) / step + 0.01) as usize);
            let spread = Arrangement::pile(
                group.places[0],
                Fan::Across { reach: width - 1.0, shown: None, bundle: 1, rows },
            );
            return if group.takes_nothing() { spread.unmarked() } else { spread };
        }
        // A couple of piles that are too long to read downwards have a row each.
        if count == 2
            && depth > LONGEST_SHORT_PILE
            && width > SIDE_STACK as f32
            && 2.0 * (1.0 + reach) > width
        {
            return Arrangement::grid(piles, 1, Fan::across(reach.min(width - 1.0), None));
        }
        let fan = match depth {
            1 => Fan::Squared,
            _ if count as f32 * (1.0 + reach) <= width => Fan::across(reach, None),
            _ => Fan::down(((depth - 1) as f32 * COLUMN_STEP).min(longest)),
        };
        Arrangement::grid(piles, even_rows(count, width as usize), fan)
    }
}
