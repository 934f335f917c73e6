use serde_json::json;

use crate::rules::{Family, Game, Position};
use crate::solver::Verdict::{Unknown, Unwinnable, Winnable};
use crate::solver::kernels::differential::{SOLVER, assert_verdict, compare, compare_on};
use crate::solver::{Limits, solve};
use crate::testing::{Dice, oracle, record, small_position, written};

fn row(game: &str, house_rules: &[(&str, &str)], tops: &[&str], stock: &[&str]) -> Position {
    let cards = (tops.len() + stock.len()).to_string();
    let tableau: Vec<_> = tops.iter().map(|top| [top]).collect();
    let house_rules = [house_rules, &[("cards", &cards)]].concat();
    written(game, &house_rules, json!({ "piles": { "tableau": tableau, "stock": stock } }))
}

#[test]
fn agrees_with_unpruned_search() {
    compare(&["accordion", "harbacue"], 400, SOLVER);
}

#[test]
fn agrees_with_unpruned_search_on_other_jumps() {
    compare_on(400, SOLVER, |dice| {
        let (jumps, direction) =
            (dice.pick(&["1", "2, 1", "1, 3", "2, 3, 4"]), dice.pick(&["left", "right", "both"]));
        let rules =
            format!("title = 'Jumps'\nparent = 'accordion'\njumps = [{jumps}]\ndirection = '{direction}'");
        small_position(&Game::from_toml(&rules).unwrap(), dice)
    });
}

#[test]
fn agrees_with_unpruned_search_on_wide_masks() {
    compare(&["accordion", "harbacue"], 100, |position, budget| match &position.game().rules().family {
        Family::Folding(rules) => {
            Some(super::search::<4>(position, rules, super::NODES_FOR_FEWEST, budget).0)
        }
        _ => None,
    });
}

#[test]
fn unpruned_search_finds_no_fewer_piles() {
    let (game, dice) = (Game::builtin("harbacue").unwrap(), &mut Dice::new(0));
    let mut confirmed = 0;
    for _ in 0..200 {
        let position = small_position(&game, dice);
        let best = solve(&position, Limits::default()).best.unwrap();
        let beaten = oracle::can_reach(&position, 1000, |reached| reached.score() < best.piles as i64);
        assert!(best.proven && beaten != Some(true), "{}", record(&position));
        confirmed += usize::from(beaten.is_some());
    }
    assert!(confirmed > 150);
}

#[test]
fn forced_moves_forbid_dealing_first() {
    let under = |moves| row("harbacue", &[("moves", moves)], &["3H"], &["3d", "ac", "ad"]);
    assert_verdict(&under("optional"), Winnable);
    assert_verdict(&under("forced"), Unwinnable);
}

#[test]
fn a_last_card_that_stops_the_rest_is_held_back() {
    assert_verdict(&row("harbacue", &[("ending", "last-card")], &["2C", "2H"], &["3h"]), Winnable);
    assert_verdict(&row("harbacue", &[("ending", "last-card")], &["2C", "2H", "3H"], &[]), Unwinnable);
}

#[test]
fn unlinked_groups_lose_only_if_they_outnumber_the_goal() {
    let tops = ["2C", "3C", "4H", "5H"];
    assert_verdict(&row("accordion", &[("goal", "2")], &tops, &[]), Winnable);
    assert_verdict(&row("accordion", &[], &tops, &[]), Unwinnable);
}

#[test]
fn a_covered_card_still_links_through_its_twin() {
    let twins = "title = 'Twins'\nparent = 'accordion'\n[pack]\nsuits = 2";
    assert_verdict(&row(twins, &[], &["2H", "3C", "3H", "2C", "2C", "4H"], &[]), Winnable);
}

#[test]
fn a_pile_may_move_twice_running() {
    assert_verdict(&row("accordion", &[], &["AH", "2C", "AC"], &[]), Winnable);
}

#[test]
fn a_whole_pack_folds_to_one_pile_even_when_the_goal_is_met_sooner() {
    let game = Game::builtin("accordion").unwrap().with_rules([("goal", "5")]).unwrap();
    let best = solve(&game.deal("1".parse().unwrap()), Limits::nodes(500_000)).best.unwrap();
    assert_eq!((best.piles, best.proven), (1, true));
}

#[test]
fn a_search_cut_short_gives_its_best_unproven() {
    let outcome = solve(&Game::builtin("harbacue").unwrap().deal("1".parse().unwrap()), Limits::nodes(10));
    assert_eq!(outcome.verdict, Unknown);
    assert!(outcome.best.is_some_and(|best| (2..52).contains(&best.piles) && !best.proven));
}
