//! The figures that some games are known by: fans, wings, a ring, a cross and a clock face.

use std::f32::consts::TAU;

use super::parts::{COLUMN_STEP, Parts, READABLE_STEP, SIDE_STACK, WIDE_ROW, WRAPPED_REACH};
use crate::rules::Place;
use crate::rules::building::{Foundation, Shape, Start};
use crate::table::layout::arrangement::{AISLE, Arrangement, Fan, STEP_DOWN, even_rows};

/// The farthest that a pile is spread sideways.
const LONGEST_WING: f32 = 3.6;

impl Parts<'_> {
    pub(super) fn figures(&self) -> Vec<Arrangement> {
        let centre = self.model.foundations.first().map_or(Shape::Row, |first| first.shape);
        match (self.model.groups[0].shape, centre) {
            _ if self.foundation_fan(0.0) != Fan::Squared => self.spread_foundations(),
            (_, Shape::Ring) => self.clock_faces(),
            (Shape::Ring, _) => self.rings(),
            (Shape::Wings, _) => self.wings(),
            (Shape::Fans, _) => self.fans(),
            (Shape::Row, Shape::Grid | Shape::Cross) if self.depth(0) == 1 => self.wings(),
            (Shape::Row | Shape::Grid | Shape::Cross, _) => Vec::new(),
        }
    }

    fn sideways(&self) -> Fan {
        match self.depth(0) {
            1 => Fan::Squared,
            depth => Fan::across(((depth - 1) as f32 * READABLE_STEP).min(LONGEST_WING), None),
        }
    }

    fn fans(&self) -> Vec<Arrangement> {
        let piles = self.main_piles();
        // A pile that has grown past its room closes up, so a fan needs little more than it was dealt.
        let reach = ((self.depth(0) - 1) as f32 * READABLE_STEP * 0.75).min(LONGEST_WING);
        let per_row = even_rows(piles.len(), (14.0 / (1.0 + reach + AISLE / 2.0)) as usize + 1);
        let fan = |&pile: &Place| Arrangement::pile(pile, Fan::across(reach, None));
        let rows = piles.chunks(per_row).map(|row| Arrangement::row(AISLE / 2.0, row.iter().map(fan)));
        let fans = rows.fold(Arrangement::default(), |fans, row| {
            let top = fans.height;
            fans.with(row, 0.0, top)
        });
        let top = Arrangement::row(
            AISLE,
            [self.helpers(), Arrangement::grid(self.foundations(), WIDE_ROW, Fan::Squared)],
        );
        let others = self.other_groups(fans.width, READABLE_STEP);
        vec![Arrangement::column(STEP_DOWN * 2.0, [top, others, fans.clone()]), self.all_beside(fans)]
    }

    /// The foundations, in the shape that their rules give them.
    fn centre(&self, rows: usize) -> Arrangement {
        const CORNERS_AND_MIDDLE: [(f32, f32); 5] =
            [(0.0, 0.0), (2.0, 0.0), (0.0, 2.0), (2.0, 2.0), (1.0, 1.0)];
        let count = self.start.foundations.len();
        match self.model.foundations.first().map(|first| first.shape) {
            Some(Shape::Grid) => {
                Arrangement::grid(self.foundations(), count.div_ceil(count.isqrt()), Fan::Squared)
            }
            Some(Shape::Cross) if count == CORNERS_AND_MIDDLE.len() => {
                // The one that is unlike the rest goes in the middle.
                let mut piles: Vec<Place> = self.foundations().collect();
                piles
                    .rotate_left(usize::from(self.model.foundations[0].set != self.model.foundations[1].set));
                let spots = piles.into_iter().zip(CORNERS_AND_MIDDLE);
                spots.fold(Arrangement::default(), |cross, (pile, (x, y))| {
                    cross.with(Arrangement::squared(pile), x, y)
                })
            }
            _ => Arrangement::stacks(self.foundations(), rows.max(1)),
        }
    }

    /// Half of the main piles on each side of the foundations.
    fn wings(&self) -> Vec<Arrangement> {
        let (piles, fan) = (self.main_piles(), self.sideways());
        let (left, right) = piles.split_at(piles.len().div_ceil(2));
        let per_row = if fan == Fan::Squared { left.len().div_ceil(SIDE_STACK).max(1) } else { 1 };
        let wing = |piles: &[Place]| Arrangement::grid(piles.iter().copied(), per_row, fan);
        let figure = Arrangement::level(AISLE, [wing(left), self.centre(SIDE_STACK), wing(right)]);
        let upright = (fan == Fan::Squared).then(|| self.above_the_rest(figure.clone()));
        [self.beside_the_rest(figure)].into_iter().chain(upright).collect()
    }

    /// The main piles clockwise round the foundations, from the top left.
    fn rings(&self) -> Vec<Arrangement> {
        let piles = self.main_piles();
        let centre = match self.model.foundations.first().map(|first| first.shape) {
            Some(Shape::Grid | Shape::Cross) => self.centre(0),
            _ => Arrangement::grid(self.foundations(), SIDE_STACK, Fan::Squared),
        };
        let reach = ((self.depth(0) - 1) as f32 * COLUMN_STEP).min(WRAPPED_REACH);
        let fan = if self.depth(0) == 1 { Fan::Squared } else { Fan::down(reach) };
        let side = if fan == Fan::Squared {
            (piles.len() / 4).min(centre.height as usize)
        } else {
            (piles.len() / 6).min(2)
        };
        let (top, rest) = piles.split_at((piles.len() - 2 * side).div_ceil(2));
        let (right, rest) = rest.split_at(side);
        let (bottom, left) = rest.split_at(rest.len() - side);
        let line =
            |piles: &[Place], per_row: usize| Arrangement::grid(piles.iter().copied(), per_row.max(1), fan);
        let back = |piles: &[Place]| piles.iter().rev().copied().collect::<Vec<_>>();
        // Piles that are spread downwards stand two abreast at the sides, or the ring would be too tall.
        let abreast = if fan == Fan::Squared { 1 } else { side };
        let middle = Arrangement::level(AISLE, [line(&back(left), abreast), centre, line(right, abreast)]);
        let ring =
            Arrangement::column(STEP_DOWN, [line(top, top.len()), middle, line(&back(bottom), bottom.len())]);
        let upright = (fan == Fan::Squared).then(|| self.above_the_rest(ring.clone()));
        [self.beside_the_rest(ring)].into_iter().chain(upright).collect()
    }

    fn beside_the_rest(&self, figure: Arrangement) -> Arrangement {
        let cells = Arrangement::stacks(self.cells(), SIDE_STACK);
        Arrangement::level(
            AISLE * 1.5,
            [Arrangement::row(0.0, [self.side_talon(), cells]), figure, self.side_groups()],
        )
    }

    fn above_the_rest(&self, figure: Arrangement) -> Arrangement {
        let others = self.other_groups(figure.width.max(SIDE_STACK as f32), READABLE_STEP);
        Arrangement::column(STEP_DOWN * 2.0, [figure, others, self.helpers()]).upright()
    }

    /// Each foundation stands at the hour of the card that completes it, where those differ.
    fn clock_faces(&self) -> Vec<Arrangement> {
        let count = self.model.foundations.len();
        let last_rank = |pile: &Foundation| match pile.start {
            Start::Rank(rank) => {
                pile.rank_at(&self.model.pack, rank, false, pile.capacity - 1).map(usize::from)
            }
            Start::Shared | Start::Own => None,
        };
        let mut hours: Vec<usize> = self.model.foundations.iter().filter_map(last_rank).collect();
        if !(1..=count).all(|hour| hours.contains(&hour)) {
            hours = (1..=count).collect();
        }
        let scale = (count as f32 / 12.0).max(0.65);
        let dial = self.foundations().zip(hours).fold(Arrangement::default(), |dial, (pile, hour)| {
            let (sin, cos) = (TAU * hour as f32 / count as f32).sin_cos();
            dial.with(Arrangement::squared(pile), (1.0 + sin) * 2.8 * scale, (1.0 - cos) * 2.05 * scale)
        });
        let columns = self.columns(WIDE_ROW);
        let rest =
            [self.helpers(), self.other_groups(columns.width.max(SIDE_STACK as f32), READABLE_STEP), columns];
        let rest = Arrangement::column(STEP_DOWN, rest);
        vec![
            Arrangement::row(AISLE, [rest.clone(), dial.clone()]),
            Arrangement::column(STEP_DOWN, [dial, rest]).upright(),
        ]
    }

    /// Foundations whose every card must be seen lie one under another, each beside a main pile.
    fn spread_foundations(&self) -> Vec<Arrangement> {
        let foundations = |reach| Arrangement::grid(self.foundations(), 1, self.foundation_fan(reach));
        let longest = (self.model.pack.ranks - 1) as f32 * READABLE_STEP;
        let wide = Arrangement::row(
            AISLE,
            [Arrangement::grid(self.main_piles(), 1, self.sideways()), foundations(longest)],
        );
        let upright = Arrangement::column(STEP_DOWN, [foundations(longest * 0.9), self.short_columns()]);
        vec![self.beside_the_rest(wide), self.above_the_rest(upright)]
    }

    fn short_columns(&self) -> Arrangement {
        let (piles, reach) = (self.main_piles(), (self.depth(0) - 1) as f32 * COLUMN_STEP);
        let per_row = even_rows(piles.len(), 7);
        Arrangement::grid(piles, per_row, Fan::down(reach.min(WRAPPED_REACH)))
    }

    /// The cross, with four foundations in its corners.
    pub(super) fn crosses(&self) -> Vec<Arrangement> {
        const ARM_REACH: f32 = 0.28;
        const ARMS: [(f32, f32); 5] = [(1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (2.0, 1.0), (1.0, 2.0)];
        const CORNERS: [(f32, f32); 4] = [(-0.3, 0.0), (2.3, 0.0), (-0.3, 2.0), (2.3, 2.0)];
        let piles = self.main_piles();
        let arms = piles.iter().map(|&arm| Arrangement::pile(arm, Fan::down(ARM_REACH)));
        let spots = arms.zip(ARMS).chain(self.foundations().map(Arrangement::squared).zip(CORNERS));
        let cross = spots.fold(Arrangement::default(), |cross, (pile, (x, y))| {
            cross.with(pile, x + 0.3, y * (1.0 + ARM_REACH))
        });
        let spare = piles.iter().copied().skip(ARMS.len()).chain(self.foundations().skip(CORNERS.len()));
        let cross = Arrangement::row(AISLE, [cross, Arrangement::stacks(spare, SIDE_STACK)]);
        let rest = Arrangement::column(0.0, [self.helpers(), self.other_groups(cross.width, READABLE_STEP)]);
        let level_with_centre = Arrangement::default().with(rest.clone(), 0.0, 1.0 + ARM_REACH);
        vec![
            Arrangement::row(2.0 * AISLE, [level_with_centre, cross.clone()]),
            Arrangement::column(STEP_DOWN, [cross, rest]).upright(),
        ]
    }
}
