use serde_json::json;

use super::*;
use crate::rules::Game;
use crate::solver::kernels::differential::{Dice, compare_on, written};
use crate::solver::search::Finding;
use crate::testing::house_ruled;

fn with_ranks(ranks: usize) -> Game {
    let mut definition = Game::builtin("florentine").unwrap().definition().clone();
    definition.insert("pack".into(), json!({ "ranks": ranks }));
    Game::from_definition(definition.into()).unwrap()
}

/// A deal played carelessly until its last pass is nearly over. Random endgames are hardly ever lost.
fn late_in_a_deal(dice: &mut Dice) -> Position {
    let game = house_ruled(&with_ranks(dice.within(5..=13)), dice);
    let (mut position, stock) = (game.deal_with(dice.rng()), dice.within(0..=6));
    while position.piles().stock.len() > stock
        || position.redeals_left() != Some(0) && !position.piles().waste.is_empty()
    {
        position.play(dice.pick(&position.legal_moves())).unwrap();
    }
    position
}

/// Without the beam, whose wins would hide any that pruning had lost.
fn complete_search(position: &Position, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    let (cross, read) = read(position)?;
    let answer = Complete::search(&cross, cross.settled(read), budget).run(budget);
    Some(answer.map(|finding| finding.map(|steps| cross.spell(read, &steps))))
}

#[test]
fn the_kernel_agrees_with_unpruned_search() {
    compare_on(100, solve, late_in_a_deal);
}

#[test]
fn the_complete_search_agrees_with_unpruned_search() {
    compare_on(200, complete_search, late_in_a_deal);
}

#[test]
fn a_base_card_stays_down_to_hold_a_card_of_the_highest_rank() {
    let piles = json!({
        "tableau": [["2S", "AD"], ["4D"], ["3S"], ["4S"], ["4C"]],
        "foundations": [["AC", "2C"], [], ["AH", "2H"], []],
        "waste": ["3D", "2D", "3C", "3H", "AS", "4H"],
    });
    let mut position = written(&with_ranks(4).to_toml(), &[("passes", "1")], json!({ "piles": piles }));
    let search = |position: &Position| complete_search(position, &mut Budget::of_nodes(10_000));
    assert!(matches!(search(&position), Some(Ok(Finding::Win(_)))));
    position.play("AD:t1-f4".parse().unwrap()).unwrap();
    assert_eq!(search(&position), Some(Ok(Finding::Loss)));
}
