use serde_json::{Value, json};

use super::complete::is_blocked;
use super::*;
use crate::rules::Game;
use crate::solver::kernels::differential::{Dice, SOLVER, assert_verdict, compare, written};
use crate::solver::search::Finding;
use crate::solver::{Limits, Verdict};

/// Without the beam, whose wins would hide any that pruning had lost.
fn complete_searches(position: &Position, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    let (layout, start) = Layout::of(position);
    if Complete::with_stock_spread(&layout, &start, budget).run(budget) == Ok(Finding::Loss) {
        return Some(Ok(Finding::Loss));
    }
    let answer = Complete::exact(&layout, &start, budget).run(budget);
    Some(answer.map(|finding| finding.map(|steps| start.spell(&layout, position, &steps))))
}

#[test]
fn the_kernel_agrees_with_unpruned_search() {
    compare(&["colorado"], 100, SOLVER);
}

#[test]
fn the_complete_searches_agree_with_unpruned_search() {
    compare(&["colorado"], 300, complete_searches);
}

/// A position of two piles and two packs of four ranks. `heights` are those of the eight foundations.
fn laid_out(piles: [&str; 2], stock: &str, heights: [usize; 8]) -> Position {
    let cards = |text: &str| -> Value { text.split_whitespace().collect() };
    let orders = ["A234", "432A"].into_iter().flat_map(|ranks| "CSHD".chars().map(move |suit| (ranks, suit)));
    let foundations: Vec<Value> = orders
        .zip(heights)
        .map(|((ranks, suit), height)| ranks[..height].chars().map(|rank| format!("{rank}{suit}")).collect())
        .collect();
    let game = "title = 'Short'\nfamily = 'storing'\npiles = 2\npack = { decks = 2, ranks = 4 }";
    written(
        game,
        &[],
        json!({ "piles": { "tableau": piles.map(cards), "stock": cards(stock), "foundations": foundations } }),
    )
}

#[track_caller]
fn assert_complete_searches_win(position: &Position) {
    assert_verdict(position, Verdict::Winnable);
    assert!(matches!(complete_searches(position, &mut Budget::of_nodes(10_000)), Some(Ok(Finding::Win(_)))));
}

#[test]
fn a_card_is_not_safe_while_another_copy_is_in_play() {
    assert_complete_searches_win(&laid_out(["4S 4D 3S AS 3S", "2S"], "", [4, 2, 4, 3, 4, 1, 4, 4]));
}

#[test]
fn a_card_is_not_safe_if_its_pile_would_be_refilled() {
    assert_complete_searches_win(&laid_out(["AS", "4D AH 2C"], "4s 4c ac 3c", [4, 3, 4, 3, 0, 3, 3, 4]));
}

#[test]
fn a_card_is_blocked_under_one_that_must_follow_it_but_not_in_the_stock() {
    let heights = [1, 4, 4, 4, 4, 4, 4, 4];
    for (position, blocked) in
        [(laid_out(["2C 3C", "4C"], "", heights), true), (laid_out(["3C", "4C"], "2c", heights), false)]
    {
        let (layout, board) = Layout::of(&position);
        assert_eq!(is_blocked(&layout, &board), blocked);
        assert_verdict(&position, if blocked { Verdict::Unwinnable } else { Verdict::Winnable });
    }
}

#[test]
fn a_win_with_the_stock_spread_is_no_win() {
    let position = laid_out(["3C", "3S"], "2c 2s 4c 4s", [1, 1, 4, 4, 4, 4, 4, 4]);
    let ((layout, start), budget) = (Layout::of(&position), &mut Budget::of_nodes(1000));
    assert_eq!(Complete::with_stock_spread(&layout, &start, budget).run(budget), Ok(Finding::Nothing));
}

#[test]
fn the_largest_games_are_served() {
    for words in ["piles = 30\npack.decks = 4", "piles = 192\npack = { decks = 4, suits = 1 }"] {
        let game = Game::from_toml(&format!("title = 'Large'\nfamily = 'storing'\n{words}")).unwrap();
        let outcome = crate::solver::solve(&game.deal_with(Dice::new(0).rng()), Limits::nodes(200_000));
        assert_eq!(outcome.verdict, Verdict::Winnable, "{words}");
    }
}
