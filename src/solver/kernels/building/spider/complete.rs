//! The complete search, which can prove a loss. It tries every split of every run.

use super::board::{Board, Layout, Link, MOST_CARDS, MOST_COLUMNS, Stack, Step, members};
use super::outline::is_lost_in_outline;
use crate::solver::search::{Budget, ByteTable, DepthFirst, Fidelity, Halt, Keyed, Moves, Puzzle};

const KEY_BYTES: usize = 1 + MOST_COLUMNS + MOST_CARDS;
/// Marks, in a key, the card that lies on the face-down ones.
const HIDING: u8 = 1 << 6;
const END_OF_COLUMN: u8 = 0;

pub(super) struct Complete<'a> {
    layout: &'a Layout,
}

#[derive(Clone)]
pub(super) struct Reached {
    board: Board,
    /// Whether the last move was one that cannot be undone. Only then is the outline worth a new look.
    has_changed_for_good: bool,
}

pub(super) struct Visited {
    table: ByteTable,
    /// Whether a halt came while the outline was searched, so that the position is in the table too soon.
    was_interrupted: bool,
}

impl<'a> Complete<'a> {
    pub(super) fn search(layout: &'a Layout, start: &Board, budget: &Budget) -> DepthFirst<Self> {
        DepthFirst::new(
            Self { layout },
            Reached { board: start.clone(), has_changed_for_good: true },
            Visited { table: ByteTable::new(budget), was_interrupted: false },
            budget,
        )
    }

    /// Whether the order of the columns makes no difference. Then they are sorted in the key, one space
    /// stands for all, and no whole column moves into one. Only a deal tells columns apart, so this holds
    /// once the stock is out.
    const fn columns_are_alike(&self, board: &Board) -> bool {
        !board.has_stock(self.layout)
    }

    /// Adds the position to the table, card for card, and tells whether it is new.
    fn record(&self, board: &Board, visited: &mut ByteTable, budget: &mut Budget) -> Result<bool, Halt> {
        let layout = self.layout;
        let (mut bytes, mut length) = ([END_OF_COLUMN; KEY_BYTES], 0);
        let mut spans = [(0, 0); MOST_COLUMNS];
        let spans = &mut spans[..layout.columns];
        for (column, span) in (0..).zip(spans.iter_mut()) {
            let start = length;
            for stack in board.column(column) {
                bytes[length] = layout.face(stack.card)
                    | if board.link(layout, stack) == Link::Hiding { HIDING } else { 0 };
                length += 1;
            }
            length += 1;
            *span = (start, length);
        }
        if self.columns_are_alike(board) {
            spans.sort_unstable_by_key(|&(start, end)| (bytes[start], &bytes[start..end]));
        }
        let (mut key, mut filled) = ([board.next; KEY_BYTES], 1);
        for &mut (start, end) in spans {
            key[filled..][..end - start].copy_from_slice(&bytes[start..end]);
            filled += end - start;
        }
        visited.insert(&key[..filled], budget)
    }

    /// Orders the moves so that a win, if there is one, is not found by way of thousands of idle ones.
    fn urgency(&self, board: &Board, step: Step) -> (u8, Link) {
        let Step::Carry { stack, to } = step else {
            return (if matches!(step, Step::Deal) { 3 } else { 0 }, Link::Suited);
        };
        let left = board.link(self.layout, stack);
        let made = self.layout.link(stack.card, board.tops[usize::from(to)]);
        (if made < left { 1 } else { 4 + u8::from(left == Link::Suited) }, made)
    }
}

impl Puzzle for Complete<'_> {
    type State = Reached;
    type Move = Step;

    fn is_won(&self, reached: &Self::State) -> bool {
        reached.board.suits_left == 0
    }

    fn moves(&self, reached: &Self::State, moves: &mut Moves<Step>) {
        let (layout, board) = (self.layout, &reached.board);
        if board.is_stranded(layout) {
            return;
        }
        let by_top = board.columns_by_top(layout);
        let spaces_for = |stack: Stack| match (self.columns_are_alike(board), board.link(layout, stack)) {
            (false, _) => by_top[0],
            (true, Link::Grounded) => 0,
            (true, _) => by_top[0] & by_top[0].wrapping_neg(),
        };
        for run in board.runs(layout) {
            if board.has_whole_suit(layout, run.column.into()) {
                moves.push(Step::Discard { column: run.column });
            }
            for stack in board.column(run.column).take_while(|stack| stack.card != run.card).chain([run]) {
                let targets = by_top[usize::from(layout.rank(stack.card)) + 1] | spaces_for(stack);
                moves.extend(members(targets).map(|to| Step::Carry { stack, to }));
            }
        }
        moves.extend(board.may_deal(layout).then_some(Step::Deal));
        moves.sort_by_key(|&step| self.urgency(board, step));
    }

    #[inline]
    fn play(&self, reached: &mut Self::State, step: Step) {
        let breaks_before = reached.board.breaks_hash;
        reached.board.play(self.layout, step);
        reached.has_changed_for_good =
            matches!(step, Step::Deal) || reached.board.breaks_hash != breaks_before;
    }
}

impl Keyed for Complete<'_> {
    type Visited = Visited;
    const FIDELITY: Fidelity = Fidelity::Exact;

    fn first_visit(
        &self,
        reached: &mut Self::State,
        visited: &mut Visited,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        if !visited.was_interrupted && !self.record(&reached.board, &mut visited.table, budget)? {
            return Ok(false);
        }
        visited.was_interrupted = true;
        let is_lost =
            reached.has_changed_for_good && is_lost_in_outline(self.layout, &reached.board, budget)?;
        visited.was_interrupted = false;
        Ok(!is_lost)
    }
}
