use serde_json::{Value, json};

use super::*;
use crate::rules::Game;
use crate::solver::differential::{Dice, compare, compare_on, endgame};

/// A short pack on few columns, under any rules that the kernel decides. About a third of these are lost.
fn cramped(dice: &mut Dice) -> Position {
    let packs = dice.within(1..=2);
    let ranks = dice.within(3..=9 - 2 * packs);
    let columns = dice.within(2..=4);
    let down = dice.within(1..=4).min(4 * packs * ranks / columns - 2);
    let passes: Value = dice.pick(&[json!("unlimited"), json!("unlimited"), json!(1), json!(2), json!(3)]);
    let game = Game::from_definition(json!({
        "title": "Cramped",
        "family": "building",
        "deal": [{ "cards": down, "face": "down" }, { "cards": 1 }],
        "pack": { "decks": packs, "ranks": ranks },
        "tableau": { "piles": columns, "runs": "any", "spaces": dice.pick(&["kings", "kings", "any"]) },
        "foundations": { "piles": 4 * dice.within(1..=packs), "worry-back": !dice.one_in(3) },
        "stock": { "deals": "waste", "draw": dice.pick(&[1, 1, 2, 3, 3]), "passes": passes },
    }))
    .unwrap();
    if dice.one_in(3) { game.deal_with(dice.rng()) } else { endgame(&game, dice.within(8..=22), dice) }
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
