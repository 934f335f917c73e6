//! Pairing, chaining, folding, gaps and discarding, beyond their best-known games.

use serde_json::{Value, json};

use super::{deal, game, legal, piles, play, refusal, text};
use crate::cards::Card;
use crate::rules::{Game, Laid, Position, Setup};
use crate::testing::written;

fn variant(parent: &str, words: &str) -> String {
    format!("title = 'Variant'\nparent = '{parent}'\n{words}")
}

fn fault(parent: &str, words: &str) -> String {
    Game::from_toml(&variant(parent, words)).unwrap_err().to_string()
}

fn tableau(position: &Position) -> String {
    position.piles().tableau.iter().map(|pile| text(pile)).collect::<Vec<_>>().join("|")
}

fn at(game: &str, piles: Value) -> Position {
    written(game, &[], json!({ "piles": piles }))
}

/// PySolFC 3.6.1 accepts each of these lines too, and calls its end a win.
#[test]
fn a_whole_deal_of_each_game_is_won_by_its_last_move() {
    for line in include_str!("../../../tests/fixtures/wins-of-other-families.txt").lines() {
        let (case, moves) = line.split_once(": ").unwrap();
        let ((name, number), (earlier, last)) =
            (case.split_once(' ').unwrap(), moves.rsplit_once(' ').unwrap());
        let nearly = play(deal(name, number), earlier);
        assert!(!nearly.is_won() && play(nearly, last).is_won(), "{case}");
    }
}

#[test]
fn an_empty_tableau_is_no_win_while_other_cards_must_go() {
    let reserves = json!({ "reserves": piles("6S 7S") });
    assert!(!at("giza", reserves.clone()).is_won());
    assert!(written("giza", &[("win", "pyramid")], json!({ "piles": reserves })).is_won());
    assert!(!at("monte-carlo", json!({ "stock": ["6s", "6h"] })).is_won());
}

#[test]
fn cards_without_a_partner_stay_and_do_not_spoil_the_win() {
    let tens = at("block-ten", json!({ "tableau": piles("TC|TS|TH|TD|JC|JH") }));
    assert_eq!((tens.is_won(), tens.score(), legal(&tens)), (false, 2, vec!["JC:t5+JH:t6".into()]));
    assert_eq!(refusal(&tens, "TC:t1"), "a 10 is never discarded");
    assert!(play(tens, "JC:t5+JH:t6").is_won());

    let blocked = at("cover", json!({ "tableau": piles("2C|2S|2H|2D"), "stock": ["3c", "4c"] }));
    assert!(!blocked.is_won() && legal(&blocked).is_empty());
    assert!(at("cover", json!({ "tableau": piles("2C|2S|2H|2D") })).is_won());

    let setup: Setup = serde_json::from_value(json!({ "piles": { "tableau": piles("TC|TS|TH") } })).unwrap();
    assert_eq!(
        game("block-ten").position(setup).unwrap_err().to_string(),
        "TD is missing, and is never discarded"
    );
}

#[test]
fn a_grid_closes_up_only_when_it_is_dealt_to() {
    let start = at("monte-carlo", json!({ "tableau": piles("2C|5S|5H||2H"), "stock": ["9c", "9d"] }));
    assert_eq!(refusal(&start, "2C:t1+2H:t5"), "the two cards must touch, at a side or a corner");
    let paired = play(start, "5S:t2+5H:t3");
    assert!(tableau(&paired).starts_with("2C||||2H|"));
    let dealt = play(paired, "draw");
    assert!(tableau(&dealt).starts_with("2C|2H|9D|9C||"));
    assert_eq!(refusal(&dealt, "draw"), "the stock is empty");
}

#[test]
fn the_end_of_a_row_does_not_touch_the_start_of_the_next() {
    assert_eq!(legal(&at("monte-carlo", json!({ "tableau": piles("||||2C|2H") }))), ["draw"]);
}

#[test]
fn words_that_a_shape_would_ignore_are_refused() {
    assert!(fault("pyramid", "neighbours = 'touching'").contains("needs shape = \"grid\""));
    assert!(fault("nestor", "columns = [6, 6]").contains("these hold 12 of the 52 cards"));
    assert!(fault("block-ten", "also = [[9, 11]]").contains("9 already has a partner"));
    assert!(fault("golf", "holes = 2").contains("the tableau must hold all 52 cards"));
    assert!(fault("accordion", "jumps = [2, 2]").contains("2 is there twice"));
}

