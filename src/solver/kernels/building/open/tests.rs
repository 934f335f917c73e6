use serde_json::{Value, json};

use crate::cards::{Card, Suit};
use crate::rules::{Game, Position};
use crate::solver::kernels::differential::{assert_verdict, compare, compare_on};
use crate::solver::search::Budget;
use crate::solver::{Limits, Verdict, solve};
use crate::testing::{Dice, oracle, written};

#[test]
fn agrees_with_unpruned_search() {
    let games = ["freecell", "penguin", "flower-garden", "eight-off", "seahaven-towers", "king-albert"];
    compare(&games, 600, super::solve);
}

/// A short deal with so little room that many are lost.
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

/// A position under some rule words. The cards that it does not name are on the foundations.
fn laid_out(ranks: u8, words: &str, columns: &[&str], reserve: &str) -> Position {
    let cards = |text: &str| -> Value { text.split_whitespace().collect() };
    let is_home = |card: &String| !reserve.contains(card) && !columns.concat().contains(card);
    let foundation = |suit| -> Value {
        (1..=ranks).map(|rank| Card::new(rank, suit).to_string()).filter(is_home).collect()
    };
    let to_reserve = if reserve.is_empty() { "" } else { "{ to = 'reserve' }," };
    let rule_file = format!(
        "title = 'Trap'\nfamily = 'building'\npack.ranks = {ranks}\ndeal = [{to_reserve} {{ cards = 'rest' }}]\n\
         tableau.piles = {}\n{}",
        columns.len(),
        words.replace(", ", "\n"),
    );
    let tableau: Value = columns.iter().copied().map(cards).collect();
    let piles =
        json!({ "tableau": tableau, "foundations": Suit::ALL.map(foundation), "reserve": cards(reserve) });
    written(&rule_file, &[], json!({ "piles": piles }))
}

#[track_caller]
fn assert_winnable_but_declined(position: &Position) {
    assert_eq!(oracle::can_reach(position, 100_000, Position::is_won), Some(true));
    assert_eq!(super::solve(position, &mut Budget::of_nodes(100_000)), None);
}

#[test]
fn a_card_is_not_safe_while_its_child_may_have_to_hold_another() {
    let position = laid_out(5, "tableau.spaces = 'none'", &["5H", "5C 4C 5S 5D 4D 2D 3D 4S"], "");
    assert_verdict(&position, Verdict::Winnable);
}

#[test]
fn a_card_is_not_safe_while_its_child_may_have_to_come_back() {
    for (worry_back, verdict) in [(true, Verdict::Winnable), (false, Verdict::Unwinnable)] {
        let words = format!("tableau.spaces = 'none', foundations.worry-back = {worry_back}");
        assert_verdict(&laid_out(5, &words, &["5H", "5C 5S 5D 4D 2D 3D"], ""), verdict);
    }
}

#[test]
fn building_in_any_suit_a_card_is_not_safe_by_the_other_colour_alone() {
    let words = "tableau.build = 'any', tableau.spaces = 'kings', foundations.worry-back = true";
    let columns = ["3S 5H 2H 4H 4C 5S 2C", "5D 4D 3C 3D AH 5C AD", "2D 3H AC 2S AS 4S"];
    assert_verdict(&laid_out(5, words, &columns, ""), Verdict::Winnable);
}

#[test]
fn a_card_that_left_its_cell_for_a_parent_goes_back_when_it_is_in_the_way() {
    let words = "cells = 3, tableau.spaces = 'none', foundations.worry-back = true";
    let columns = ["AD 4H 3S 4C 4S 3H", "AS 2S AH 4D AC", "2D 2C 3C 2H 3D"];
    assert_verdict(&laid_out(4, words, &columns, ""), Verdict::Winnable);
}

#[test]
fn a_bridge_is_tried_in_every_suit() {
    let position = laid_out(4, "tableau.build = 'any'", &["4D", "3D AH 4C 2H"], "3C 3S 3H 4H 4S");
    assert_verdict(&position, Verdict::Winnable);
}

#[test]
fn alike_cards_are_told_apart_once_their_suits_come_into_play() {
    let columns = ["AD 4S 4D 5S 5C", "6S 6H 2C 2D 3D", "4C AC AS 5H", "3S AH 2H 5D", "6C 2S 3C 4H"];
    assert_verdict(&laid_out(6, "", &columns, "3H 6D"), Verdict::Winnable);
}

#[test]
fn a_reserve_is_declined_where_only_its_kings_could_fill_a_space() {
    let words = "tableau.build = 'suit', tableau.spaces = 'kings'";
    let columns = ["2D 5D 5H", "5S 2C 3S", "AH 2H 3H", "AS AD 3C", "2S 4C"];
    assert_winnable_but_declined(&laid_out(5, words, &columns, "4H 5C 3D 4S 4D AC"));
}

#[test]
fn a_loss_is_not_claimed_where_a_king_could_go_on_an_ace() {
    let words = "tableau.wrap = true, tableau.spaces = 'none'";
    assert_winnable_but_declined(&laid_out(3, words, &["3C 2C AC", "3H 2H AH 2D 3D"], ""));
}

#[test]
fn a_reserve_with_millions_of_bridges_is_declined() {
    let cards = (2..=12).flat_map(|rank| Suit::ALL.map(|suit| format!("{} ", Card::new(rank, suit))));
    let position =
        laid_out(13, "tableau.build = 'any'", &["KC KS KH KD", "AC AS AH AD"], &cards.collect::<String>());
    assert_eq!(super::solve(&position, &mut Budget::of_nodes(100_000)), None);
}

/// The verdicts are those of fc-solve 5.0.
#[test]
fn decides_microsofts_deals() {
    let game = Game::builtin("freecell").unwrap();
    for (deal, verdict) in
        [("1", Verdict::Winnable), ("617", Verdict::Winnable), ("11982", Verdict::Unwinnable)]
    {
        assert_eq!(solve(&game.deal(deal.parse().unwrap()), Limits::nodes(200_000)).verdict, verdict);
    }
}
