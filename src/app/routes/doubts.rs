//! The choice that the page offers when a board can be read in more ways than one.

use serde::Serialize;
use ts_rs::TS;

use crate::formats::{ReadAs, Record};
use crate::table::layout::Layout;
use crate::table::view::Board;

#[derive(Serialize, TS)]
pub(crate) struct WayToRead {
    /// What to add to `read_as` to choose it.
    read_as: String,
    /// "in rows, as on the screen".
    words: String,
    /// Null if it leaves a further choice.
    table: Option<TableAsRead>,
}

#[derive(Serialize, TS)]
struct TableAsRead {
    layout: Layout,
    board: Board,
}

impl WayToRead {
    pub(super) fn new(way: ReadAs, record: Option<Record>) -> Self {
        let table = record.and_then(|record| record.partly_known().ok());
        let table = table.map(|table| TableAsRead {
            layout: Layout::of(table.position()),
            board: Board::of(table.position()),
        });
        Self { read_as: way.to_string(), words: way.in_words().into(), table }
    }
}
