//! The weights of the score, as tuned by `benches/tune.py`.

use super::variant::{Build, Store, Variant};
use crate::solver::kernels::tuning::tuned;

/// What each trait of a board costs, unless it is said to be gained.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// A run that lies on a card that is not its parent.
    pub(super) layer: i32,
    /// The same, by the rank of its foot.
    pub(super) layer_rank: i32,
    /// The same, if a lower card is under it.
    pub(super) blocking_layer: i32,
    /// The same, if a lower card of its foot's suit is under it.
    pub(super) forerunner_buried: i32,
    /// The same, for each parent of its foot under it.
    pub(super) parent_buried: i32,
    /// The same, for each lower card under it.
    pub(super) lower_buried: i32,
    /// The same, by how low the lowest card under it is.
    pub(super) low_card_buried: i32,
    /// Each further card of such a run.
    pub(super) built_card: i32,
    /// The same, if a lower card is under the run.
    pub(super) blocking_card: i32,
    /// Any card over a lower one, by the ranks between them.
    pub(super) gap: i32,
    /// A column founded on a King.
    pub(super) king_column: i32,
    /// A column founded on another card.
    pub(super) column: i32,
    /// The same, by how far that is from a King.
    pub(super) column_rank: i32,
    /// The same, for each further card of its bottom run.
    pub(super) column_card: i32,
    /// Any card in a column, by its height.
    pub(super) height: i32,
    /// Each card of the shortest column.
    pub(super) shortest_column: i32,
    /// Each card over a buried one that a foundation wants.
    pub(super) over_wanted: i32,
    /// Each card in a cell or the reserve.
    pub(super) loose_card: i32,
    /// The square of the cells in use, or the kinds of card in the reserve.
    pub(super) crowded_store: i32,
    /// Having neither a free cell nor a space.
    pub(super) no_room: i32,
    /// Gained by a space.
    pub(super) first_space: i32,
    /// Gained by each further space.
    pub(super) further_space: i32,
    /// Gained by each card on a foundation.
    pub(super) card_home: i32,
    /// Gained by each run that covers cards and has a free parent.
    pub(super) movable_layer: i32,
    /// Having the same cards buried as an earlier board.
    pub(super) second_visit: i32,
    /// The same, by the logarithm of the number of such boards.
    pub(super) crowding: i32,
    /// Having only unlikely moves left to try.
    pub(super) unlikely: i32,
}

impl Weights {
    pub(super) fn of(variant: &Variant) -> Self {
        match variant.store {
            Store::Reserve => Self::reserve(),
            Store::Cells(_) if variant.build == Build::InSuit => Self::in_suit(),
            Store::Cells(cells) if cells as usize + variant.columns < 11 => Self::cramped(),
            Store::Cells(_) => Self::roomy(),
        }
    }

    /// Tuned on FreeCell.
    fn roomy() -> Self {
        tuned!(
            "roomy",
            Weights {
                layer: 14,
                layer_rank: -12,
                blocking_layer: 1,
                forerunner_buried: 2,
                parent_buried: 0,
                lower_buried: -6,
                low_card_buried: 10,
                built_card: 3,
                blocking_card: -4,
                gap: 10,
                king_column: -5,
                column: 11,
                column_rank: 18,
                column_card: 7,
                height: 1,
                shortest_column: 0,
                over_wanted: 14,
                loose_card: 38,
                crowded_store: 8,
                no_room: 14,
                first_space: 17,
                further_space: 0,
                card_home: 5,
                movable_layer: 8,
                second_visit: 3,
                crowding: 27,
                unlikely: 65,
            }
        )
    }

    /// Tuned on FreeCell with two cells.
    fn cramped() -> Self {
        tuned!(
            "cramped",
            Weights {
                layer: -2,
                layer_rank: 4,
                blocking_layer: 15,
                forerunner_buried: -3,
                parent_buried: 1,
                lower_buried: -4,
                low_card_buried: 2,
                built_card: 3,
                blocking_card: -1,
                gap: 0,
                king_column: 7,
                column: 39,
                column_rank: 11,
                column_card: -3,
                height: 7,
                shortest_column: 6,
                over_wanted: 10,
                loose_card: 39,
                crowded_store: 3,
                no_room: 5,
                first_space: 34,
                further_space: 17,
                card_home: 11,
                movable_layer: 13,
                second_visit: 6,
                crowding: 31,
                unlikely: 61,
            }
        )
    }

    /// Tuned on Penguin.
    fn in_suit() -> Self {
        tuned!(
            "in_suit",
            Weights {
                layer: 18,
                layer_rank: 1,
                blocking_layer: 6,
                forerunner_buried: 1,
                parent_buried: 7,
                lower_buried: -1,
                low_card_buried: 0,
                built_card: 0,
                blocking_card: 2,
                gap: -3,
                king_column: 0,
                column: 9,
                column_rank: 6,
                column_card: 5,
                height: 1,
                shortest_column: -1,
                over_wanted: 19,
                loose_card: 18,
                crowded_store: 3,
                no_room: 16,
                first_space: 7,
                further_space: 4,
                card_home: 8,
                movable_layer: 4,
                second_visit: 6,
                crowding: 22,
                unlikely: 45,
            }
        )
    }

    /// Tuned on Flower Garden.
    fn reserve() -> Self {
        tuned!(
            "reserve",
            Weights {
                layer: 1,
                layer_rank: 3,
                blocking_layer: -2,
                forerunner_buried: 1,
                parent_buried: -2,
                lower_buried: -1,
                low_card_buried: 0,
                built_card: 4,
                blocking_card: 4,
                gap: 5,
                king_column: 13,
                column: 8,
                column_rank: 0,
                column_card: 17,
                height: -7,
                shortest_column: 6,
                over_wanted: 12,
                loose_card: -17,
                crowded_store: -6,
                no_room: 2,
                first_space: 14,
                further_space: 16,
                card_home: 28,
                movable_layer: 0,
                second_visit: 2,
                crowding: 8,
                unlikely: 48,
            }
        )
    }
}
