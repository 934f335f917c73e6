use serde_json::{Value, json};

use super::*;
use crate::cards::Card;
use crate::rules::Game;
use crate::solver::Verdict;
use crate::solver::kernels::differential::{Dice, assert_verdict, compare, compare_on, endgame, written};

/// A short pack on few columns, with so many face-down cards in each.
fn short_game(
    pack: Value,
    tableau: Value,
    down: usize,
    foundations: Value,
    draw: usize,
    passes: Value,
) -> Game {
    let mut definition = json!({
        "title": "Short",
        "family": "building",
        "deal": [{ "cards": down, "face": "down" }, { "cards": 1 }],
        "pack": pack,
        "tableau": tableau,
        "foundations": foundations,
        "stock": { "deals": "waste", "draw": draw, "passes": passes },
    });
    definition["tableau"]["runs"] = "any".into();
    Game::from_definition(definition).unwrap()
}

/// A position with little room, under any rules that the kernel decides. Many of these are lost.
fn cramped(dice: &mut Dice) -> Position {
    let packs = dice.within(1..=2);
    let (ranks, columns) = (dice.within(3..=9 - 2 * packs), dice.within(2..=4));
    let game = short_game(
        json!({ "decks": packs, "ranks": ranks }),
        json!({ "piles": columns, "spaces": dice.pick(&["kings", "kings", "any"]) }),
        dice.within(1..=4).min(4 * packs * ranks / columns - 2),
        json!({ "piles": 4 * dice.within(1..=packs), "worry-back": !dice.one_in(3) }),
        dice.pick(&[1, 1, 2, 3, 3]),
        dice.pick(&[json!("unlimited"), json!("unlimited"), json!(1), json!(2), json!(3)]),
    );
    if dice.one_in(3) { game.deal_with(dice.rng()) } else { endgame(&game, dice.within(8..=22), dice) }
}

/// Asserts that this kernel, and not the general one, finds the win.
#[track_caller]
fn assert_wins(game: &Game, piles: Value) {
    let position = written(&game.to_toml(), &[], json!({ "piles": piles }));
    assert!(matches!(solve(&position, &mut Budget::of_nodes(100_000)), Some(Ok(Finding::Win(_)))));
    assert_verdict(&position, Verdict::Winnable);
}

#[test]
fn sweeps_join_in_on_a_last_pass() {
    let game = Game::builtin("gold-mine").unwrap();
    for deal in 1001..=1010 {
        let position = game.deal(deal.to_string().parse().unwrap());
        let outcome = crate::solver::solve(&position, crate::solver::Limits::nodes(150_000));
        assert_eq!(outcome.verdict, Verdict::Winnable, "{deal}");
    }
}

#[test]
fn the_kernel_agrees_with_unpruned_search() {
    compare(&["klondike", "double-klondike"], 300, solve);
    compare_on(500, solve, cramped);
}

/// Small positions are decided in the first round, unless it is so short.
#[test]
fn the_looser_tiers_agree_with_unpruned_search() {
    compare_on(500, |position, budget| solve_from_slice(position, 1, budget), cramped);
}

#[test]
fn a_safe_card_may_be_passed_when_several_are_drawn() {
    let game = short_game(
        json!({ "ranks": 6 }),
        json!({ "piles": 2, "spaces": "kings" }),
        1,
        json!({}),
        2,
        json!(3),
    );
    assert_wins(
        &game,
        json!({
            "tableau": [["6H", "5C", "4D", "3S"], ["6S"]],
            "foundations": [[], ["AS"], ["AH"], ["AD", "2D"]],
            "stock": ["5h", "2c", "6d", "5d"],
            "waste": ["2H", "5S", "3D", "4C", "2S", "AC", "3C", "4H", "4S", "6C", "3H"],
        }),
    );
}

#[test]
fn a_column_is_cleared_for_a_king_that_is_supplied() {
    let game = short_game(
        json!({ "ranks": 5 }),
        json!({ "piles": 3, "spaces": "kings" }),
        1,
        json!({ "worry-back": true }),
        1,
        json!("unlimited"),
    );
    assert_wins(
        &game,
        json!({
            "tableau": [["5D"], ["ad", "5c", "4D", "3C", "2D", "AC"], ["3D", "2C"]],
            "foundations": [[], ["AS", "2S"], ["AH", "2H", "3H", "4H", "5H"], []],
            "stock": ["4s"],
            "waste": ["5S", "4C", "3S"],
        }),
    );
}

