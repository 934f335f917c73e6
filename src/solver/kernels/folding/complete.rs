//! The complete search of a folding game.

use super::row::PLANES;
use super::state::{Course, State, Step};
use crate::solver::search::{
    Bits, Budget, ByteTable, DepthFirst, Fidelity, Halt, KeyTable, Keyed, Moves, Puzzle,
};

/// The longest row whose planes fit two words, with a byte to spare for the stock.
const SHORT_ROW: usize = 20;

/// A search for a line that leaves `goal` piles or fewer.
pub(super) fn search<'a, const N: usize>(
    course: &'a Course<N>,
    goal: usize,
    budget: &Budget,
) -> DepthFirst<Folder<'a, N>> {
    let visited = Visited { short: KeyTable::new(budget), long: ByteTable::new(budget), key: Vec::new() };
    DepthFirst::new(Folder { course, goal }, Reached { state: course.start, leftmost: 0 }, visited, budget)
}

pub(super) struct Folder<'a, const N: usize> {
    course: &'a Course<N>,
    goal: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Reached<const N: usize> {
    state: State<N>,
    /// The first pile that may move next.
    leftmost: u8,
}

/// Sound when piles go only left: a fold wholly to the left of the last one could have come before it, with the
/// same result. Folds are tried from the left and no position recurs, so that order has already been found lost.
const fn first_untried_after(step: Step, only_left: bool) -> u8 {
    match step {
        Step::Fold { to, .. } if only_left => to,
        Step::Fold { .. } | Step::Deal => 0,
    }
}

/// A key is the row of tops and the size of the stock. A last card has no twin, so the row shows where it is.
pub(super) struct Visited {
    short: KeyTable<2>,
    long: ByteTable,
    key: Vec<u8>,
}

impl<const N: usize> Puzzle for Folder<'_, N> {
    type State = Reached<N>;
    type Move = Step;

    fn is_won(&self, reached: &Self::State) -> bool {
        reached.state.reaches(self.goal)
    }

    #[inline]
    fn moves(&self, reached: &Self::State, moves: &mut Moves<Step>) {
        self.course.steps(&reached.state, reached.leftmost, |step| moves.push(step));
    }

    #[inline]
    fn play(&self, reached: &mut Self::State, step: Step) {
        let leftmost = first_untried_after(step, self.course.only_left);
        *reached = Reached { state: self.course.after(&reached.state, step), leftmost };
    }
}

impl<const N: usize> Keyed for Folder<'_, N> {
    type Visited = Visited;
    const FIDELITY: Fidelity = Fidelity::Exact;

    #[inline]
    fn first_visit(
        &self,
        reached: &mut Self::State,
        visited: &mut Visited,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        if reached.state.cards.unlinked_groups() > self.goal {
            return Ok(false);
        }
        let (piles, undealt) = (usize::from(reached.state.piles), reached.state.undealt);
        let planes = reached.state.row.0.map(|plane| plane & Bits::below(piles));
        if piles <= SHORT_ROW {
            let (low, high) = planes.split_at(PLANES / 2);
            let word = |planes: &[Bits<N>], rest: u8| {
                planes.iter().fold(u64::from(rest), |word, plane| word << SHORT_ROW | plane.0[0])
            };
            return visited.short.insert([word(low, undealt & 0xf), word(high, undealt >> 4)], budget);
        }
        visited.key.clear();
        for plane in planes {
            visited.key.extend(plane.0.iter().flat_map(|word| word.to_le_bytes()).take(piles.div_ceil(8)));
        }
        visited.key.push(undealt);
        visited.long.insert(&visited.key, budget)
    }
}
