//! Small building games made up from nothing, out of every word that a rule file has.
//!
//! Most words keep their usual value, so that each pruning rule meets each unusual word nearly alone.

use serde_json::{Value, json};

use super::Dice;
use crate::rules::Game;

/// Gives some keys of a table one of their listed values, each with a chance of one in `rarity`.
fn vary(table: &mut Value, choices: &Value, rarity: usize, dice: &mut Dice) {
    for (key, values) in choices.as_object().unwrap() {
        if dice.one_in(rarity) {
            table[key] = dice.pick(values.as_array().unwrap());
        }
    }
}

fn group(mut words: Value, refills: &Value, rarity: usize, dice: &mut Dice) -> Value {
    let choices = json!({
        "build": ["alternate", "suit", "colour", "any", "other-suit", "free", "none"],
        "direction": ["up", "either", "either", "chosen"],
        "step": [2],
        "wrap": [true],
        "equals": [true],
        "runs": ["single", "any", "whole", "suit", "supermove", "heap", "one-or-all", "colour", "pick"],
        "spaces": ["any", "kings", "none", "single"],
        "base": [1, 2, "K"],
        "limit": [1, 2, 3, 4],
        "refill": refills,
        "blind": [true],
        "closes": [true],
    });
    vary(&mut words, &choices, rarity, dice);
    words
}

fn foundations(rarity: usize, dice: &mut Dice) -> Value {
    let choices = json!({
        "piles": [0, 4],
        "bases": ["dealt", "first-card", "beak", "chosen", "own"],
        "starts": [[2], ["K"], [1, 2], ["2S", "AH", "3C", "AD"]],
        "build": ["alternate", "any"],
        "order": ["down", "chosen", "osmosis"],
        "step": [2],
        "ranks": [[2, 1, "K"], [1, 2, 2, 1, "K", "K"]],
        "cards": [2, 3, 6],
        "take": ["suits", "ranks"],
        "discard": ["manual"],
        "keeps-first": [true, false],
        "closes": [true],
    });
    let mut words = json!({ "worry-back": dice.one_in(4) });
    vary(&mut words, &choices, rarity, dice);
    words
}

fn attempt(dice: &mut Dice) -> Value {
    let (rarity, decks) = (dice.pick(&[5, 10, 20, 40]), if dice.one_in(4) { 2 } else { 1 });
    let usual = json!({
        "build": ["alternate", "suit", "any"],
        "runs": ["single", "any", "any"],
        "spaces": ["any", "kings", "none"],
        "piles": [1, 2, 2, 3, 3, 4],
    });
    let mut tableau = json!({});
    vary(&mut tableau, &usual, 1, dice);
    let refills = json!([["stock"], ["waste"], ["waste", "stock"], ["side"], ["side", "waste", "stock"]]);
    let deals = dice.pick(&["none", "waste", "waste", "columns"]);
    let mut words = json!({
        "title": "Made up",
        "family": "building",
        "pack": { "decks": decks, "ranks": dice.within(3..=if decks == 1 { 5 } else { 3 }) },
        "tableau": group(tableau, &refills, rarity, dice),
        "foundations": foundations(rarity, dice),
        "stock": { "deals": deals, "deal-on-empty": dice.one_in(2), "passes": dice.pick(&[json!(1), json!(1), json!(2), json!("unlimited")]) },
        "redeal": {},
    });
    if dice.one_in(2 * rarity) {
        let cross = json!({ "piles": [5], "shape": ["cross"], "centre": ["reserve"] });
        vary(&mut words["tableau"], &cross, 1, dice);
    }
    vary(&mut words["pack"], &json!({ "suits": [1, 2] }), 8, dice);
    vary(&mut words["stock"], &json!({ "draw": [2, 3, "3-2-1", "1-2"] }), 3, dice);
    vary(&mut words["stock"], &json!({ "hand": [true], "auto": [true], "to": ["side"] }), rarity, dice);
    let redeals = json!({ "gather": ["left", "right", "bottoms"], "first": ["top"], "shuffle": [true] });
    vary(&mut words["redeal"], &redeals, rarity / 2, dice);
    let again = [
        json!([{ "cards": 1 }]),
        json!([{ "cards": "packets", "size": 2 }]),
        json!([{ "face": "down" }, {}]),
    ];
    words["redeal"]["deal"] = dice.pick(&again);
    vary(&mut words, &json!({ "cells": [1, 2], "goal": ["order"] }), rarity, dice);
    words["deal"] = deal(&mut words, deals == "none", rarity, dice).into();
    if dice.one_in(rarity) {
        words["foundations"] =
            json!({ "piles": 4, "worry-back": dice.one_in(4), "transfer": dice.one_in(2) });
        let mut more = foundations(rarity, dice);
        (more["piles"], more["order"]) =
            (dice.pick(&[4, 4, 2]).into(), dice.pick(&["down", "down", "up"]).into());
        words["more-foundations"] = json!([more]);
    }
    words["bars"] = (0..2).flat_map(|_| dice.one_in(rarity).then(|| bar(dice))).collect();
    words
}

/// The steps of a deal, and any further groups that they fill.
fn deal(words: &mut Value, deals_all: bool, rarity: usize, dice: &mut Dice) -> Vec<Value> {
    let mut steps = Vec::new();
    if dice.one_in(3) {
        let zone = dice.pick(&["reserve", "reserve", "tableau"]);
        let side = json!({ "name": "side", "zone": zone, "piles": dice.within(1..=2) });
        let refills = json!([["stock"], ["waste", "stock"], ["reserve"]]);
        words["groups"] = json!([group(side, &refills, rarity.min(8), dice)]);
        steps.push(json!({ "to": "side", "cards": dice.within(1..=2), "face": dice.pick(&["up", "down"]) }));
    }
    if dice.one_in(6) {
        words["reserve"] = dice.pick(&["open", "stacked", "filling"]).into();
        steps.push(json!({ "to": "reserve", "cards": dice.within(1..=4) }));
    }
    if dice.one_in(rarity) {
        steps.push(json!({}));
    }
    if dice.one_in(3) {
        steps.push(json!({ "face": "down" }));
    }
    steps.push(json!({ "cards": if deals_all { json!("rest") } else { json!(dice.within(1..=3)) } }));
    steps
}

fn bar(dice: &mut Dice) -> Value {
    let choices = json!({
        "from": [["tableau"], ["side"], ["waste"], ["stock"], ["t1"], ["foundations"], ["cells"]],
        "to": [["tableau"], ["side"], ["foundations"], ["t2"], ["f1"]],
        "onto": ["spaces", "cards"],
        "until": ["stock", "redeal", "base", "side", "tableau"],
    });
    let mut bar = json!({});
    vary(&mut bar, &choices, 2, dice);
    bar
}

pub(crate) fn made_up_building_game(dice: &mut Dice) -> Game {
    std::iter::repeat_with(|| Game::from_definition(attempt(dice))).find_map(Result::ok).unwrap()
}
