use super::*;
use crate::solver::differential::{SOLVER, compare};
use crate::solver::search::Finding;

/// Without the beam, whose wins would hide any that pruning had lost.
fn complete_searches(position: &Position, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    let (layout, start) = Layout::of(position);
    if Complete::with_stock_spread(&layout, &start, budget).run(budget) == Ok(Finding::Loss) {
        return Some(Ok(Finding::Loss));
    }
    let answer = Complete::exact(&layout, &start, budget).run(budget);
    Some(answer.map(|finding| finding.map(|steps| start.spell(&layout, position, &steps))))
}

#[test]
fn the_kernel_agrees_with_unpruned_search() {
    compare(&["colorado"], 100, SOLVER);
}

#[test]
fn the_complete_searches_agree_with_unpruned_search() {
    compare(&["colorado"], 300, complete_searches);
}