#[test]
fn a_pile_jumps_as_far_and_whichever_way_the_rules_say() {
    let row = |words: &str| {
        at(
            &variant("accordion", &format!("pack.cards = 3\n{words}")),
            json!({ "tableau": piles("2C|5H|9C") }),
        )
    };
    assert_eq!(refusal(&row(""), "9C:t3-t1"), "a pile moves one or three places to its left");
    assert_eq!(legal(&row("jumps = [2]\ndirection = 'both'")), ["2C:t1-t3", "9C:t3-t1"]);
    let rightwards = row("jumps = [1, 2]\ndirection = 'right'");
    assert_eq!(refusal(&rightwards, "9C:t3-t1"), "a pile moves one or two places to its right");
    assert_eq!(tableau(&play(rightwards, "2C:t1-t3")), "5H|9C 2C");
}

#[test]
fn a_house_rule_may_choose_the_jumps() {
    let offer = "[house-rules.jumps]\nsets = 'jumps'\nvalues = ['far', 'near']\nmeans = { far = [1, 3], near = [1, 2] }";
    let near = Game::from_toml(&variant("harbacue", offer)).unwrap().with_rules([("jumps", "near")]).unwrap();
    assert!(
        near.words()
            .iter()
            .flat_map(|section| &section.sentences)
            .any(|said| said.contains("one or two places"))
    );
    assert_eq!(Game::from_toml(&near.to_toml()).unwrap(), near);
}

fn short_montana(rows: &str) -> Position {
    at(&variant("montana", "pack.ranks = 3"), json!({ "tableau": piles(rows) }))
}

#[test]
fn a_row_is_in_order_only_in_one_suit_and_from_its_start() {
    assert!(short_montana("2C|3C||2S|3S||2H|3H||2D|3D|").is_won());
    assert!(!short_montana("2C|3S||2S|3C||2H|3H||2D|3D|").is_won());
    let shifted = short_montana("|2C|3C|2S|3S||2H|3H||2D|3D|");
    assert_eq!((shifted.is_won(), shifted.score()), (false, 6));
    assert_eq!(refusal(&shifted, "3C:t3-t1"), "only a 2 can start a row");
    assert_eq!(refusal(&shifted, "2C:t2-t6"), "no card fills a gap after a 3");
    assert!(play(shifted, "2C:t2-t1 3C:t3-t2").is_won());
}

#[test]
fn a_redeal_keeps_what_is_in_order_and_hides_the_rest() {
    let start = play(deal("red-moon", "1"), "2C:t40-t2");
    let redealt = play(start.clone(), "redeal redeal");
    assert!(tableau(&redealt).starts_with("AC|2C||"));
    assert_eq!(refusal(&redealt, "redeal"), "there is no redeal left");
    let outcomes = [start.clone(), start.seen().stand_in().clone(), start.seen().sample(1)];
    let [real, stand_in, sample] = outcomes.map(|position| tableau(&play(position, "redeal")));
    assert!(real != stand_in && real != sample && stand_in != sample);
}

/// These columns, with every other card discarded.
fn last_columns(name: &str, columns: &str) -> Position {
    let pack = (0..52).map(|index| Laid::new(Card::from_index(index), true));
    let gone: Vec<Laid> = pack.filter(|laid| !columns.contains(&laid.to_string())).collect();
    at(name, json!({ "tableau": piles(columns), "foundations": [gone] }))
}

#[test]
fn only_a_higher_card_on_top_lets_one_be_discarded() {
    let buried = last_columns("aces-up", "AC AS|KC|AH|AD");
    assert_eq!(refusal(&buried, "KC:t2-f1"), "no higher card of its suit is on top of a column");
    assert!(!buried.is_won() && legal(&buried).is_empty());
    assert!(play(last_columns("aces-up", "AC|AS KC|AH|AD"), "KC:t2-f1").is_won());
}

#[test]
fn the_aces_must_end_apart() {
    let stacked = last_columns("aces-up", "AC AS||AH|AD");
    assert!(!stacked.is_won());
    assert_eq!(refusal(&stacked, "AC:t1-t2"), "the Ace of clubs is covered");
    assert!(play(stacked, "AS:t1-t2").is_won());
    assert_eq!(tableau(&play(last_columns("fortunes", "AC 2S AS||AH|AD"), "2S:t1-t2")), "AC|2S AS|AH|AD");
}
