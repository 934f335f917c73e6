use serde_json::json;

use super::harness::{Server, fields};

const DAY: &str = "2026-01-01";

#[test]
fn each_level_has_its_own_daily_deal_and_calendar() {
    let server = Server::start();
    let host = server.host();
    let mut table = host.sit("spider");
    table.act(json!({"type": "daily", "date": DAY, "level": "one-suit"}));
    assert_eq!((&table.view["rules"]["suits"], &table.view["level"]), (&json!("1"), &json!("one-suit")));
    let easy = table.play("draw")["play"].clone();
    assert_eq!(table.act(json!({"type": "daily", "date": DAY}))["rules"]["suits"], "4");
    assert_eq!(table.act(json!({"type": "daily", "date": DAY, "level": "one-suit"}))["play"], easy);

    let days = |level: &str| host.get(&format!("/daily/spider?today={DAY}{level}"))["days"].clone();
    assert_eq!(days("&level=one-suit")[0]["play"], easy);
    assert_eq!([days(""), days("&level=four-suits"), days("&level=two-suits")], [(); 3].map(|()| json!([])));
    table.attempt(json!({"type": "daily", "date": DAY, "level": "three-suits"})).expect(404);
}

#[test]
fn a_puzzle_is_kept_apart_from_the_daily_deal_and_the_statistics() {
    let server = Server::start();
    let host = server.host();
    let game = host.get(&format!("/daily-puzzle?date={DAY}"))["game"].as_str().unwrap().to_owned();
    let (mut table, set) = (host.sit(&game), json!({"type": "puzzle", "date": DAY}));
    table.act(set.clone());
    let first = table.best_move().unwrap();
    let puzzle = table.play(&first)["play"].clone();
    table.press("undo");
    assert!(table.act(json!({"type": "daily", "date": DAY}))["deal"].is_string());
    assert!(table.act(set.clone())["deal"].is_null());

    assert_eq!(host.get(&format!("/daily-puzzle/calendar?today={DAY}"))["days"][0]["play"], puzzle);
    assert_eq!(host.get(&format!("/daily/{game}?today={DAY}"))["days"], json!([]));
    assert_eq!(host.get("/statistics"), json!([]));
    host.sit("clock").attempt(set).expect(400);
}

#[test]
fn a_puzzle_in_a_game_that_cannot_be_lost_is_done_only_by_winning() {
    let server = Server::start();
    let host = server.host();
    let mut table = host.sit("harbacue");
    assert_eq!(table.act(json!({"type": "puzzle", "date": "2026-01-02"}))["can_take_result"], false);
    table.press("give-up");
    let day = &host.get("/daily-puzzle/calendar?today=2026-01-02")["days"][0];
    assert_eq!((&day["done"], &day["unaided"]), (&json!(false), &json!(null)));
}

#[test]
fn dealing_harbacue_out_keeps_the_streak_but_earns_no_medal() {
    let server = Server::start();
    let host = server.host();
    let mut table = host.sit("harbacue");
    table.act(json!({"type": "daily", "date": DAY}));
    while table.view["can_take_result"] == false {
        table.play("draw");
    }
    table.press("give-up");
    let calendar = host.get(&format!("/daily/harbacue?today={DAY}"));
    let told = json!([true, null, "Bronze is for 12 piles or fewer."]);
    assert_eq!(
        (&calendar["streak"], fields(&calendar["days"][0], "done medal next_medal")),
        (&json!(1), told)
    );
}
