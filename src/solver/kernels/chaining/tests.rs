use serde_json::json;

use crate::cards::Card;
use crate::rules::{Family, Game, Position};
use crate::solver::Verdict::{Unwinnable, Winnable};
use crate::solver::kernels::differential::{SOLVER, assert_verdict, compare, written};
use crate::solver::{Limits, solve};

/// A Golf position in which every card not named lies in the waste, under `top`.
fn golf(house_rules: &[(&str, &str)], tableau: &[&[&str]], top: &str, stock: &[&str]) -> Position {
    let named = [&tableau.concat(), stock, &[top]].concat();
    let pack = (0..52).map(|index| Card::from_index(index).to_string());
    let waste: Vec<_> = pack.filter(|card| !named.contains(&card.as_str())).chain([top.into()]).collect();
    written("golf", house_rules, json!({ "piles": { "tableau": tableau, "waste": waste, "stock": stock } }))
}

#[test]
fn agrees_with_unpruned_search() {
    compare(&["golf", "tri-peaks", "black-hole"], 400, SOLVER);
}

#[test]
fn agrees_with_unpruned_search_when_the_holes_start_empty() {
    compare(&["all-in-a-row", "take-away"], 300, SOLVER);
}

#[test]
fn agrees_with_unpruned_search_on_wide_masks() {
    compare(&["golf", "tri-peaks"], 100, |position, budget| match &position.game().rules().family {
        Family::Chaining(rules) if rules.holes == 1 => Some(super::search::<4>(position, rules, budget)),
        _ => None,
    });
}

#[test]
fn kings_and_aces_serve_each_other_only_with_wrap() {
    for (card, top) in [("AS", "KC"), ("KS", "AC")] {
        assert_verdict(&golf(&[("wrap", "yes")], &[&[card]], top, &[]), Winnable);
        assert_verdict(&golf(&[], &[&[card]], top, &[]), Unwinnable);
    }
}

#[test]
fn a_king_serves_a_queen_unless_the_rules_forbid_it() {
    assert_verdict(&golf(&[], &[&["QS"]], "5C", &["KC"]), Winnable);
    assert_verdict(&golf(&[("queens-on-kings", "no")], &[&["QS"]], "5C", &["KC"]), Unwinnable);
}

#[test]
fn a_playable_card_may_have_to_wait() {
    assert_verdict(&golf(&[], &[&["4H"], &["5H", "9H"]], "3C", &["3D", "TD"]), Winnable);
}

#[test]
fn a_neighbour_counts_however_deep_it_lies_in_the_stock() {
    let high = ["8", "9", "T", "J", "Q"].map(|rank| ["C", "S", "H", "D"].map(|suit| format!("{rank}{suit}")));
    let stock: Vec<&str> = ["2C"].into_iter().chain(high.as_flattened().iter().map(String::as_str)).collect();
    assert_verdict(&golf(&[], &[&["AS"]], "5C", &stock), Winnable);
}

#[test]
fn solves_a_tableau_of_two_packs() {
    let rules = "title = 'Long Golf'\nparent = 'golf'\nwrap = true\nwidth = 14\n[pack]\ndecks = 2";
    let position = Game::from_toml(rules).unwrap().deal("1".parse().unwrap());
    assert_eq!(solve(&position, Limits::nodes(100_000)).verdict, Winnable);
}
