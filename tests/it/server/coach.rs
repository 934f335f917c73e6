use patience::coach::{Blame, History, review};
use patience::formats::Record;
use patience::solver::{Limits, solve};
use serde_json::{Value, json};

use super::harness::{Client, Server, Table, fields};
use super::matches::call;

/// Klondike deal 6069, which the thirteenth of these loses.
const LOST_GAME: &str = "AD:t1-f4 KD:t3-t1 6H:t6-t4 7S:t4-t5 TS:t4-t7 draw draw draw draw 9S:w-t6 draw 8D:t5-t6 \
    draw draw 6H:t6-t5";

fn lose_a_game(host: &Client) -> Table {
    let mut table = host.sit("klondike");
    table.act(json!({"type": "deal", "deal": "6069"}));
    for played in LOST_GAME.split(' ') {
        table.act(json!({"type": "move", "move": played, "auto_play": false}));
    }
    table
}

fn hint(host: &Client, table: &Table, fair: bool) -> Value {
    host.post(&format!("{}/hint", table.route), json!({ "fair": fair }))["hint"].clone()
}

#[test]
fn a_lost_game_goes_back_to_where_it_was_winnable_and_hints_win_it_with_auto_play_on() {
    let server = Server::start();
    let host = server.host();
    let mut table = lose_a_game(&host);
    let status = || fields(&host.get("/tables/klondike/status"), "prospect last_winnable");
    assert_eq!(status(), json!(["no-longer-winnable", 12]));
    assert_eq!(table.act(json!({"type": "rewind", "moves": 12}))["moves"], 12);
    assert_eq!(status(), json!(["winnable", 12]));

    let mut hints = 0;
    while let Some(advised) = hint(&host, &table, false)["move"].as_str() {
        table.play(advised);
        hints += 1;
        assert!(hints < 300);
    }
    assert_eq!(fields(&table.view, "status hints"), json!(["won", hints]));
}

#[test]
fn a_reviewed_game_resumes_from_any_move_as_an_aided_one() {
    let server = Server::start();
    let host = server.host();
    let mut table = lose_a_game(&host);
    let play = table.press("give-up")["play"].clone();
    let review = host.get(&format!("/plays/{play}/review"));
    assert_eq!(fields(&review["slip"], "number played"), json!([13, "draw"]));

    let revisit = |moves: usize| json!({"type": "revisit", "play": play, "moves": moves});
    table.attempt(revisit(16)).expect(400);
    host.sit("golf").attempt(revisit(1)).expect(400);
    assert_eq!(fields(table.act(revisit(14)), "play moves status"), json!([play, 14, "dead-end"]));
    table.press("deal");
    assert_ne!(table.act(revisit(12))["play"], play);
    assert_eq!(fields(&table.view, "deal moves"), json!(["6069", 12]));
    assert_ne!(table.view["undos"], 0);
    table.play(review["slip"]["better"].as_str().unwrap());
    assert_eq!(host.get("/tables/klondike/status")["prospect"], "winnable");
}

#[test]
fn fair_advice_is_a_legal_move_with_a_chance() {
    let server = Server::start();
    let host = server.host();
    let mut table = host.sit("clock");
    let advice = hint(&host, &table, true);
    assert_eq!(advice["aim"], Value::Null);
    table.play(advice["move"].as_str().unwrap());
    let chance = host.get("/tables/clock/chance")["win_chance"].as_f64().unwrap();
    assert!((0.0..0.3).contains(&chance), "{chance}");
}

#[test]
fn the_stock_gives_winnable_deals_of_the_grade_asked_for() {
    let server = Server::start();
    let host = server.host();
    let (mut table, rules) = (host.sit("accordion"), json!({"cards": 14}));
    for grade in [Value::Null, json!("hard")] {
        let found = host.post("/games/accordion/winnable", json!({"rules": rules, "grade": grade}));
        assert_eq!(found["grade"], grade);
        table.act(json!({"type": "deal", "deal": found["deal"], "rules": rules}));
        assert_eq!(host.get("/tables/accordion/status")["prospect"], "winnable");
    }
}

#[test]
fn the_coach_says_nothing_of_a_live_match_or_a_paused_game() {
    let server = Server::start();
    let host = server.host();
    let contest = call(&host, "golf", json!({"format": "deadline", "deals": 1, "minutes": 60, "undo": true}));
    let standings = host.post(&format!("{contest}/seats"), json!({"name": "Host"}))["standings"].clone();
    let mut seat = host.sit(standings[0]["table"].as_str().unwrap());
    let play = seat.play("draw")["play"].clone();
    let mut own = host.sit("golf");
    let revisit = json!({"type": "revisit", "play": play, "moves": 0});
    for reply in [
        host.api("GET", &format!("/plays/{play}/review"), ""),
        seat.attempt(json!({"type": "rewind", "moves": 0})),
        seat.attempt(revisit.clone()),
        own.attempt(revisit),
    ] {
        assert!(matches!(reply.status, 403 | 404 | 422), "{}", reply.text);
    }
    own.press("pause");
    for table in [&seat, &own] {
        for (method, route) in [("GET", "status"), ("GET", "chance"), ("POST", "hint")] {
            host.api(method, &format!("{}/{route}", table.route), "{}").expect(422);
        }
    }
}

/// The fair adviser looks through the stock first, and then makes the same slip.
#[test]
fn a_slip_is_named_after_it_is_taken_back_and_blamed_only_if_the_adviser_does_better() {
    let server = Server::start();
    let host = server.host();
    let mut table = host.sit("klondike");
    table.act(json!({"type": "deal", "deal": "33"}));
    "draw draw 3S:w-t2 QH:w-t7 JC:t1-t7 2S:w-t3 KS:t7-t1"
        .split(' ')
        .for_each(|played| _ = table.play(played));
    let status = host.get("/tables/klondike/status");
    assert_eq!(fields(&status, "lost_at losing_move"), json!([7, "King of spades to column 1"]));
    let route = format!("/plays/{}/review", table.view["play"]);
    let slip = host.get(&route)["slip"].clone();
    assert_eq!(fields(&slip, "number played"), json!([7, "KS:t7-t1"]));
    // The server may run out of time and leave the blame undecided, which the library never does here.
    assert_ne!(slip["blame"], "could-have-known");
    let record = host.api("GET", &format!("/plays/{}/record", table.view["play"]), "").text;
    let record: Record = record.parse().unwrap();
    let history = History::of(record.opening().unwrap(), &record.moves).unwrap();
    let found = review(&history, &mut |position| solve(position, Limits::default()));
    assert_eq!(found.slip.unwrap().blame, Blame::Unlucky);

    // Made twice, and once played on from, it is still one slip.
    for more in [&[][..], &["KS:t7-t1", "draw"]] {
        more.iter().for_each(|played| _ = table.play(played));
        table.act(json!({"type": "rewind", "moves": 6}));
        let review = host.get(&route);
        assert_eq!(fields(&review, "prospect slip undecided_lines"), json!(["winnable", null, 0]));
        let shown = |slip| fields(slip, "number played in_replay");
        assert_eq!(
            review["taken_back"].as_array().unwrap().iter().map(shown).collect::<Vec<_>>(),
            [shown(&slip)]
        );
    }
}
