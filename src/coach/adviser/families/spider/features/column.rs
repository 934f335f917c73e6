//! The features that a column has by itself.

use super::kinds::{Kind, number};
use crate::coach::adviser::families::spider::board::{Board, Link, Run, UNSEEN, rank};

/// What the rest of the board needs to know of a column.
#[derive(Clone, Copy, Default)]
pub(in crate::coach::adviser) struct Outline {
    /// Sets of faces: all that are up, those of the top stack and of the top two, and those that lie on their own suit.
    pub(super) faces: u64,
    pub(super) in_one_stack: u64,
    pub(super) in_two_stacks: u64,
    pub(super) suited: u64,
    /// Four bits for each rank, which count the stacks that it begins, and those that it ends.
    pub(super) bases: u64,
    pub(super) ends: u64,
    /// The ranks that its stacks would have to move to, but for those that the stacks above them bring.
    pub(super) wants: u16,
    pub(super) top: u8,
    pub(super) top_run: Run,
    /// The lowest run of the top stack, how many it has, and the rank that moving it would free.
    pub(super) top_stack: Run,
    pub(super) top_runs: u8,
    pub(super) next_top: u8,
    pub(super) stacks: u8,
    pub(super) runs: u8,
}

pub fn describe_column(board: &Board, column: usize, note: &mut impl FnMut(usize)) -> Outline {
    let mut note = |kind: Kind, parts: [usize; 3]| note(number(kind, parts));
    let (down, top) = (usize::from(board.down[column]), board.top(column));
    let mut outline = Outline { top, ..Outline::default() };
    note(Kind::Covered, [down, usize::from(top == UNSEEN), 0]);
    let (mut brought, mut runs_in_stack, mut stack_top, mut base_above) = (0u16, 0, 0, 0);
    let (hides, mut bottom) = (usize::from(down > 0), 0);
    let stacks = board.runs(column).filter(|run| run.link != Link::Mixed).count();
    for run in board.runs(column).filter(|run| run.base != UNSEEN) {
        let (depth, link) = (usize::from(outline.stacks), run.link as usize);
        let (high, length) = (rank(run.base), usize::from(run.length));
        let faces = ((1 << length) - 1) << (run.base + 1 - run.length);
        outline.faces |= faces;
        outline.in_one_stack |= if depth < 1 { faces } else { 0 };
        outline.in_two_stacks |= if depth < 2 { faces } else { 0 };
        outline.suited |= faces & faces >> 1;
        note(Kind::AnyRun, [link, 0, 0]);
        note(Kind::RunLink, [link, depth, hides]);
        note(Kind::RunBase, [link, high - 1, depth]);
        note(Kind::RunRanks, [high - 1, length - 1, 0]);
        note(Kind::RunLength, [length - 1, depth, usize::from(runs_in_stack > 0)]);
        if outline.runs == 0 {
            outline.top_run = run;
        }
        if runs_in_stack == 0 {
            stack_top = high + 1 - length;
        }
        (outline.runs, runs_in_stack) = (outline.runs + 1, runs_in_stack + 1);
        if run.link == Link::Mixed {
            continue;
        }

        note(Kind::StackTop, [stack_top - 1, depth, hides]);
        note(Kind::StackSize, [runs_in_stack - 1, high - stack_top, depth]);
        if depth == 0 {
            (outline.top_stack, outline.top_runs) = (run, runs_in_stack as u8);
        } else {
            let step_up = (stack_top + 4).saturating_sub(base_above);
            note(Kind::StackOnStack, [step_up, depth - 1, usize::from(brought >> (high + 1) & 1)]);
        }
        if depth == 1 {
            outline.next_top = stack_top as u8;
        }
        if high == 13 && run.link != Link::Grounded {
            note(Kind::King, [down, stacks - depth - 1, depth]);
        }
        outline.wants |= 2 << high & !brought;
        outline.bases += 1 << (4 * high);
        outline.ends += 1 << (4 * stack_top);
        brought |= 1 << stack_top;
        (outline.stacks, runs_in_stack, base_above, bottom) = (outline.stacks + 1, 0, high, high);
    }
    if outline.stacks > 0 {
        note(Kind::Shape, [down, stacks - 1, usize::from(outline.runs - outline.stacks)]);
        note(Kind::Bottom, [bottom - 1, down.div_ceil(2), stacks - 1]);
        note(Kind::Wants, [down, stacks - 1, outline.wants.count_ones() as usize - 1]);
    }
    outline
}
