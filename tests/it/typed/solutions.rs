//! Solutions in other solvers' words.

use patience::formats::read_moves;
use patience::rules::{Move, Place, Position};
use serde_json::json;

use super::{deal, game};

#[track_caller]
fn moves(text: &str, start: &Position) -> String {
    Vec::from_iter(read_moves(text, start).unwrap().iter().map(Move::to_string)).join(" ")
}

#[test]
fn column_ten_may_be_written_0() {
    let start = game("freecell").with_rules([("columns", "10")]).unwrap().deal("1".parse().unwrap());
    assert_eq!(moves("0a 0b", &start), moves("10a 10b", &start));
    assert!(moves("0a", &start).ends_with(":t10-c1"));
}

#[test]
fn patsolve_names_cards() {
    let text = "A winner.\n4 moves.\n6S to temp\n3D to temp\n2C to temp\nAC out\n2C out\n6C to 7D\n";
    let start = deal("freecell", 1);
    assert!(read_moves(text, &start).unwrap_err().to_string().starts_with("move 6 (6C to 7D)"));
    let legal = text.replace("6C to 7D", "9C to temp");
    assert_eq!(moves(&legal, &start), "6S:t1-c1 3D:t6-c2 2C:t6-c3 AC:t6-f1 2C:c3-f1 9C:t2-c3");
    let slip = read_moves(&legal.replace("3D to temp", "3D to tmep"), &start).unwrap_err();
    assert!(slip.to_string().starts_with("move 2 "), "{slip}");
}

#[test]
fn black_hole_solver_plays_to_the_waste() {
    let start = deal("black-hole", 1);
    let Some(&first @ Move::Shift { from: Place::Tableau(column), .. }) = start.legal_moves().last() else {
        panic!()
    };
    let text =
        format!("Solved!\nMove a card from stack {column} to the foundations\n\nInfo: Card moved is KS\n");
    assert_eq!(moves(&text, &start), first.to_string());
    assert_eq!(moves("Deal talon\nDeal talon", &deal("golf", 1)), "draw draw");
}

#[test]
fn a_run_of_mixed_suits_crosses_by_an_empty_column_if_its_count_is_right() {
    let down_from = |top: usize, bottom: usize, suit: char| {
        Vec::from_iter("A23456789TJQK"[bottom - 1..top].chars().rev().map(|rank| format!("{rank}{suit}")))
    };
    let piles = json!({
        "foundations": [down_from(13, 1, 'C'), down_from(13, 1, 'D')],
        "tableau": [down_from(13, 6, 'S'), ["5S", "4S", "3H", "2H"], down_from(13, 4, 'H'), ["AH", "AS"], ["2S", "3S"]],
    });
    let start =
        game("simple-simon").position(serde_json::from_value(json!({ "piles": piles })).unwrap()).unwrap();
    assert_eq!(moves("Move 4 cards from stack 1 to stack 0", &start), "3H:t2-t6 5S:t2-t1 3H:t6-t1");
    assert_eq!(moves("21", &start), "3H:t2-t6 5S:t2-t1 3H:t6-t1");
    for wrong in ["Move 3 cards from stack 1 to stack 0", "Move 1 cards from stack 1 to stack 2", "23v3"] {
        assert!(read_moves(wrong, &start).unwrap_err().to_string().starts_with(&format!("move 1 ({wrong})")));
    }
}
