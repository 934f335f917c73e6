use crate::rules::{Family, Game};
use crate::solver::differential::compare;
use crate::solver::dispatch::Specialised;

const GENERAL: Specialised = |position, budget| match &position.game().rules().family {
    Family::Building(rules) => Some(super::solve(position, rules, budget)),
    _ => None,
};

#[test]
fn the_general_kernel_agrees_with_unpruned_search() {
    let games: Vec<Game> =
        Game::builtins().filter(|game| matches!(game.rules().family, Family::Building(_))).collect();
    compare(&games.iter().map(Game::name).collect::<Vec<_>>(), 1500, GENERAL);
}
