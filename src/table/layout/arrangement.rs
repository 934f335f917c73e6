//! Blocks of piles, and ways to put blocks together.

use serde::Serialize;
use ts_rs::TS;

use crate::rules::Place;
use crate::table::view::Zone;

/// Between groups of piles that stand side by side.
pub(super) const AISLE: f32 = 0.4;
/// Between groups of piles that stand one above the other.
pub(super) const STEP_DOWN: f32 = 0.08;

/// Some piles within a box. The whole table is one too.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub(super) struct Arrangement {
    pub width: f32,
    pub height: f32,
    /// Meant for a screen that is taller than it is wide.
    pub upright: bool,
    /// Its cards make one shape, so they lie close however much room there is.
    pub snug: bool,
    /// The game is known by this shape, which is worth smaller cards.
    pub figure: bool,
    pub slots: Vec<Slot>,
}

/// Where a pile's bottom card lies.
#[derive(Clone, Debug, Serialize, TS)]
pub(super) struct Slot {
    #[ts(type = "string")]
    pub pile: Place,
    pub zone: Zone,
    pub x: f32,
    pub y: f32,
    pub fan: Fan,
    /// Whether the place shows when it is empty.
    pub outlined: bool,
}

/// How a pile's cards are spread. `reach` is how far the last may lie from the first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(super) enum Fan {
    Squared,
    Down {
        /// With none, the pile may run to the foot of the table.
        reach: Option<f32>,
    },
    Across {
        reach: f32,
        /// How many cards from the top are spread, if not all.
        shown: Option<usize>,
        /// How many cards lie squared at each step.
        bundle: usize,
        rows: usize,
    },
}

impl Fan {
    pub const fn down(reach: f32) -> Self {
        Self::Down { reach: Some(reach) }
    }

    pub const fn across(reach: f32, shown: Option<usize>) -> Self {
        Self::Across { reach, shown, bundle: 1, rows: 1 }
    }
}

impl Arrangement {
    pub fn pile(pile: Place, fan: Fan) -> Self {
        let (width, height) = match fan {
            Fan::Squared => (1.0, 1.0),
            Fan::Down { reach } => (1.0, 1.0 + reach.unwrap_or(0.0)),
            Fan::Across { reach, rows, .. } => (1.0 + reach, rows as f32),
        };
        let slot = Slot { pile, zone: Zone::of(pile), x: 0.0, y: 0.0, fan, outlined: true };
        Self { width, height, slots: vec![slot], ..Self::default() }
    }

    pub fn squared(pile: Place) -> Self {
        Self::pile(pile, Fan::Squared)
    }

    /// Piles in rows of `per_row`, read like a page.
    pub fn grid(piles: impl IntoIterator<Item = Place>, per_row: usize, fan: Fan) -> Self {
        piles.into_iter().enumerate().fold(Self::default(), |grid, (index, place)| {
            let pile = Self::pile(place, fan);
            let (x, y) = ((index % per_row) as f32 * pile.width, (index / per_row) as f32 * pile.height);
            grid.with(pile, x, y)
        })
    }

    /// Squared piles in stacks of `per_stack`, read downwards.
    pub fn stacks(piles: impl IntoIterator<Item = Place>, per_stack: usize) -> Self {
        piles.into_iter().enumerate().fold(Self::default(), |stacks, (index, place)| {
            stacks.with(Self::squared(place), (index / per_stack) as f32, (index % per_stack) as f32)
        })
    }

    /// Blocks side by side with their tops level. Empty ones take no room.
    pub fn row(gap: f32, blocks: impl IntoIterator<Item = Self>) -> Self {
        blocks.into_iter().filter(|block| !block.is_empty()).fold(Self::default(), |row, block| {
            let x = if row.is_empty() { 0.0 } else { row.width + gap };
            row.with(block, x, 0.0)
        })
    }

    /// Blocks side by side with their middles level. Empty ones take no room.
    pub fn level(gap: f32, blocks: impl IntoIterator<Item = Self>) -> Self {
        let blocks: Vec<Self> = blocks.into_iter().filter(|block| !block.is_empty()).collect();
        let height = blocks.iter().map(|block| block.height).fold(0.0, f32::max);
        let lowered = |block: Self| {
            let y = (height - block.height) / 2.0;
            Self::default().with(block, 0.0, y)
        };
        Self::row(gap, blocks.into_iter().map(lowered))
    }

    /// Blocks one under another with their middles in line. Empty ones take no room.
    pub fn column(gap: f32, blocks: impl IntoIterator<Item = Self>) -> Self {
        let blocks: Vec<Self> = blocks.into_iter().filter(|block| !block.is_empty()).collect();
        let width = blocks.iter().map(|block| block.width).fold(0.0, f32::max);
        blocks.into_iter().fold(Self::default(), |column, block| {
            let (x, y) =
                ((width - block.width) / 2.0, if column.is_empty() { 0.0 } else { column.height + gap });
            column.with(block, x, y)
        })
    }

    /// Two blocks at the ends of a row that is at least `width` wide.
    pub fn ends(left: Self, right: Self, width: f32) -> Self {
        let x = (width - right.width).max(left.width);
        left.with(right, x, 0.0)
    }

    /// Adds a block with its corner at this point.
    pub fn with(mut self, block: Self, x: f32, y: f32) -> Self {
        self.width = self.width.max(x + block.width);
        self.height = self.height.max(y + block.height);
        self.snug |= block.snug;
        self.slots.extend(block.slots.into_iter().map(|slot| Slot { x: slot.x + x, y: slot.y + y, ..slot }));
        self
    }

    /// Draws the rows together until each is `step` below the last, so that they overlap.
    pub fn shingled(mut self, step: f32) -> Self {
        self.slots.iter_mut().for_each(|slot| slot.y *= step);
        self.height = 1.0 + (self.height - 1.0) * step;
        self
    }

    /// Leaves nothing on the felt where a pile has gone.
    pub fn unmarked(mut self) -> Self {
        self.slots.iter_mut().for_each(|slot| slot.outlined = false);
        self
    }

    pub fn upright(self) -> Self {
        Self { upright: true, ..self }
    }

    pub fn snug(self) -> Self {
        Self { snug: true, ..self }
    }

    pub const fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }
}

/// The length of the evenest rows that hold `count` piles with at most `most` in each.
pub(super) fn even_rows(count: usize, most: usize) -> usize {
    count.div_ceil(count.div_ceil(most.max(1)).max(1)).max(1)
}
