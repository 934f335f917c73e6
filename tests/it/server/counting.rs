//! When a game counts, and as what.

use std::thread::sleep;
use std::time::Duration;

use patience::formats::Record;
use serde_json::{Value, json};

use super::harness::{Client, Server, Table, fields};
use super::matches::call;
use super::tables::winning_clock;

/// Empty if no game counts.
fn totals(host: &Client, game: &str, names: &str) -> Value {
    host.get(&format!("/statistics?game={game}")).get(0).map_or(json!([]), |totals| fields(totals, names))
}

fn daily(date: &str) -> Value {
    json!({"type": "daily", "date": date})
}

fn day(host: &Client, game: &str, names: &str) -> Value {
    fields(&host.get(&format!("/daily/{game}?today=2026-01-02"))["days"][0], names)
}

fn draw(table: &mut Table, times: usize) -> Value {
    (0..times).for_each(|_| _ = table.play("draw"));
    table.view.clone()
}

/// Two moves with some time between them, and the clock then.
fn take_time(table: &mut Table) -> i64 {
    table.play(&table.best_move().unwrap());
    sleep(Duration::from_millis(30));
    table.play(&table.best_move().unwrap())["clock"]["elapsed_ms"].as_i64().unwrap()
}

#[test]
fn a_daily_sets_the_game_aside_and_each_goes_on() {
    let server = Server::start();
    let host = server.host();
    let mut table = host.sit("golf");
    let ordinary = draw(&mut table, 1);
    table.act(daily("2026-01-02"));
    let today = draw(&mut table, 10);
    table.act(daily("2026-01-01"));
    assert_eq!(fields(table.act(daily("2026-01-02")), "play board"), fields(&today, "play board"));

    assert_eq!(
        table.view["set_aside"],
        json!([{"play": ordinary["play"], "deal": ordinary["deal"], "daily": null, "moves": 1}])
    );
    let take_up = json!({"type": "take-up", "play": ordinary["play"]});
    assert_eq!(fields(table.act(take_up.clone()), "board can_redo"), json!([ordinary["board"], false]));
    assert_eq!(totals(&host, "golf", "played"), json!([]));

    table.press("deal");
    table.attempt(take_up).expect(422);
    assert_eq!(totals(&host, "golf", "played won"), json!([1, 0]));
}

#[test]
fn the_players_house_rules_outlast_a_visit() {
    let server = Server::start();
    let mut table = server.host().sit("spider");
    table.act(json!({"type": "deal", "rules": {"suits": 1}}));
    assert_eq!(table.act(daily("2026-01-01"))["rules"]["suits"], "4");
    table.act(json!({"type": "deal", "deal": "24", "rules": {}, "visit": true}));
    assert_eq!(table.view["next_rules"], json!({"suits": 1}));
    assert_eq!(table.press("deal")["rules"]["suits"], "1");
}

#[test]
fn undoing_past_a_new_deal_costs_nothing_and_redoing_it_leaves_again() {
    let server = Server::start();
    let host = server.host();
    let mut table = host.sit("clock");
    table.act(json!({"type": "deal", "deal": winning_clock()}));
    table.press("finish");
    table.press("deal");
    take_time(&mut table);
    (0..3).for_each(|_| _ = table.press("undo"));
    assert_eq!(table.view["status"], "won");
    assert_eq!(totals(&host, "clock", "played streak"), json!([1, 1]));

    let mut table = host.sit("golf");
    table.play("draw");
    let played = ["deal", "undo", "redo"].map(|action| {
        table.press(action);
        totals(&host, "golf", "played")
    });
    assert_eq!(json!(played), json!([[1], [], [1]]));
}

#[test]
fn the_same_cards_again_are_no_loss() {
    let server = Server::start();
    let host = server.host();
    let mut table = host.sit("golf");
    let before = draw(&mut table, 2);
    table.act(json!({"type": "deal", "deal": before["deal"], "visit": true}));
    assert_eq!(fields(&table.view, "play moves"), fields(&before, "play moves"));
    table.act(json!({"type": "deal", "deal": before["deal"], "rules": {"wrap": "yes"}}));
    assert_eq!((&table.view["moves"], totals(&host, "golf", "played")), (&json!(0), json!([])));
}

#[test]
fn a_copy_keeps_its_clock_and_its_day_and_a_deal_is_won_once() {
    let server = Server::start();
    let host = server.host();
    let mut table = host.sit("clock");
    let revisit =
        |view: &Value, moves: usize| json!({"type": "revisit", "play": view["play"], "moves": moves});
    table.act(daily("2026-01-01"));
    let clock = take_time(&mut table);
    let left = table.view.clone();
    table.press("deal");
    table.act(revisit(&left, 2));
    table.press("deal");
    assert_eq!(totals(&host, "clock", "played"), json!([1]), "a look at a copy costs nothing");

    assert_eq!(fields(table.act(revisit(&left, 2)), "daily practice"), json!(["2026-01-01", false]));
    let won = table.press("finish").clone();
    assert_eq!(day(&host, "clock", "date done"), json!(["2026-01-01", true]));
    let figures = totals(&host, "clock", "played won streak best_time_ms");
    assert!(figures[1] == 1 && figures[3].as_i64() >= Some(clock), "{figures}");

    for again in [revisit(&won, 50), json!({"type": "deal", "deal": won["deal"]})] {
        table.press("deal");
        assert_eq!(table.act(again)["practice"], true);
        assert_eq!(table.press("finish")["status"], "won");
        assert_eq!(totals(&host, "clock", "played won streak best_time_ms"), figures);
    }
}

