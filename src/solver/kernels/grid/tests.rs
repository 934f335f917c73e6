use serde_json::json;

use crate::rules::Family;
use crate::solver::Verdict::{Unwinnable, Winnable};
use crate::solver::kernels::differential::{SOLVER, assert_verdict, compare, written};

/// One column, and one suit four times over.
const SHAFT: &str = "title = 'Shaft'\nparent = 'labyrinth'\nwidth = 1\n[pack]\nsuits = 1\nranks = 3";

#[test]
fn agrees_with_unpruned_search() {
    compare(&["labyrinth"], 400, SOLVER);
}

#[test]
fn agrees_with_unpruned_search_on_wide_masks() {
    compare(&["labyrinth"], 100, |position, budget| match &position.game().rules().family {
        Family::Grid(rules) => Some(super::search::<4>(position, rules, budget)),
        _ => None,
    });
}

#[test]
fn a_card_of_the_first_row_may_have_to_wait_for_a_deal() {
    let suit =
        |suit: char, cards| "A23456789TJQK".chars().take(cards).map(|rank| format!("{rank}{suit}")).collect();
    let foundations: [Vec<String>; 4] = [suit('C', 6), suit('S', 13), suit('H', 13), suit('D', 13)];
    let piles = json!({ "foundations": foundations, "tableau": [["7C"], ["QC"]], "stock": ["kc", "8c", "9c", "tc", "jc"] });
    let narrow = "title = 'Narrow'\nparent = 'labyrinth'\nwidth = 2";
    assert_verdict(&written(narrow, &[("grace", "0")], json!({ "piles": piles })), Winnable);
}

#[test]
fn a_free_card_may_have_to_give_way_to_its_twin() {
    let foundations = json!([["AC"], [], ["AC", "2C", "3C"], ["AC", "2C", "3C"]]);
    let piles = json!({ "foundations": foundations, "tableau": [["2C"], ["3C"], ["3C"], ["AC"], ["2C"]] });
    assert_verdict(&written(SHAFT, &[("grace", "0")], json!({ "piles": piles })), Winnable);
}

#[test]
fn only_the_graces_left_count() {
    let foundations = json!([["AC"], ["AC"], ["AC", "2C", "3C"], ["AC", "2C", "3C"]]);
    let piles = json!({ "foundations": foundations, "tableau": [["3C"], ["2C"], ["2C"], ["3C"]] });
    for (graces, verdict) in [(0, Winnable), (1, Unwinnable)] {
        assert_verdict(&written(SHAFT, &[], json!({ "piles": piles, "graces": graces })), verdict);
    }
}
