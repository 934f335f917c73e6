//! A column in one word.
//!
//! The columns at the start are cut into layers, each a built run. Nothing is ever put on a column except
//! by building, so a column is always its top run, of which only the bottom card is fixed, and the
//! untouched layers under that.

use super::variant::Variant;
use crate::cards::sets::{Cards, PACK, highest, lowest, rank};

const LENGTH_SHIFT: u32 = 52;
const LAYER_SHIFT: u32 = 56;
const LAYERS: usize = 64;

/// The layers from this one on lie on the bare table, and are numbered by the rank of their bottom card.
const FIRST_GROUNDED: usize = LAYERS - 13;

/// The tallest pile that leaves numbers enough for its layers, layer 0 being a space.
pub(super) const TALLEST: usize = FIRST_GROUNDED;

/// The bits of [`Column::shape`].
pub(super) const SHAPE_BITS: u32 = 10;

/// The cards of the top run, then its length, then the number of its layer. A space is all zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Column(u64);

impl Column {
    fn new(layer: usize, run: Cards, length: u32) -> Self {
        Self(run | u64::from(length) << LENGTH_SHIFT | (layer as u64) << LAYER_SHIFT)
    }

    #[inline]
    pub(super) fn is_space(self) -> bool {
        self.0 == 0
    }

    /// Whether the top run lies on other cards.
    #[inline]
    pub(super) fn covers_cards(self) -> bool {
        !self.is_space() && self.layer() < FIRST_GROUNDED
    }

    #[inline]
    pub(super) fn run(self) -> Cards {
        self.0 & PACK
    }

    /// The top card, or no card.
    #[inline]
    pub(super) fn top(self) -> Cards {
        lowest(self.0)
    }

    /// The bottom card of the top run, or no card.
    #[inline]
    pub(super) fn foot(self) -> Cards {
        highest(self.run())
    }

    /// The column with nothing on that card.
    pub(super) fn foot_alone(self) -> Self {
        Self::new(self.layer(), self.foot(), 1)
    }

    /// The cards in the top run.
    #[inline]
    pub(super) fn length(self) -> u32 {
        (self.0 >> LENGTH_SHIFT) as u32 % 16
    }

    #[inline]
    fn layer(self) -> usize {
        (self.0 >> LAYER_SHIFT) as usize % LAYERS
    }

    /// All about the column but the suits in its top run.
    #[inline]
    pub(super) fn shape(self) -> usize {
        (self.0 >> LENGTH_SHIFT) as usize % (1 << SHAPE_BITS)
    }

    /// The same shape with other suits.
    #[inline]
    pub(super) fn with_run(self, run: Cards) -> Self {
        Self(self.0 & !PACK | run)
    }

    /// The cards that lie on `card`, which is in the top run, and their number.
    #[inline]
    pub(super) fn above(self, card: Cards) -> (Cards, u32) {
        (self.0 & (card - 1), rank(card) - rank(self.0))
    }

    /// The column once a run that fits has been put on it.
    #[inline]
    pub(super) fn plus(self, run: Cards, length: u32) -> Self {
        if self.is_space() {
            Self::new(FIRST_GROUNDED + (rank(run) + length - 1) as usize, run, length)
        } else {
            Self(self.0 + Self::new(0, run, length).0)
        }
    }
}

/// What lies under the top run of any column that can arise.
pub(super) struct Layers {
    beneath: [Column; LAYERS],
    buried: [Cards; LAYERS],
    feet: [Cards; LAYERS],
    count: usize,
}

impl Layers {
    pub(super) fn new() -> Self {
        Self { beneath: [Column::default(); LAYERS], buried: [0; LAYERS], feet: [0; LAYERS], count: 1 }
    }

    /// Adds a pile, given from the bottom up, and returns its column.
    pub(super) fn stack(&mut self, pile: impl Iterator<Item = Cards>, variant: &Variant) -> Column {
        pile.fold(Column::default(), |column, card| {
            if column.is_space() || variant.children(column.top()) & card != 0 {
                return column.plus(card, 1);
            }
            let layer = self.count;
            self.count += 1;
            self.beneath[layer] = column;
            self.buried[layer] = self.buried(column) | column.run();
            self.feet[layer] = card;
            Column::new(layer, card, 1)
        })
    }

    /// The column once its whole top run has gone.
    #[inline]
    pub(super) fn beneath(&self, column: Column) -> Column {
        self.beneath[column.layer()]
    }

    /// The cards under the top run.
    #[inline]
    pub(super) fn buried(&self, column: Column) -> Cards {
        self.buried[column.layer()]
    }

    /// The bottom card of the top run, if that covers cards.
    #[inline]
    pub(super) fn foot(&self, column: Column) -> Cards {
        self.feet[column.layer()]
    }

    /// The column once so many cards have left its top.
    #[inline]
    pub(super) fn minus(&self, column: Column, run: Cards, length: u32) -> Column {
        let shortened = Column(column.0 - Column::new(0, run, length).0);
        if length == column.length() { self.beneath(column) } else { shortened }
    }
}
