use super::*;
use crate::solver::differential::compare;

/// Without the beam, whose wins would hide any that pruning had lost.
fn complete_search(position: &Position, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    let (cross, read) = read(position)?;
    let answer = Complete::search(&cross, cross.settled(read), budget).run(budget);
    Some(answer.map(|finding| finding.map(|steps| cross.spell(read, &steps))))
}

#[test]
fn the_kernel_agrees_with_unpruned_search() {
    compare(&["florentine"], 100, solve);
}

#[test]
fn the_complete_search_agrees_with_unpruned_search() {
    compare(&["florentine"], 200, complete_search);
}
