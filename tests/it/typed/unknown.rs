//! Tables with cards that nobody knows.

use patience::formats::Record;
use patience::rules::Move;
use serde_json::json;

use super::writing::{Faces, Hand, PLAIN};
use super::{assert_refused, deal, record};
use crate::command::{pipe, run};

const VISIBLE: Hand = Hand { faces: Faces::Unknown, ..PLAIN };

#[test]
fn a_table_typed_by_its_visible_cards_is_known_as_its_player_knows_it() {
    for name in ["klondike", "spider", "tri-peaks", "pyramid", "canfield", "clock", "harbacue", "labyrinth"] {
        let fresh = deal(name, 7);
        let typed = record(&VISIBLE.write(&fresh), Some(fresh.game()), &[]).unwrap();
        assert_eq!(typed.seen().unwrap(), fresh.seen(), "{name}");
        assert_eq!(Record::from_link(&typed.to_link()).unwrap(), typed);
        assert_ne!(typed.guess(1).unwrap(), typed.guess(2).unwrap());
        assert_eq!(typed.guess(1).unwrap().seen(), fresh.seen());
    }
}

#[test]
fn a_guess_at_a_pyramid_guesses_its_discards_too() {
    let mut position = deal("pyramid", 1);
    for _ in 0..12 {
        position.play(position.legal_moves()[0]).unwrap();
    }
    assert!(position.piles().cards().count() < 50);
    let typed = record(&VISIBLE.write(&position), Some(position.game()), &[]).unwrap();
    for seed in 0..5 {
        let guess = typed.guess(seed).unwrap();
        assert_eq!(guess.piles().stock.len(), position.piles().stock.len());
        assert_eq!(guess.legal_moves(), position.legal_moves());
    }
}

#[test]
fn a_card_that_turns_up_must_be_named_before_play_goes_on() {
    let table = VISIBLE.write(&deal("klondike", 1));
    let mut typed: Record = table.parse().unwrap();
    typed.moves.push("AH:t6-f3".parse().unwrap());
    assert!(typed.seen().unwrap_err().to_string().contains("a ?? lies face up in t6"));
    assert!(typed.guess(1).is_ok());
    typed.moves.push(Move::Draw);
    assert!(typed.guess(1).unwrap_err().to_string().contains("before move 2"));
    assert_refused(&table.replacen("?? ", "", 1), Some("klondike"), "51 cards, but the pack has 52");
    assert_refused(&table.replace("QH", "AS"), Some("klondike"), "AS is there twice");
}

#[test]
fn the_command_advises_on_unknown_cards_and_solves_only_guesses() {
    let table = VISIBLE.write(&deal("klondike", 1));
    pipe("solve --file -", &table).refused("(??)").refused("--guess N");
    let advice = pipe("advise --file - --json", &table).ok().json();
    let dealt = run("advise klondike 1 --json").json();
    assert_eq!((&advice["advice"], &advice["win_chance"]), (&dealt["advice"], &dealt["win_chance"]));
    assert_eq!(advice["piles"]["tableau"][1], json!(["??", "TS"]));

    // The Jack is free if it is the upper card, and is shut in for good under the Queen.
    let home = |suit: char, ranks: &str| Vec::from_iter(ranks.chars().map(|rank| format!("{rank}{suit}")));
    let all = "A23456789TJQK";
    let piles = json!({
        "foundations": [home('C', all), home('S', all), home('H', all), home('D', &all[..10])],
        "tableau": [["??", "??"], ["KD"]],
    });
    let endgame =
        json!({"game": "freecell", "rules": {"cells": 0, "spaces": "kings", "columns": 4}, "piles": piles});
    let endgame = endgame.to_string();
    let reply = pipe("solve --file - --guess 20 --json", &endgame).ok().json();
    let counts = ["winnable", "unwinnable"].map(|key| reply[key].as_u64().unwrap());
    assert_eq!((counts[0] + counts[1], &reply["verdict"]), (20, &json!("unknown")));
    assert!(counts[0] > 0 && counts[1] > 0 && reply["share"] == counts[0] as f64 / 20.0, "{reply}");
    assert!(pipe("solve --file - --guess 20", &endgame).stdout.contains("it depends on the unknown cards"));
}
