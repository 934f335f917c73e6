use super::*;
use crate::rules::Game;
use crate::solver::differential::{Dice, compare_on, house_ruled};

/// A deal played carelessly until its last pass is nearly over. Random endgames are hardly ever lost.
fn late_in_a_deal(dice: &mut Dice) -> Position {
    let mut definition = Game::builtin("florentine").unwrap().definition().clone();
    definition.insert("pack".into(), serde_json::json!({ "ranks": dice.within(5..=13) }));
    let game = house_ruled(&Game::from_definition(definition.into()).unwrap(), dice);
    let (mut position, stock) = (game.deal_with(dice.rng()), dice.within(0..=6));
    let is_late = |position: &Position| position.redeals_left() == Some(0) && position.piles().stock.len() <= stock;
    while !is_late(&position) && !position.is_won() {
        let legal = position.legal_moves();
        if legal.is_empty() {
            break;
        }
        position.play(dice.pick(&legal)).unwrap();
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
