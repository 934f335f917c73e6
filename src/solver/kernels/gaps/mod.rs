//! The kernel of the gaps family: Montana. It prunes nothing, and searches the tidiest positions first.

mod rows;
#[cfg(test)]
mod tests;

use std::cell::Cell;

use self::rows::{Rows, State, Step};
use crate::rules::gaps::Gaps;
use crate::rules::{MOST_PILES, Move, Position};
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::{Answer, Budget, ByteTable, Finding, Halt, Memory, Moves, Puzzle, best_first};

/// The places of one pack with its Aces.
const FEW_PLACES: usize = 56;
/// How far fair advice looks for a better place to redeal from.
const NODES_BEFORE_A_SHUFFLE: u64 = 20_000;

pub(super) fn solve(position: &Position, rules: &Gaps, budget: &mut Budget) -> Answer<Vec<Move>> {
    if position.piles().tableau.len() <= FEW_PLACES {
        search::<FEW_PLACES>(position, rules, budget)
    } else {
        search::<MOST_PILES>(position, rules, budget)
    }
}

fn search<const P: usize>(position: &Position, rules: &Gaps, budget: &mut Budget) -> Answer<Vec<Move>> {
    let (rows, start) = Rows::<P>::new(position, rules);
    let line = Goal::new(&rows, position.piles().in_tableau() as i32).seek(start, budget)?;
    Ok(line.map_or(Finding::Loss, |line| Finding::Win(rows.expand(start, &line))))
}

/// A win without a redeal or else the way to the most cards in order, and then the redeal. Also gives the nodes
/// spent. It never looks at what a redeal would bring.
pub(super) fn way_to_the_shuffle(position: &Position, rules: &Gaps) -> Option<(Vec<Move>, u64)> {
    if position.piles().tableau.len() <= FEW_PLACES {
        tidy_up::<FEW_PLACES>(position, rules)
    } else {
        tidy_up::<MOST_PILES>(position, rules)
    }
}

fn tidy_up<const P: usize>(position: &Position, rules: &Gaps) -> Option<(Vec<Move>, u64)> {
    let ((rows, mut start), all) = (Rows::<P>::new(position, rules), position.piles().in_tableau() as i32);
    start.redeals_left = 0;
    let budget = &mut Budget::new(u64::MAX, Memory::new(usize::MAX), &|| false);
    let first = Goal::new(&rows, all);
    let line = match budget.slice(NODES_BEFORE_A_SHUFFLE, |budget| first.seek(start, budget)) {
        Ok(Some(win)) => rows.expand(start, &win),
        _ => {
            let line = Goal::new(&rows, first.most_in_order.get()).seek(start, budget).ok()??;
            [rows.expand(start, &line), vec![Move::Redeal]].concat()
        }
    };
    Some((line, budget.nodes()))
}

#[derive(Clone, Copy)]
struct Weights {
    in_order: i32,
    link: i32,
    dead_gap: i32,
    redeal: i32,
    wait: i32,
}

/// The game, ending with so many cards in order.
struct Goal<'a, const P: usize> {
    rows: &'a Rows<'a, P>,
    in_order: i32,
    /// The most that its search has come to.
    most_in_order: Cell<i32>,
}

impl<'a, const P: usize> Goal<'a, P> {
    const fn new(rows: &'a Rows<'a, P>, in_order: i32) -> Self {
        Self { rows, in_order, most_in_order: Cell::new(0) }
    }

    fn seek(&self, start: State<P>, budget: &mut Budget) -> Result<Option<Vec<Step>>, Halt> {
        let Weights { in_order, link, dead_gap, redeal, wait } =
            tuned!("gaps", Weights { in_order: 6, link: 3, dead_gap: 4, redeal: 20, wait: 10 });
        let mut visited = ByteTable::new(budget);
        let admit = |state: &State<P>, budget: &mut Budget| {
            if !self.rows.is_new(state, &mut visited, budget)? {
                return Ok(None);
            }
            let order = self.rows.order(state);
            self.most_in_order.update(|most| most.max(order.in_order));
            Ok(Some(
                dead_gap * order.dead_gaps
                    - in_order * order.in_order
                    - link * order.links
                    - redeal * i32::from(state.redeals_left),
            ))
        };
        best_first(self, start, admit, wait, budget)
    }
}

impl<const P: usize> Puzzle for Goal<'_, P> {
    type State = State<P>;
    type Move = Step;

    fn is_won(&self, state: &State<P>) -> bool {
        self.rows.in_order(state) >= self.in_order
    }

    fn moves(&self, state: &State<P>, moves: &mut Moves<Step>) {
        self.rows.shifts(state, |step| moves.push(step));
    }

    fn unlikely_moves(&self, state: &State<P>, moves: &mut Moves<Step>) {
        moves.extend((state.redeals_left > 0).then_some(Step::Redeal));
    }

    fn play(&self, state: &mut State<P>, step: Step) {
        self.rows.play(state, step);
    }
}
