use serde_json::{Value, json};

use crate::rules::{Family, Position};
use crate::solver::Verdict::{Unwinnable, Winnable};
use crate::solver::kernels::differential::{SOLVER, assert_verdict, compare, written};

const ONE_PASS: (&str, &str) = ("passes", "1");

fn pyramid(house_rules: &[(&str, &str)], piles: Value) -> Position {
    written("pyramid", house_rules, json!({ "piles": piles }))
}

#[test]
fn agrees_with_unpruned_search() {
    compare(&["pyramid"], 400, SOLVER);
}

#[test]
fn agrees_with_unpruned_search_on_other_covers_and_draws() {
    let games = ["triangle", "king-tut", "giza", "pyramid-thirteen", "fourteen", "nestor", "relaxed-exit"];
    compare(&games, 400, SOLVER);
}

#[test]
fn agrees_with_unpruned_search_on_grids() {
    compare(&["monte-carlo", "neighbour", "quatorze", "simple-pairs", "block-ten", "cover"], 400, SOLVER);
}

#[test]
fn agrees_with_unpruned_search_on_wide_masks() {
    compare(&["pyramid", "king-tut"], 150, |position, budget| match &position.game().rules().family {
        Family::Pairing(rules) if rules.draw > 1 => {
            Some(super::packets::search::<4>(position, rules, budget))
        }
        Family::Pairing(rules) => Some(super::cursor::search::<4>(position, rules, budget)),
        _ => None,
    });
}

#[test]
fn a_card_under_its_only_partner_lives_by_cover_pair() {
    let piles = json!({ "tableau": [["6S"], ["7S"]] });
    assert_verdict(&pyramid(&[("cover-pair", "yes")], piles.clone()), Winnable);
    assert_verdict(&pyramid(&[], piles), Unwinnable);
}

#[test]
fn a_pair_within_the_talon_can_dig_out_a_partner() {
    let piles = json!({ "tableau": [["7S"]], "waste": ["6S", "5C", "KH"], "stock": ["8c", "kd"] });
    assert_verdict(&pyramid(&[ONE_PASS], piles.clone()), Winnable);
    assert_verdict(&pyramid(&[ONE_PASS, ("stock-top", "closed")], piles), Unwinnable);
}

#[test]
fn only_the_redeals_left_count() {
    let piles = json!({ "tableau": [["7S"]], "waste": ["6S", "8C", "5C"] });
    for (redeals, verdict) in [(1, Winnable), (2, Unwinnable)] {
        assert_verdict(&written("pyramid", &[], json!({ "piles": piles, "redeals": redeals })), verdict);
    }
}

#[test]
fn talon_kings_are_discarded_when_all_must_go() {
    let piles = json!({ "waste": ["KC", "KS"], "stock": ["kh", "kd"] });
    assert_verdict(&pyramid(&[ONE_PASS, ("win", "all"), ("stock-top", "closed")], piles), Winnable);
}

#[test]
fn a_card_in_a_reserve_does_not_pair_with_its_cover() {
    let rules =
        "title = 'Short'\nparent = 'pyramid'\nrows = 2\nreserves = 2\ncover-pair = true\npack.ranks = 4";
    let game = crate::rules::Game::from_toml(rules).unwrap();
    crate::solver::kernels::differential::compare_on(300, SOLVER, |dice| game.deal_with(dice.rng()));
}