#[test]
fn a_childless_head_waits_if_its_other_copy_may_need_the_turn() {
    let game = short_game(
        json!({ "decks": 2, "ranks": 3 }),
        json!({ "piles": 2, "spaces": "kings" }),
        1,
        json!({ "piles": 4 }),
        3,
        json!(1),
    );
    assert_wins(
        &game,
        json!({
            "tableau": [["3h", "3h", "AS"], ["2d", "2c", "3S"]],
            "stock": ["ad", "3d", "ah", "ad", "ah", "2d", "2h", "ac", "2c", "3c", "2s", "2h", "3s", "2s", "3c"],
            "waste": ["AC", "3D", "AS"],
        }),
    );
}

#[test]
fn a_lower_cursor_stands_for_a_higher_only_in_the_same_phase() {
    let game = short_game(
        json!({ "ranks": 5 }),
        json!({ "piles": 2, "spaces": "kings" }),
        1,
        json!({}),
        2,
        json!("unlimited"),
    );
    assert_wins(
        &game,
        json!({
            "tableau": [["4c", "AS"], ["ah", "2h", "2S"]],
            "foundations": [["AC", "2C", "3C"], [], [], ["AD", "2D", "3D", "4D"]],
            "stock": ["5c", "5s", "4s", "5h"],
            "waste": ["4H", "5D", "3H", "3S"],
        }),
    );
}

#[test]
fn a_reserve_card_may_free_a_space_for_a_king() {
    let tableau = json!({ "piles": 3, "spaces": "any" });
    let game = short_game(json!({ "ranks": 4 }), tableau, 1, json!({}), 1, json!("unlimited"));
    assert_wins(
        &game,
        json!({
            "tableau": [["ac", "as", "4S"], ["2C"], ["4C"]],
            "foundations": [[], [], ["AH", "2H"], ["AD", "2D", "3D", "4D"]],
            "stock": ["3h", "3c", "2s", "3s", "4h"],
        }),
    );
}

/// An endgame of a built-in game, whose foundations are given by their heights.
#[track_caller]
fn assert_wins_endgame(game: &str, house_rules: &[(&str, &str)], heights: &[usize], mut piles: Value) {
    let foundation = |(index, &height): (usize, &usize)| {
        (0..height).map(|rank| Card::from_index(index % 4 * 13 + rank % 13).to_string()).collect::<Value>()
    };
    piles["foundations"] = heights.iter().enumerate().map(foundation).collect();
    assert_wins(&Game::builtin(game).unwrap().with_rules(house_rules.iter().copied()).unwrap(), piles);
}

// The endgames below were found by unpruned search in a separate program, written from the rules.

#[test]
fn a_card_whose_children_are_up_is_not_safe_if_they_can_come_back() {
    let piles = json!({
        "tableau": [
            ["9C"], ["4c", "JH"], [], [],
            ["th", "tc", "jc", "5c", "KC"], ["7c", "qc", "qs", "8C"], [],
        ],
        "waste": ["KH", "KD", "KS", "6C", "QH"],
    });
    assert_wins_endgame("klondike", &[], &[3, 11, 9, 12], piles);
}

#[test]
fn a_safe_card_is_not_forced_off_the_waste() {
    let piles = json!({
        "tableau": [
            ["KC"], ["qd", "8H"], ["jh", "9d", "7H"], ["qc", "9H"],
            ["th", "jd", "QH"], ["5H"], [],
        ],
        "stock": ["kd", "td", "6h", "4h", "7d"],
        "waste": ["KH", "8D"],
    });
    assert_wins_endgame("klondike", &[("worry-back", "no")], &[11, 13, 3, 6], piles);
}

#[test]
fn with_limited_passes_the_talon_is_no_reserve() {
    let piles = json!({
        "tableau": [
            ["QC"], ["JC", "TH"], ["qd", "8d", "KC", "QH"], ["KD"],
            ["jd", "7H"], ["KH", "QS"], ["td", "tc", "7d", "6d", "9H"],
        ],
        "stock": ["5d", "4d", "9d"],
        "waste": ["JH", "8H", "KS"],
    });
    assert_wins_endgame(
        "klondike",
        &[("worry-back", "no"), ("draw", "1"), ("passes", "1")],
        &[9, 11, 6, 3],
        piles,
    );
}

#[test]
fn with_two_packs_a_card_waits_for_both_copies_of_its_children() {
    let piles = json!({
        "tableau": [
            ["TD"], ["QD"], ["JC"], ["8c", "kc", "TC"],
            ["qd", "QH"], ["kd", "JC"], ["ks", "kh", "KC"], ["KD"], ["QC"],
        ],
        "stock": ["qc", "jd"],
        "waste": ["9C"],
    });
    assert_wins_endgame(
        "double-klondike",
        &[("foundations", "8"), ("spaces", "kings")],
        &[10, 13, 13, 9, 7, 12, 11, 11],
        piles,
    );
}
