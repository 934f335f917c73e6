use super::*;
use crate::solver::differential::compare;

const GAMES: &[&str] = &["spider", "spiderette", "simple-simon"];

/// Without the beam, whose wins would hide any that pruning had lost.
fn complete_search(position: &Position, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    let (layout, mut board) = pack(position)?;
    let answer = Complete::search(&layout, &board, budget).run(budget);
    Some(
        answer.map(|finding| {
            finding.map(|steps| steps.iter().map(|&step| board.spell(&layout, step)).collect())
        }),
    )
}

#[test]
fn the_kernel_agrees_with_unpruned_search() {
    compare(GAMES, 100, solve);
}

#[test]
fn the_complete_search_agrees_with_unpruned_search() {
    compare(GAMES, 200, complete_search);
}
