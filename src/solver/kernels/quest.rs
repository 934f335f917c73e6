//! What a trawl for the best line is asked to do.

/// Which lines count, and what their results are. A score's sign is turned, if need be, so that lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quest {
    /// Wins, by their number of moves.
    FewestMoves,
    /// Wins, by their score.
    BestWin,
    /// Any line, by its score.
    BestEnd,
}

#[derive(Clone, Copy)]
pub(crate) struct Attempt {
    pub quest: Quest,
    /// The result to beat.
    pub bound: i32,
    /// How many positions of a layer are kept.
    pub width: usize,
    /// Whether getting to a win at all counts for more than usual.
    pub is_hasty: bool,
}
