//! How much a file may hold.

/// The most bytes in one record, board or rule file: 1 MiB. Later releases may allow more.
pub const MAX_BYTES: usize = crate::rules::MOST_BYTES;
/// The most moves in a record's `moves`, and in its `solution`. Later releases may allow more.
pub const MAX_MOVES: usize = 20_000;
