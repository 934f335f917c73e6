//! Every line of play, pruned only by safe cards, deadlocks and the order of the columns.

use super::board::{Board, Layout, MOST_COLUMNS, Step};
use super::deadlock::is_deadlocked;
use super::steps::{Choice, Targets};
use crate::solver::search::{Budget, DepthFirst, Fidelity, Halt, KeyTable, Keyed, Moves, Puzzle};

pub(super) struct Complete<'a> {
    layout: &'a Layout,
}

impl<'a> Complete<'a> {
    pub(super) fn search(layout: &'a Layout, board: Board, budget: &Budget) -> DepthFirst<Self> {
        DepthFirst::new(Self { layout }, board, KeyTable::new(budget), budget)
    }

    /// A column that buries cards is told by its place, and the others are sorted. What is nowhere else is home.
    fn key(&self, board: &Board) -> [u64; 6] {
        let (mut fields, mut loose, mut count) = ([0; 16], [0; MOST_COLUMNS], 0);
        for (field, column) in fields.iter_mut().zip(self.layout.columns(board)) {
            if column.buried > 0 {
                *field = column.key();
            } else {
                (loose[count], count) = (column.key(), count + 1);
            }
        }
        loose[..count].sort_unstable();
        fields
            .iter_mut()
            .filter(|field| **field == 0)
            .zip(&loose[..count])
            .for_each(|(field, &key)| *field = key);
        fields[MOST_COLUMNS] = board.drawn.into();
        let word = |index: usize| {
            fields[4 * index..][..4].iter().fold(0, |word, &field| word << 16 | u64::from(field))
        };
        [word(0), word(1), word(2), word(3), board.waste as u64, (board.waste >> 64) as u64]
    }
}

impl Puzzle for Complete<'_> {
    type State = Board;
    type Move = Step;

    fn is_won(&self, board: &Self::State) -> bool {
        self.layout.is_won(board)
    }

    fn moves(&self, board: &Self::State, steps: &mut Moves<Step>) {
        let targets = Targets::new(self.layout, board, Choice::Every);
        self.layout.sources().for_each(|from| targets.list_from(from, steps));
        steps.extend(self.layout.may_draw(board).then_some(Step::Draw));
        targets.list_worry_backs(steps);
    }

    #[inline]
    fn play(&self, board: &mut Self::State, step: Step) {
        *board = self.layout.after(*board, step);
    }
}

impl Keyed for Complete<'_> {
    type Visited = KeyTable<6>;
    const FIDELITY: Fidelity = Fidelity::Exact;

    fn first_visit(
        &self,
        board: &mut Self::State,
        visited: &mut Self::Visited,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        Ok(visited.insert(self.key(board), budget)? && !is_deadlocked(self.layout, board))
    }
}
