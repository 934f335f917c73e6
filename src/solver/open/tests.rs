use crate::rules::{Game, Position};
use crate::solver::differential::{Dice, compare, compare_on};
use serde_json::json;

#[test]
fn agrees_with_unpruned_search() {
    let games = ["freecell", "penguin", "flower-garden", "eight-off", "seahaven-towers", "king-albert"];
    compare(&games, 600, super::solve);
}

/// A short deal with so little room that about half are lost.
fn cramped_deal(dice: &mut Dice) -> Position {
    let has_reserve = dice.one_in(3);
    let reserve = json!({ "to": "reserve", "cards": dice.within(2..=6) });
    let rest = json!({ "cards": "rest" });
    let definition = json!({
        "title": "Cramped",
        "family": "building",
        "pack": { "ranks": dice.within(4..=8) },
        "deal": if has_reserve { json!([reserve, rest]) } else { json!([rest]) },
        "cells": if has_reserve { 0 } else { dice.within(0..=3) },
        "tableau": {
            "piles": dice.within(3..=5),
            "build": dice.pick(&["alternate", "alternate", "any", "suit"]),
            "runs": if has_reserve { "single" } else { dice.pick(&["single", "supermove", "any"]) },
            "spaces": if has_reserve { "any" } else { dice.pick(&["any", "any", "kings", "none"]) },
        },
        "foundations": { "worry-back": dice.one_in(2) },
    });
    Game::from_definition(definition).unwrap().deal_with(dice.rng())
}

#[test]
fn agrees_with_unpruned_search_on_cramped_deals() {
    compare_on(600, super::solve, cramped_deal);
}
