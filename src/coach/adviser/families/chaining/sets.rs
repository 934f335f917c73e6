//! What the tables of heights share.

/// A win, as a table stores it.
pub(super) const WIN: i16 = 32_000;

/// A face-up column, as it was when a table was made.
pub(super) struct Stack {
    /// From the bottom up.
    pub ranks: Vec<u8>,
    /// How much a card of it adds to the number of a set of heights.
    pub stride: usize,
}
