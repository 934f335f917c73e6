//! Depth-first search that can be paused and resumed.

use super::{Answer, Budget, Fidelity, Halt, Lease, Moves, Puzzle};

/// What depth-first search needs to know of a game beyond its moves: which positions it has been through.
///
/// If a position holds something of its path (the last move, say) that prunes moves, either that is part of the key or
/// the pruning needs a proof that holds when paths merge.
pub(crate) trait Keyed: Puzzle {
    /// The table of positions visited.
    type Visited;

    const FIDELITY: Fidelity;

    /// Records a position under an exact key, and tells whether it has yet to be searched. It may note in the position
    /// which of its moves are left to try.
    fn first_visit(
        &self,
        state: &mut Self::State,
        visited: &mut Self::Visited,
        budget: &mut Budget,
    ) -> Result<bool, Halt>;
}

/// Room kept for one position's moves, so that the list grows under the memory limit.
const MOVES_HEADROOM: usize = 128;

/// One move of the current path.
struct Frame<State> {
    /// The move's index in the list of all moves.
    played: u32,
    /// Where the moves of the position before it start in that list.
    start: u32,
    before: State,
}

/// A search of one position. Each move played is a node.
pub(crate) struct DepthFirst<K: Keyed> {
    puzzle: K,
    /// The end of the current path.
    state: K::State,
    visited: K::Visited,
    moves: Moves<K::Move>,
    path: Vec<Frame<K::State>>,
    /// The index of the move to try next; `None` before the search has begun.
    next: Option<usize>,
    lease: Lease,
}

impl<K: Keyed> DepthFirst<K> {
    pub(crate) fn new(puzzle: K, start: K::State, visited: K::Visited, budget: &Budget) -> Self {
        let lease = budget.memory().lease();
        Self { puzzle, state: start, visited, moves: Moves::default(), path: Vec::new(), next: None, lease }
    }

    pub(crate) fn puzzle(&self) -> &K {
        &self.puzzle
    }

    /// Searches until an answer or a halt. After [`Halt::Slice`] it goes on where it left off.
    pub(crate) fn run(&mut self, budget: &mut Budget) -> Answer<Vec<K::Move>> {
        let mut next = match self.next {
            Some(next) => next,
            None if self.puzzle.is_won(&self.state) => return Ok(K::FIDELITY.won(Vec::new())),
            None => self.begin(budget)?,
        };
        let answer = self.search(&mut next, budget);
        self.next = Some(next);
        answer
    }

    fn begin(&mut self, budget: &mut Budget) -> Result<usize, Halt> {
        self.make_room()?;
        if self.puzzle.first_visit(&mut self.state, &mut self.visited, budget)? {
            self.list_moves();
        }
        Ok(0)
    }

    #[inline]
    fn search(&mut self, next: &mut usize, budget: &mut Budget) -> Answer<Vec<K::Move>> {
        loop {
            let Some(&step) = self.moves.all.get(*next) else {
                let Some(frame) = self.path.pop() else { return Ok(K::FIDELITY.exhausted()) };
                self.moves.clear();
                (self.moves.start, *next) = (frame.start as usize, frame.played as usize + 1);
                self.state = frame.before;
                continue;
            };
            self.make_room()?;
            budget.tick()?;
            let mut after = self.state.clone();
            self.puzzle.play(&mut after, step);
            if self.puzzle.is_won(&after) {
                let path = self.path.iter().map(|frame| self.moves.all[frame.played as usize]);
                return Ok(K::FIDELITY.won(path.chain([step]).collect()));
            }
            if self.puzzle.first_visit(&mut after, &mut self.visited, budget)? {
                let before = std::mem::replace(&mut self.state, after);
                self.path.push(Frame { played: *next as u32, start: self.moves.start as u32, before });
                *next = self.moves.all.len();
                self.moves.start = *next;
                self.list_moves();
            } else {
                *next += 1;
            }
        }
    }

    #[inline]
    fn list_moves(&mut self) {
        self.puzzle.moves(&self.state, &mut self.moves);
        self.puzzle.unlikely_moves(&self.state, &mut self.moves);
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
        goal: u64,
    }

    impl<const LOSSY: bool> Puzzle for Steps<LOSSY> {
        type State = u64;
        type Move = u64;

        fn is_won(&self, at: &u64) -> bool {
            *at == self.goal
        }

        fn moves(&self, _: &u64, moves: &mut Moves<u64>) {
            moves.push(10);
        }

        fn unlikely_moves(&self, _: &u64, moves: &mut Moves<u64>) {
            moves.extend((!LOSSY).then_some(6));
        }

        fn play(&self, at: &mut u64, step: u64) {
            *at = (*at + step) % 1000;
        }
    }

    impl<const LOSSY: bool> Keyed for Steps<LOSSY> {
        type Visited = KeyTable<1>;
        const FIDELITY: Fidelity = if LOSSY { Fidelity::Stricter } else { Fidelity::Exact };

        fn first_visit(
            &self,
            at: &mut u64,
            visited: &mut KeyTable<1>,
            budget: &mut Budget,
        ) -> Result<bool, Halt> {
            visited.insert([*at], budget)
        }
    }

    fn search<const LOSSY: bool>(goal: u64, budget: &Budget) -> DepthFirst<Steps<LOSSY>> {
        DepthFirst::new(Steps { goal }, 0, KeyTable::new(budget), budget)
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
