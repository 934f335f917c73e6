//! Rules that are easy to get wrong, and the reasons given for refusing a move.

use serde_json::json;

use super::{deal, game, legal, piles, play, refusal, text, with_rest_in_stock};
use crate::rules::{Game, Move, Place};

const SPADES_DOWN: &str = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S";
const CLUBS_UP: &str = "AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC";

#[test]
fn a_refusal_says_what_the_rule_is() {
    let table =
        with_rest_in_stock("klondike", json!({ "tableau": piles("6H | 7D | | 2c KS | 9S 8H") })).unwrap();
    for (played, reason) in [
        ("6H:t1-t2", "a red 6 goes on a black 7"),
        ("6H:t1-t3", "only a King can fill a space"),
        ("KS:t4-t1", "a King goes on no other card"),
        ("6H:t1-f3", "this foundation takes the Ace of hearts next"),
        ("9S:t5-f2", "the 9 of spades is covered"),
        ("6H:t1-t8", "this game has no pile t8"),
        ("redeal", "the stock must run out before the waste is turned over"),
    ] {
        assert_eq!(refusal(&table, played), reason);
    }
    assert_eq!(
        refusal(&deal("freecell build=suit", "1"), "6S:t1-t2"),
        "the 6 of spades goes on the 7 of spades"
    );
    assert_eq!(
        refusal(&deal("accordion", "1"), "9H:t3-t2"),
        "the 9 of hearts and the 2 of diamonds share neither suit nor rank"
    );
    assert_eq!(refusal(&deal("clock", "1"), "6H:t13-t5"), "a 6 goes under pile 6");
}

#[test]
fn a_refusal_does_not_tell_where_a_face_down_card_is() {
    let table = |written| with_rest_in_stock("klondike", json!({ "tableau": piles(written) })).unwrap();
    assert_eq!(refusal(&table("2c KS"), "2C:t1-t2"), refusal(&table("3c KS"), "2C:t1-t2"));
}

#[test]
fn a_removed_spider_suit_is_out_of_play() {
    let start =
        with_rest_in_stock("spider", json!({ "tableau": piles(&format!("4d {SPADES_DOWN} | 2H AS")) }));
    let removed = play(start.unwrap(), "AS:t2-t1");
    assert_eq!((text(removed.pile(Place::Tableau(0))), removed.piles().founded()), ("4D".into(), 13));
    assert_eq!(refusal(&removed, "AS:f1-t2"), "cards stay on the foundations");
    assert!(legal(&removed).iter().all(|listed| !listed.contains(":f")));
}

#[test]
fn a_pass_through_the_stock_keeps_its_order() {
    for spec in ["klondike", "klondike draw=1", "double-klondike", "florentine", "pyramid"] {
        let start = deal(spec, "7");
        let mut position = start.clone();
        while position.play(Move::Draw).is_ok() {}
        assert_eq!(play(position, "redeal draw").piles(), start.piles(), "{spec}");
    }
}

#[test]
fn a_second_ace_waits_for_the_first_king() {
    let written = json!({ "tableau": piles("AC | KC"), "foundations": piles(CLUBS_UP) });
    let position = with_rest_in_stock("double-klondike", written).unwrap();
    assert_eq!(refusal(&position, "AC:t1-f1"), "this foundation takes the King of clubs next");
    assert_eq!(play(position, "KC:t2-f1 AC:t1-f1").score(), 14);
}

#[test]
fn the_centre_of_the_cross_is_a_reserve() {
    let written =
        json!({ "tableau": piles("9C | | 8D | 8H | AS"), "foundations": piles("5C"), "waste": ["KD"] });
    let reserve = with_rest_in_stock("florentine", written.clone()).unwrap();
    assert_eq!(legal(&reserve), ["8D:t3-t2", "8H:t4-t1", "KD:w-t2", "KD:w-t5", "draw"]);
    let pile = legal(&with_rest_in_stock("florentine centre=pile", written).unwrap());
    assert!(pile.contains(&"8D:t3-t1".into()) && pile.contains(&"9C:t1-t2".into()));
}

#[test]
fn an_emptied_colorado_pile_takes_the_waste_card_or_else_the_stock_top() {
    let mut tableau = vec![json!(["AC"]), json!(["2C"])];
    tableau.extend(
        "456789TJQ".chars().flat_map(|rank| [json!([format!("{rank}H")]), json!([format!("{rank}D")])]),
    );
    let written = json!({ "tableau": tableau, "waste": ["9S"], "stock": ["8s"] });
    let position = play(with_rest_in_stock("colorado bases=found", written).unwrap(), "AC:t1-f1 2C:t2-f1");
    assert_eq!([0, 1].map(|pile| text(&position.piles().tableau[pile])), ["9S", "8S"]);
}

#[test]
fn a_labyrinth_grace_frees_one_card_once_the_stock_is_out() {
    let narrow =
        Game::from_toml("title = 'Narrow'\nparent = 'labyrinth'\nwidth = 1\npack.ranks = 3").unwrap();
    let written = json!({ "tableau": piles("3C | 2C | 2S | 3S"), "foundations": piles("AC | AS | AH 2H 3H | AD 2D 3D") });
    let position = narrow.position(serde_json::from_value(json!({ "piles": written })).unwrap()).unwrap();
    assert_eq!(legal(&position), ["2C:t1-f1", "2S:t1-f2"]);
    assert_eq!(legal(&play(position, "2C:t1-f1")), ["3C:t1-f1"]);
}

#[test]
fn forced_harbacue_bars_dealing_while_a_pile_can_move() {
    assert_eq!(legal(&play(deal("harbacue", "1"), "draw")), ["2D:t2-t1", "draw"]);
    assert_eq!(legal(&play(deal("harbacue moves=forced", "1"), "draw")), ["2D:t2-t1"]);
}

#[test]
fn the_deeper_of_two_twins_can_be_named() {
    let double =
        Game::from_toml("title = 'Twins'\nparent = 'double-klondike'\ntableau.runs = 'heap'").unwrap();
    let setup =
        with_rest_in_stock("double-klondike", json!({ "tableau": piles("7D 2C 7D | 8S") })).unwrap().setup();
    let position = double.position(setup).unwrap();
    assert_eq!(position.carry(Place::Tableau(0), 3, Place::Tableau(1)).to_string(), "7D#2:t1-t2");
    assert_eq!(text(play(position, "7D#2:t1-t2").pile(Place::Tableau(1))), "8S 7D 2C 7D");
}

#[test]
fn an_undone_draw_is_remembered() {
    let mut start = game("klondike").deal("1".parse().unwrap());
    let unseen = start.seen().unseen().len();
    start.remember(&start.after(Move::Draw).unwrap());
    assert_eq!((unseen, start.seen().unseen().len()), (42, 39));
    assert!(deal("klondike thoughtful=yes", "1").seen().unseen().is_empty());
}
