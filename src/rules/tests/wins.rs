//! Every building game can be won, and is not won too soon.

use serde::Deserialize;
use serde_json::json;

use super::{game, piles, play, with_rest_in_stock};
use crate::cards::DealNumber;
use crate::rules::{Game, Setup};

/// A whole deal or, where those hardly ever come out, an endgame.
#[derive(Deserialize)]
struct Win {
    game: String,
    deal: Option<DealNumber>,
    #[serde(flatten)]
    setup: Setup,
    moves: String,
}

#[test]
#[allow(clippy::disallowed_methods, reason = "it is a test")]
fn every_building_game_is_won_by_its_last_move_and_no_sooner() {
    let file =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/building-wins.jsonl"));
    let wins: Vec<Win> = file.unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for game in Game::builtins().filter(|game| game.rules().model().is_some()) {
        let win = wins.iter().find(|win| win.game == game.name());
        let win = win.unwrap_or_else(|| panic!("{} has no win", game.name()));
        let start =
            win.deal.map_or_else(|| game.position(win.setup.clone()).unwrap(), |deal| game.deal(deal));
        let (all_but_last, last) = win.moves.rsplit_once(' ').unwrap();
        let near_miss = play(start, all_but_last);
        assert!(!near_miss.is_won() && play(near_miss, last).is_won(), "{}", game.name());
    }
}

#[test]
fn piles_of_the_right_size_in_the_wrong_order_are_no_win() {
    let suit =
        |letter: char| "KQJT98765432A".chars().map(|rank| format!("{rank}{letter} ")).collect::<String>();
    let suits = ['C', 'S', 'H', 'D'].map(suit).join("|");
    let ranks: Vec<String> =
        "A23456789TJQK".chars().map(|rank| format!("{rank}C {rank}S {rank}H {rank}D")).collect();
    for (spec, finished, swapped) in [
        ("curds-and-whey", &suits, ["5C", "5S"]),
        ("valentine", &suits, ["5C", "6C"]),
        ("pile-on", &ranks.join("|"), ["5C", "6C"]),
    ] {
        let is_won =
            |written: &str| with_rest_in_stock(spec, json!({ "tableau": piles(written) })).unwrap().is_won();
        let [one, other] = swapped;
        assert!(is_won(finished), "{spec}");
        assert!(!is_won(&finished.replace(one, "?").replace(other, one).replace('?', other)), "{spec}");
    }
}

#[test]
fn a_gallery_with_two_rows_changed_over_is_no_win() {
    let row = |ranks: &str| {
        let pile = |suit: char| ranks.chars().map(|rank| format!("{rank}{suit}")).collect::<Vec<_>>();
        "CSHDCSHD".chars().map(pile).collect::<Vec<_>>()
    };
    let is_won = |rows: [&str; 3]| {
        let tableau = [vec![vec![]; 8], rows.map(row).concat()].concat();
        let setup = json!({ "piles": { "tableau": tableau, "foundations": [row("A").concat()] } });
        game("picture-gallery").position(serde_json::from_value(setup).unwrap()).unwrap().is_won()
    };
    assert!(is_won(["47TK", "369Q", "258J"]));
    assert!(!is_won(["369Q", "47TK", "258J"]));
}
