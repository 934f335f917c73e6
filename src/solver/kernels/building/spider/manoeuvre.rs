//! The beam's moves. Several plain ones count as one where the way to a better position is through worse.

use super::board::{Board, Layout, Link, MOST_COLUMNS, Stack, Step, members};
use crate::rules::Move;
use crate::solver::search::Moves;

/// The most stacks of a position that are considered for a swap.
const MOST_SWAPPABLE: usize = 3 * MOST_COLUMNS;

#[derive(Clone, Copy, Debug)]
pub(super) enum Manoeuvre {
    /// One move of the rules.
    Step(Step),
    /// A descending stack of several runs goes to another column, by way of the spaces.
    Ferry { stack: Stack, to: u8, runs: u8 },
    /// Two descending stacks of the same rank change places, by way of the spaces.
    Swap { one: Stack, other: Stack, runs: u8 },
    /// No move, but the decision to fill the spaces and deal.
    Close,
}

impl Manoeuvre {
    /// About how many plain moves it takes.
    pub(super) const fn length(self) -> u16 {
        match self {
            Self::Step(_) => 1,
            Self::Ferry { runs, .. } | Self::Swap { runs, .. } => 2 * runs as u16 - 1,
            Self::Close => 0,
        }
    }

    #[inline]
    pub(super) fn play(self, layout: &Layout, board: &mut Board) {
        match self {
            Self::Step(step) => board.play(layout, step),
            Self::Ferry { stack, to, .. } => board.play(layout, Step::Carry { stack, to }),
            Self::Swap { one, other, .. } => board.swap(layout, one, other),
            Self::Close => {}
        }
    }

    /// Plays it move by move, and adds those to `line`.
    pub(super) fn spell(self, layout: &Layout, board: &mut Board, line: &mut Vec<Move>) {
        let spaces = board.columns_by_top(layout)[0];
        match self {
            Self::Step(step) => line.push(board.spell(layout, step)),
            Self::Ferry { stack, to, .. } => ferry(layout, board, stack, to, spaces & !(1 << to), line),
            Self::Swap { one, other, .. } => {
                let (aside, spaces) = split_first(spaces);
                ferry(layout, board, one, aside, spaces, line);
                ferry(layout, board, other, one.column, spaces, line);
                ferry(layout, board, Stack { column: aside, ..one }, other.column, spaces, line);
            }
            Self::Close => {}
        }
    }
}

/// How many runs can be ferried by way of these spaces: each doubles the number.
const fn capacity(spaces: u16) -> u32 {
    1 << spaces.count_ones()
}

const fn split_first(columns: u16) -> (u8, u16) {
    (columns.trailing_zeros() as u8, columns & (columns - 1))
}

/// Sets the upper runs aside in a space, moves the lower ones, and brings the upper ones after them.
fn ferry(layout: &Layout, board: &mut Board, stack: Stack, to: u8, spaces: u16, line: &mut Vec<Move>) {
    let above = board.column(stack.column).take_while(|upper| upper.card != stack.card);
    let upper_runs: Vec<Stack> = above.filter(|&upper| board.link(layout, upper) == Link::Mixed).collect();
    if upper_runs.is_empty() {
        return line.push(board.spell(layout, Step::Carry { stack, to }));
    }
    let (aside, spaces) = split_first(spaces);
    let upper = upper_runs[upper_runs.len().saturating_sub(capacity(spaces) as usize)];
    ferry(layout, board, upper, aside, spaces, line);
    ferry(layout, board, stack, to, spaces, line);
    ferry(layout, board, Stack { column: aside, ..upper }, to, spaces, line);
}

