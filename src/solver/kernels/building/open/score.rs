//! How far a board looks from a win. It only orders the search.

use super::board::{Board, Field};
use super::column::{Column, SHAPE_BITS};
use super::variant::Store;
use super::weights::Weights;
use crate::cards::sets::{Cards, card, each, forerunners, rank, ranks_below};
use crate::solver::search::mix;

const REGION_BITS: u32 = 12;

/// All that depends on a column's shape alone.
#[derive(Clone, Copy, Default)]
struct Rating {
    cost: i16,
    height: u8,
}

pub(super) struct Scorer {
    weights: Weights,
    ratings: [Rating; 1 << SHAPE_BITS],
    /// For each card, its column and its height in that at the start.
    dealt: [(u8, u8); 64],
    /// How many boards have been seen with the same cards buried, by a hash of those.
    crowds: [u16; 1 << REGION_BITS],
    start: i32,
}

impl Scorer {
    pub(super) fn new(field: &Field, board: &Board, weights: Weights) -> Self {
        let (ratings, dealt, crowds) = ([Rating::default(); _], [(0, 0); _], [0; _]);
        let mut scorer = Self { weights, ratings, dealt, crowds, start: 0 };
        for rank in 0..13 {
            scorer.rate_grounded(rank);
        }
        for (index, &column) in field.columns(board).iter().enumerate() {
            scorer.rate_layers(field, index, column);
        }
        scorer.start = scorer.cost(field, board);
        scorer
    }

    fn rate_grounded(&mut self, rank: u32) {
        let weights = self.weights;
        let foot = Column::default().plus(card(rank, 0), 1);
        let ranks_short = 12 - rank as i32;
        let (first, further) = match ranks_short {
            0 => (weights.king_column, 0),
            _ => (weights.column + weights.column_rank * ranks_short / 4, weights.column_card),
        };
        self.rate_runs(foot, Rating::default(), first, |_| further);
    }

    /// Rates every run that can stand on each layer of a column.
    fn rate_layers(&mut self, field: &Field, index: usize, column: Column) {
        if !column.covers_cards() {
            return;
        }
        let weights = self.weights;
        let beneath = field.layers.beneath(column);
        self.rate_layers(field, index, beneath);
        let under = self.ratings[beneath.shape()];
        for (card, depth) in each(beneath.run()).zip(0..) {
            self.dealt[card.trailing_zeros() as usize] = (index as u8, under.height - depth);
        }

        let (foot, buried) = (column.foot(), field.layers.buried(column));
        let lowest = rank(buried) as i32;
        let blocking = |rank: i32, weight: i32| {
            if rank > lowest { weight + weights.gap * (rank - lowest) / 4 } else { 0 }
        };
        let first = weights.layer
            + blocking(rank(foot) as i32, weights.blocking_layer)
            + weights.low_card_buried * (12 - lowest) / 8
            + weights.layer_rank * rank(foot) as i32 / 8
            + weights.lower_buried * (buried & ranks_below(rank(foot))).count_ones() as i32 / 2
            + weights.forerunner_buried * i32::from(buried & forerunners(foot) != 0)
            + weights.parent_buried * (buried & field.variant.parents(foot)).count_ones() as i32;
        let further = |rank| weights.built_card + blocking(rank, weights.blocking_card);
        self.rate_runs(column.foot_alone(), under, first, further);
    }

    /// Rates a foot that costs `first`, and each run on it, given the cost of a further card by its rank.
    fn rate_runs(&mut self, foot: Column, under: Rating, first: i32, further: impl Fn(i32) -> i32) {
        let (mut cost, mut height) = (i32::from(under.cost) + first, under.height);
        for (shape, rank) in (foot.shape()..).zip((0..=rank(foot.run()) as i32).rev()) {
            height += 1;
            cost += self.weights.height * i32::from(height) / 8;
            self.ratings[shape] = Rating { cost: cost as i16, height };
            cost += further(rank - 1);
        }
    }

    /// The cost of a newly found board, against the start's. It rises with each board that has the same cards
    /// buried, which keeps the search from trying every way to shuffle the runs of one hopeless position.
    #[inline]
    pub(super) fn cost(&mut self, field: &Field, board: &Board) -> i32 {
        let weights = &self.weights;
        let (mut cost, mut spaces, mut buried, mut feet, mut shortest) = (0, 0, 0, 0, u8::MAX);
        for &column in field.columns(board) {
            let rating = self.ratings[column.shape()];
            cost += i32::from(rating.cost);
            spaces += i32::from(column.is_space());
            buried |= field.layers.buried(column);
            feet |= field.layers.foot(column);
            shortest = shortest.min(rating.height);
        }
        cost += weights.shortest_column * i32::from(shortest) / 2;
        cost -= if spaces > 0 { weights.first_space + weights.further_space * (spaces - 1) } else { 0 };
        cost -= weights.card_home * board.cards_home as i32;
        cost -= weights.movable_layer * (feet & field.variant.children(board.tops)).count_ones() as i32;
        cost += self.store_cost(field, board, spaces);
        cost += weights.over_wanted * self.cards_over(field.variant.wanted(board.home) & buried, board) / 2;
        cost + self.crowding(buried) - self.start
    }

    #[inline]
    fn store_cost(&self, field: &Field, board: &Board, spaces: i32) -> i32 {
        let weights = &self.weights;
        match field.variant.store {
            Store::Cells(cells) => {
                let used = (cells - board.free_cells) as i32;
                let no_room = i32::from(board.free_cells == 0 && spaces == 0);
                weights.loose_card * used
                    + weights.crowded_store * used * used / 4
                    + weights.no_room * no_room
            }
            Store::Reserve => {
                let kinds = field.variant.kinds(board.loose).count_ones() as i32;
                weights.loose_card * board.loose.count_ones() as i32 + weights.crowded_store * kinds
            }
        }
    }

    /// How many cards lie over some buried ones, in all.
    #[inline]
    fn cards_over(&self, buried: Cards, board: &Board) -> i32 {
        let over = |card: Cards| {
            let (index, height) = self.dealt[card.trailing_zeros() as usize % 64];
            i32::from(self.ratings[board.columns[usize::from(index)].shape()].height - height)
        };
        each(buried).map(over).sum()
    }

    #[inline]
    fn crowding(&mut self, buried: Cards) -> i32 {
        let crowd = &mut self.crowds[(mix(buried) >> (64 - REGION_BITS)) as usize];
        *crowd = crowd.saturating_add(1);
        // The binary logarithm, in quarters.
        let whole = crowd.ilog2();
        let quarters = 4 * whole + ((4 * u32::from(*crowd)) >> whole) % 4;
        self.weights.crowding * quarters as i32 / 4 + self.weights.second_visit * i32::from(*crowd > 1)
    }
}