#[test]
fn a_position_in_mid_game_is_practice_and_a_written_opening_is_a_whole_game() {
    let server = Server::start();
    let host = server.host();
    let record: Record = json!({"game": "clock", "deal": winning_clock()}).to_string().parse().unwrap();
    for (moves, expected) in [(50, json!([])), (0, json!([1, 1]))] {
        let mut position = record.opening().unwrap();
        (0..moves).for_each(|_| position.play(position.legal_moves()[0]).unwrap());
        host.post("/records/play", json!({"link": Record::at(&position).to_link()}));
        assert_eq!(fields(host.sit("clock").press("finish"), "status practice"), json!(["won", moves > 0]));
        assert_eq!(totals(&host, "clock", "won won_unaided"), expected);
    }
}

#[test]
fn harbacue_has_its_result_once_the_pack_is_dealt_out() {
    let server = Server::start();
    let host = server.host();
    let mut table = host.sit("harbacue");
    table.act(daily("2026-01-01"));
    let early = draw(&mut table, 1);
    assert_eq!(fields(&early, "can_take_result undealt score"), json!([false, 50, 52]));
    assert_eq!(early["board"]["facts"][0]["value"], "52");
    table.press("give-up");
    assert_eq!(day(&host, "harbacue", "done undealt"), json!([false, 50]));

    table.act(daily("2026-01-01"));
    draw(&mut table, 51);
    assert_eq!(
        fields(table.play(&table.best_move().unwrap()), "status can_take_result"),
        json!(["playing", true])
    );
    table.press("deal");
    assert_eq!(day(&host, "harbacue", "done outcome result"), json!([true, "ended", "51 piles"]));
    assert_eq!(totals(&host, "harbacue", "best_score"), json!([51]));
}

#[test]
fn a_seat_at_harbacue_is_shown_the_figure_that_it_is_ranked_by() {
    let server = Server::start();
    let host = server.host();
    let contest = call(&host, "harbacue", json!({"format": "deadline", "deals": 1, "minutes": 60}));
    let standings = host.post(&format!("{contest}/seats"), json!({"name": "Host"}))["standings"].clone();
    let mut seat = host.sit(standings[0]["table"].as_str().unwrap());
    let shown = draw(&mut seat, 3)["board"]["facts"][0]["value"].clone();
    assert_eq!(shown, host.get(&contest)["standings"][0]["score"].to_string());
    assert_eq!(draw(&mut seat, 6)["can_take_result"], true);
}

#[test]
fn a_restart_restarts_the_clock_and_undoing_it_gives_the_time_back() {
    let server = Server::start();
    let mut table = server.host().sit("golf");
    let clock = take_time(&mut table);
    assert_eq!(table.press("restart")["clock"], json!({"elapsed_ms": 0, "running": false}));
    assert!(table.press("undo")["clock"]["elapsed_ms"].as_i64() >= Some(clock.max(30)));
    assert_eq!(table.press("redo")["clock"]["elapsed_ms"], 0);
}

#[test]
fn a_position_costs_one_hint_however_often_it_is_asked_about() {
    let server = Server::start();
    let host = server.host();
    assert_eq!(host.sit("clock").view["has_choices"], false);
    for expected in [1, 2] {
        (0..4).for_each(|_| _ = host.post("/tables/clock/hint", json!({"fair": true})));
        let mut table = host.sit("clock");
        assert_eq!(table.play(&table.best_move().unwrap())["hints"], expected);
    }
}

/// The first release wrote the fixture, and counted most of its games wrongly.
#[test]
fn an_old_database_is_counted_again() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("patience.db"),
        include_bytes!("../../fixtures/schema-1-miscounted.db"),
    )
    .unwrap();
    let server = Server::start_in(folder);
    let host = server.host();
    let expected = [
        ("left for a new deal", json!([2, "lost", null, false])),
        ("pushed off by a daily", json!([3, "open", null, false])),
        ("Harbacue, dealt out and left", json!([6, "ended", null, false])),
        ("a daily left for a new deal", json!([10, "lost", "2026-01-01", false])),
        ("its copy", json!([12, "won", "2026-01-01", false])),
        ("left by undoing past its start", json!([13, "open", null, false])),
        ("a copy of a win", json!([15, "won", "2026-01-01", true])),
        ("a position near the end", json!([16, "won", null, true])),
        ("moves from a link", json!([19, "won", null, true])),
    ];
    let listed = host.get("/plays");
    for (story, expected) in expected {
        let past = listed.as_array().unwrap().iter().find(|past| past["play"] == expected[0]).unwrap();
        assert_eq!(fields(past, "play outcome daily practice"), expected, "{story}");
        assert_eq!(
            &host.get(&format!("/plays/{}?count=0", expected[0]))["past"],
            past,
            "the log agrees: {story}"
        );
    }
    assert_eq!(host.get("/plays/12?count=0")["past"]["hints"], 1);
    assert_eq!(totals(&host, "clock", "played won"), json!([3, 1]));
    assert_eq!(day(&host, "harbacue", "outcome done"), json!(["ended", false]));

    let mut golf = host.sit("golf");
    assert_eq!(golf.press("deal")["rules"]["wrap"], "yes");
    assert_eq!(golf.act(json!({"type": "take-up", "play": 3}))["moves"], 2);
}
