//! The kernel of the gaps family: Montana. It prunes nothing, and searches the tidiest positions first.

pub(super) mod rows;
#[cfg(test)]
mod tests;

use self::rows::{Rows, State, Step};
use crate::rules::gaps::Gaps;
use crate::rules::{MOST_PILES, Move, Position};
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::{Answer, Budget, ByteTable, Finding, Moves, Puzzle, best_first};

/// The places of one pack with its Aces.
const FEW_PLACES: usize = 56;

pub(super) fn solve(position: &Position, rules: &Gaps, budget: &mut Budget) -> Answer<Vec<Move>> {
    if position.piles().tableau.len() <= FEW_PLACES {
        search::<FEW_PLACES>(position, rules, budget)
    } else {
        search::<MOST_PILES>(position, rules, budget)
    }
}

#[derive(Clone, Copy)]
struct Weights {
    in_order: i32,
    link: i32,
    dead_gap: i32,
    redeal: i32,
    wait: i32,
}

fn search<const P: usize>(position: &Position, rules: &Gaps, budget: &mut Budget) -> Answer<Vec<Move>> {
    let Weights { in_order, link, dead_gap, redeal, wait } =
        tuned!("gaps", Weights { in_order: 6, link: 3, dead_gap: 4, redeal: 20, wait: 10 });
    let (rows, start) = Rows::<P>::new(position, rules);
    let mut visited = ByteTable::new(budget);
    let admit = |state: &State<P>, budget: &mut Budget| {
        if !rows.is_new(state, &mut visited, budget)? {
            return Ok(None);
        }
        let order = rows.order(state);
        Ok(Some(
            dead_gap * order.dead_gaps
                - in_order * order.in_order
                - link * order.links
                - redeal * i32::from(state.redeals_left),
        ))
    };
    let goal = Goal { rows: &rows, cards: position.piles().in_tableau() as i32 };
    let line = best_first(&goal, start, admit, wait, budget)?;
    Ok(line.map_or(Finding::Loss, |line| Finding::Win(rows.expand(start, &line))))
}

/// The game, which ends with so many cards in order.
struct Goal<'a, const P: usize> {
    rows: &'a Rows<'a, P>,
    cards: i32,
}

impl<const P: usize> Puzzle for Goal<'_, P> {
    type State = State<P>;
    type Move = Step;

    fn is_won(&self, state: &State<P>) -> bool {
        self.rows.in_order(state) == self.cards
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
