//! Depth-first search that can be paused and resumed.

use super::{Answer, Budget, Fidelity, Halt, Lease, Moves, Puzzle};

/// A position that is changed in place, which is quicker than copying a [`Puzzle`]'s.
///
/// State that depends on the path (the last move, say) lives in the kernel and is restored from `Undo`.
/// If it prunes moves, either it is part of the key or the pruning needs a proof that holds when paths merge.
pub(crate) trait Kernel {
    type Move: Copy;
    /// What `unplay` needs: for a small kernel, simply its former state.
    type Undo;
    /// The table of positions visited.
    type Visited;

    const FIDELITY: Fidelity;

    fn is_won(&self) -> bool;

    /// Records this position under an exact key, and tells whether it has yet to be searched.
    fn first_visit(&mut self, visited: &mut Self::Visited, budget: &mut Budget) -> Result<bool, Halt>;

    /// Lists the moves to try, best first.
    fn moves(&mut self, moves: &mut Moves<Self::Move>);

    fn play(&mut self, step: Self::Move) -> Self::Undo;

    fn unplay(&mut self, step: Self::Move, undo: Self::Undo);
}

/// Walks a [`Puzzle`] by copying its positions. All its pruning must be sound, and `is_new` must be exact.
pub(crate) struct Copying<P: Puzzle, IsNew> {
    puzzle: P,
    state: P::State,
    is_new: IsNew,
}

impl<P: Puzzle, IsNew: FnMut(&P::State, &mut Budget) -> Result<bool, Halt>> Kernel for Copying<P, IsNew> {
    type Move = P::Move;
    type Undo = P::State;
    type Visited = ();

    const FIDELITY: Fidelity = Fidelity::Exact;

    fn is_won(&self) -> bool {
        self.puzzle.is_won(&self.state)
    }

    fn first_visit(&mut self, (): &mut (), budget: &mut Budget) -> Result<bool, Halt> {
        (self.is_new)(&self.state, budget)
    }

    fn moves(&mut self, moves: &mut Moves<P::Move>) {
        self.puzzle.moves(&self.state, moves);
        self.puzzle.unlikely_moves(&self.state, moves);
    }

    fn play(&mut self, step: P::Move) -> P::State {
        let before = self.state.clone();
        self.puzzle.play(&mut self.state, step);
        before
    }

    fn unplay(&mut self, _: P::Move, before: P::State) {
        self.state = before;
    }
}

impl<P: Puzzle, IsNew: FnMut(&P::State, &mut Budget) -> Result<bool, Halt>> DepthFirst<Copying<P, IsNew>> {
    pub(crate) fn of(puzzle: P, start: P::State, is_new: IsNew, budget: &Budget) -> Self {
        Self::new(Copying { puzzle, state: start, is_new }, (), budget)
    }
}

/// Room kept for one position's moves, so that the list grows under the memory limit.
const MOVES_HEADROOM: usize = 128;

/// One move of the current path.
struct Frame<Undo> {
    /// The move's index in the list of all moves.
    played: u32,
    /// Where the moves of the position before it start in that list.
    start: u32,
    undo: Undo,
}

/// A search of one kernel. Each move played is a node.
pub(crate) struct DepthFirst<K: Kernel> {
    kernel: K,
    visited: K::Visited,
    moves: Moves<K::Move>,
    path: Vec<Frame<K::Undo>>,
    /// The index of the move to try next; `None` before the search has begun.
    next: Option<usize>,
    lease: Lease,
}

impl<K: Kernel> DepthFirst<K> {
    pub(crate) fn new(kernel: K, visited: K::Visited, budget: &Budget) -> Self {
        let lease = budget.memory().lease();
        Self { kernel, visited, moves: Moves::default(), path: Vec::new(), next: None, lease }
    }

    /// The kernel, at the end of the current path.
    pub(crate) fn kernel(&self) -> &K {
        &self.kernel
    }

    /// Searches until an answer or a halt. After [`Halt::Slice`] it goes on where it left off.
    pub(crate) fn run(&mut self, budget: &mut Budget) -> Answer<Vec<K::Move>> {
        let mut next = match self.next {
            Some(next) => next,
            None if self.kernel.is_won() => return Ok(K::FIDELITY.won(Vec::new())),
            None => self.begin(budget)?,
        };
        let answer = self.search(&mut next, budget);
        self.next = Some(next);
        answer
    }