/// Lists the manoeuvres that may improve the columns.
pub(super) fn improvements(layout: &Layout, board: &Board, moves: &mut Moves<Manoeuvre>) {
    if let Some(run) = board.runs(layout).find(|run| board.has_whole_suit(layout, run.column.into())) {
        return moves.push(Manoeuvre::Step(Step::Discard { column: run.column }));
    }
    let by_top = board.columns_by_top(layout);
    let (first_space, most_runs) = (members(by_top[0]).next(), capacity(by_top[0]));
    let mut swappable = [(Stack { card: 0, column: 0 }, 0); MOST_SWAPPABLE];
    let mut swappable_count = 0;
    for run in board.runs(layout) {
        regrafts(layout, board, &by_top, run, moves);
        let stacks = std::iter::successors(Some(run), |&upper| run_under(layout, board, upper));
        for (stack, runs) in stacks.zip(1..).take(most_runs as usize) {
            let link = board.link(layout, stack);
            let leaves_a_space_over = 2 * u32::from(runs) <= most_runs;
            let space = first_space.filter(|_| leaves_a_space_over && link != Link::Grounded);
            let parents = members(by_top[usize::from(layout.rank(stack.card)) + 1]);
            moves.extend(parents.chain(space).map(|to| Manoeuvre::Ferry { stack, to, runs }));
            if leaves_a_space_over && link == Link::Mixed && swappable_count < MOST_SWAPPABLE {
                swappable[swappable_count] = (stack, runs);
                swappable_count += 1;
            }
        }
    }
    swaps(layout, board, &swappable[..swappable_count], moves);
}

/// The suited run that this one is built on, if it is built on any.
#[inline]
fn run_under(layout: &Layout, board: &Board, upper: Stack) -> Option<Stack> {
    let lower = |stack: Stack| Stack { card: board.under(stack.card), ..stack };
    let mut stack = (board.link(layout, upper) == Link::Mixed).then(|| lower(upper))?;
    while board.link(layout, stack) == Link::Suited {
        stack = lower(stack);
    }
    Some(stack)
}

/// Lists the splits of a suited run that make a longer one elsewhere.
#[inline]
fn regrafts(layout: &Layout, board: &Board, by_top: &[u16; 16], run: Stack, moves: &mut Moves<Manoeuvre>) {
    for stack in board.column(run.column).take_while(|stack| stack.card != run.card) {
        for to in members(by_top[usize::from(layout.rank(stack.card)) + 1]) {
            let (top, base) = (board.tops[usize::from(to)], board.bases[usize::from(to)]);
            if layout.link(stack.card, top) == Link::Suited && layout.rank(base) > layout.rank(run.card) {
                moves.push(Manoeuvre::Step(Step::Carry { stack, to }));
            }
        }
    }
}

/// Lists the swaps that put at least one of two stacks on its own suit.
#[inline]
fn swaps(layout: &Layout, board: &Board, swappable: &[(Stack, u8)], moves: &mut Moves<Manoeuvre>) {
    let suits = |stack: Stack, place: Stack| layout.link(stack.card, board.under(place.card)) == Link::Suited;
    for (index, &(one, one_runs)) in swappable.iter().enumerate() {
        for &(other, other_runs) in &swappable[..index] {
            if suits(one, other) || suits(other, one) {
                // The first goes aside and so moves twice: let it be the smaller.
                let (one, other) = if one_runs <= other_runs { (one, other) } else { (other, one) };
                moves.push(Manoeuvre::Swap {
                    one,
                    other,
                    runs: one_runs + other_runs + one_runs.min(other_runs) - 1,
                });
            }
        }
    }
}

/// Lists the ways to fill the first space, which may be with part of a run.
pub(super) fn fillings(layout: &Layout, board: &Board, moves: &mut Moves<Manoeuvre>) {
    let Some(to) = members(board.columns_by_top(layout)[0]).next() else { return };
    for run in board.runs(layout) {
        let parts = board.column(run.column).take_while(|stack| stack.card != run.card);
        let whole = (board.link(layout, run) != Link::Grounded).then_some(run);
        moves.extend(parts.chain(whole).map(|stack| Manoeuvre::Step(Step::Carry { stack, to })));
    }
}
