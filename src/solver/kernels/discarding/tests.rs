use crate::rules::Family;
use crate::solver::kernels::differential::{SOLVER, compare};

const GAMES: &[&str] = &["aces-up", "fortunes"];

#[test]
fn agrees_with_unpruned_search() {
    compare(GAMES, 300, SOLVER);
}

#[test]
fn agrees_with_unpruned_search_on_wide_positions() {
    compare(GAMES, 60, |position, budget| match &position.game().rules().family {
        Family::Discarding(rules) => Some(super::search::<4>(position, rules, budget)),
        _ => None,
    });
}
