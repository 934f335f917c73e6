use crate::rules::{Family, MOST_PILES};
use crate::solver::kernels::differential::{SOLVER, compare};

const GAMES: &[&str] = &["montana", "spaces", "blue-moon", "red-moon"];

#[test]
fn agrees_with_unpruned_search() {
    compare(GAMES, 300, SOLVER);
}

#[test]
fn agrees_with_unpruned_search_on_wide_positions() {
    compare(GAMES, 60, |position, budget| match &position.game().rules().family {
        Family::Gaps(rules) => Some(super::search::<MOST_PILES>(position, rules, budget)),
        _ => None,
    });
}