    fn begin(&mut self, budget: &mut Budget) -> Result<usize, Halt> {
        self.make_room()?;
        if self.kernel.first_visit(&mut self.visited, budget)? {
            self.kernel.moves(&mut self.moves);
        }
        Ok(0)
    }

    #[inline]
    fn search(&mut self, next: &mut usize, budget: &mut Budget) -> Answer<Vec<K::Move>> {
        loop {
            let Some(&step) = self.moves.all.get(*next) else {
                let Some(frame) = self.path.pop() else { return Ok(K::FIDELITY.exhausted()) };
                self.moves.clear();
                self.moves.start = frame.start as usize;
                self.kernel.unplay(self.moves.all[frame.played as usize], frame.undo);
                *next = frame.played as usize + 1;
                continue;
            };
            self.make_room()?;
            budget.tick()?;
            let undo = self.kernel.play(step);
            if self.kernel.is_won() {
                let path = self.path.iter().map(|frame| self.moves.all[frame.played as usize]);
                return Ok(K::FIDELITY.won(path.chain([step]).collect()));
            }
            let first_visit = self.kernel.first_visit(&mut self.visited, budget);
            if first_visit == Ok(true) {
                self.path.push(Frame { played: *next as u32, start: self.moves.start as u32, undo });
                *next = self.moves.all.len();
                self.moves.start = *next;
                self.kernel.moves(&mut self.moves);
            } else {
                self.kernel.unplay(step, undo);
                first_visit?;
                *next += 1;
            }
        }
    }

    #[inline]
    fn make_room(&mut self) -> Result<(), Halt> {
        if u32::try_from(self.moves.all.len()).is_err() {
            return Err(Halt::Memory);
        }
        self.lease.reserve(&mut self.path, 1)?;
        self.lease.reserve(&mut self.moves.all, MOVES_HEADROOM)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Finding, KeyTable, Race};
    use super::*;

    /// Reach `goal` from 0 in steps of 6 and 10, modulo 1,000. The lossy form steps only by 10.
    struct Steps<const LOSSY: bool> {
        at: u64,
        goal: u64,
    }

    impl<const LOSSY: bool> Kernel for Steps<LOSSY> {
        type Move = u64;
        type Undo = u64;
        type Visited = KeyTable<1>;
        const FIDELITY: Fidelity = if LOSSY { Fidelity::Stricter } else { Fidelity::Exact };

        fn is_won(&self) -> bool {
            self.at == self.goal
        }

        fn first_visit(&mut self, visited: &mut KeyTable<1>, budget: &mut Budget) -> Result<bool, Halt> {
            visited.insert([self.at], budget)
        }

        fn moves(&mut self, moves: &mut Moves<u64>) {
            moves.push(10);
            moves.extend((!LOSSY).then_some(6));
        }

        fn play(&mut self, step: u64) -> u64 {
            let reached = (self.at + step) % 1000;
            std::mem::replace(&mut self.at, reached)
        }

        fn unplay(&mut self, _: u64, before: u64) {
            self.at = before;
        }
    }

    fn search<const LOSSY: bool>(goal: u64, budget: &Budget) -> DepthFirst<Steps<LOSSY>> {
        DepthFirst::new(Steps { at: 0, goal }, KeyTable::new(budget), budget)
    }

    #[test]
    fn only_an_exact_kernel_proves_a_loss() {
        let budget = &mut Budget::of_nodes(10_000);
        assert_eq!(search::<false>(7, budget).run(budget), Ok(Finding::Loss));
        assert_eq!(budget.nodes(), 1000);
        assert_eq!(search::<true>(6, budget).run(budget), Ok(Finding::Nothing));
    }

    #[test]
    fn a_search_in_slices_finds_the_same_line() {
        let budget = &mut Budget::of_nodes(10_000);
        let whole = search::<false>(994, budget).run(budget);
        assert!(matches!(&whole, Ok(Finding::Win(line)) if line.iter().sum::<u64>() % 1000 == 994));
        let (mut lossy, mut exact) = (search::<true>(994, budget), search::<false>(994, budget));
        let race = Race::new().with(3, |budget| lossy.run(budget)).with(1, |budget| exact.run(budget));
        assert_eq!(race.run(budget), whole);
    }
}
