use super::*;
use crate::solver::differential::compare;
use crate::solver::search::Finding;

/// Without the guided search, whose wins would hide any that pruning had lost.
fn complete_searches(position: &Position, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    let (layout, start) = Layout::of(position, variant(position)?);
    if layout.variant.has_outline()
        && Outline::search(&layout, start.progress, budget).run(budget) == Ok(Finding::Loss)
    {
        return Some(Ok(Finding::Loss));
    }
    let answer = Complete::search(&layout, start, budget).run(budget);
    Some(answer.map(|finding| finding.map(|steps| start.spell(&layout, position, &steps))))
}

#[test]
fn the_kernel_agrees_with_unpruned_search() {
    compare(&["yukon"], 200, solve);
}

#[test]
fn the_complete_searches_agree_with_unpruned_search() {
    compare(&["yukon"], 400, complete_searches);
}
