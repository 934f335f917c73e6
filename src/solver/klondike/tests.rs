use super::*;
use crate::solver::differential::compare;

const GAMES: &[&str] = &["klondike", "double-klondike"];

#[test]
fn the_kernel_agrees_with_unpruned_search() {
    compare(GAMES, 300, solve);
}

/// Small positions are decided in the first round, unless it is so short.
#[test]
fn the_looser_tiers_agree_with_unpruned_search() {
    compare(GAMES, 300, |position, budget| solve_from_slice(position, 1, budget));
}
