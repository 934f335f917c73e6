//! Written positions: what is refused, and how the rest is read.

use serde_json::json;

use super::{deal, piles, text, with_rest_in_stock};
use crate::cards::Card;
use crate::rules::{Laid, Setup};

fn fault(spec: &str, change: impl Fn(&mut Setup)) -> String {
    let position = deal(spec, "1");
    let mut setup = position.setup();
    change(&mut setup);
    position.game().position(setup).unwrap_err().to_string()
}

#[test]
fn every_game_names_a_missing_or_doubled_card() {
    for game in crate::testing::simple_games() {
        let setup = game.deal("1".parse().unwrap()).setup();
        // A King is discarded alone, so a pyramid cannot miss one.
        let pile = setup.piles.tableau.iter().position(|pile| pile[0].card.rank() < 13).unwrap();
        let card = setup.piles.tableau[pile][0].card.to_string();
        let missing = fault(game.name(), |setup| _ = setup.piles.tableau[pile].remove(0));
        assert!(missing.starts_with(&format!("{card} is missing")), "{}: {missing}", game.name());
        let doubled = fault(game.name(), |setup| setup.piles.tableau[pile].push(card.parse().unwrap()));
        assert!(doubled.starts_with(&format!("{card} is there")), "{}: {doubled}", game.name());
    }
}

#[test]
fn an_unknown_card_is_named() {
    let unread = serde_json::from_value::<Setup>(json!({ "piles": { "waste": ["1X"] } })).unwrap_err();
    assert!(unread.to_string().starts_with("`1X` is not a card"));
    let foreign = fault("spider suits=2", |setup| setup.piles.stock[0].card = Card::from_index(13));
    assert!(foreign.starts_with("AS is not in this game's pack; "), "{foreign}");
}

#[test]
fn cards_in_the_wrong_kind_of_pile_are_refused() {
    let fault_of = |spec, written| with_rest_in_stock(spec, written).unwrap_err().to_string();
    for (spec, written, expected) in [
        ("klondike", json!({ "foundations": piles("AC 3C") }), "f1 has 3C where it takes 2C"),
        ("klondike", json!({ "cells": piles("AC") }), "this game has 0 cells, not 1"),
        (
            "klondike",
            json!({ "tableau": piles("5H 4c 3D") }),
            "in t1, 4C lies face down on 5H, which is face up",
        ),
        ("spider", json!({ "foundations": piles("KC QC") }), "f1 holds only part of a suit"),
        ("florentine", json!({}), "the foundations need a card to show their base rank"),
        ("golf", json!({}), "the waste needs a card to play on"),
        (
            "colorado",
            json!({ "waste": ["2C", "3C"] }),
            "w holds one card at most, so 3C cannot lie there too",
        ),
        ("freecell", json!({}), "this game has no stock to hold KD"),
    ] {
        assert_eq!(fault_of(spec, written), expected);
    }
    assert_eq!(fault("pyramid", |setup| setup.redeals = 3), "these rules allow 2 redeals, not 3");
    assert_eq!(fault("labyrinth", |setup| setup.graces = 2), "these rules allow 1 grace, not 2");
}

#[test]
fn case_is_ignored_where_it_means_nothing() {
    for spec in ["freecell", "golf", "pyramid", "accordion", "flower-garden", "colorado", "labyrinth"] {
        let position = deal(spec, "1");
        let mut setup = position.setup();
        setup.piles.cards_mut().for_each(|laid| *laid = Laid::new(laid.card, !laid.up));
        assert_eq!(position.game().position(setup).unwrap().piles(), position.piles(), "{spec}");
    }
}

#[test]
fn a_down_card_on_top_turns_up() {
    let position = with_rest_in_stock("klondike", json!({ "tableau": piles("2c 9h") })).unwrap();
    assert_eq!(text(&position.piles().tableau[0]), "2c 9H");
}
