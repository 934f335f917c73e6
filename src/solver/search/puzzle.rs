//! The one description of a game that every search works from.

/// Which of a position's moves to list. Most searches for a win end before they come to the unlikely ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    Likely,
    Unlikely,
}

/// A game whose positions are small enough to copy.
pub(crate) trait Puzzle {
    type State: Clone;
    type Move: Copy;

    fn is_won(&self, state: &Self::State) -> bool;

    /// Lists the moves to try, best first: always the same for the same position, and fewer than 65,536.
    fn moves(&self, state: &Self::State, moves: &mut Moves<Self::Move>);

    /// Lists the rest. Depth-first search tries them last, best-first search and a sweep later, and a beam never.
    fn unlikely_moves(&self, _state: &Self::State, _moves: &mut Moves<Self::Move>) {}

    fn play(&self, state: &mut Self::State, step: Self::Move);
}

/// Where a kernel lists the moves of one position. As a slice it shows those listed so far.
pub(crate) struct Moves<M> {
    /// The moves of every position on the path, end to end.
    pub(super) all: Vec<M>,
    pub(super) start: usize,
}

impl<M> Moves<M> {
    pub(super) fn with_room_for(moves: usize) -> Self {
        Self { all: Vec::with_capacity(moves), start: 0 }
    }

    /// Lists one tier of a position's moves, in place of those listed.
    #[inline]
    pub(crate) fn list<P: Puzzle<Move = M>>(&mut self, puzzle: &P, state: &P::State, tier: Tier) {
        self.clear();
        match tier {
            Tier::Likely => puzzle.moves(state, self),
            Tier::Unlikely => puzzle.unlikely_moves(state, self),
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, step: M) {
        self.all.push(step);
    }

    /// Withdraws this position's moves.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.all.truncate(self.start);
    }
}

impl<M> Default for Moves<M> {
    fn default() -> Self {
        Self { all: Vec::new(), start: 0 }
    }
}

impl<M> Extend<M> for Moves<M> {
    #[inline]
    fn extend<I: IntoIterator<Item = M>>(&mut self, steps: I) {
        self.all.extend(steps);
    }
}

impl<M> std::ops::Deref for Moves<M> {
    type Target = [M];

    #[inline]
    fn deref(&self) -> &[M] {
        &self.all[self.start..]
    }
}

impl<M> std::ops::DerefMut for Moves<M> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [M] {
        &mut self.all[self.start..]
    }
}
