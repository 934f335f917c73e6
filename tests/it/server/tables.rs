use std::net::TcpListener;
use std::thread::sleep;
use std::time::Duration;

use patience::rules::Game;
use serde_json::json;

use super::harness::{Server, fields};

#[test]
fn every_game_deals_plays_and_resumes() {
    let mut server = Server::start();
    let host = server.host();
    let games = host.get("/games?samples=true");
    let games = games.as_array().unwrap();
    assert_eq!(games.iter().filter(|game| game["shelf"] == "front").count(), 16);
    let left: Vec<_> = games
        .iter()
        .map(|game| {
            let mut table = host.sit(game["name"].as_str().unwrap());
            table.act(json!({"type": "deal", "deal": "2"}));
            table.play(&table.best_move().unwrap());
            table
        })
        .collect();

    server.restart();
    let host = server.welcome_back(&host);
    for table in left {
        let shown = "seq play deal board score moves can_undo";
        assert_eq!(fields(&host.get(&table.route), shown), fields(&table.view, shown));
    }
}

#[test]
fn the_rules_in_words_follow_the_house_rules() {
    let server = Server::start();
    let host = server.host();
    let sheet = host.get("/games/klondike?draw=1&scoring=vegas");
    assert_eq!(fields(&sheet["rules"], "draw passes"), json!(["1", "1"]));
    assert!(sheet["words"].to_string().contains("only once"));
    assert!(host.api("GET", "/games/klondike?drow=1", "").expect(400)["error"].to_string().contains("draw"));
    host.api("GET", "/tables/nonesuch", "").expect(404);
}

#[test]
fn a_retry_or_a_second_tab_never_doubles_a_move() {
    let server = Server::start();
    let host = server.host();
    let (tab, other_tab) = (host.sit("golf"), host.sit("golf"));
    let draw = json!({"type": "move", "move": "draw"});
    let turn = tab.turn(draw.clone());
    let first = host.post(&tab.route, turn.clone());
    assert_eq!(fields(&host.post(&tab.route, turn), "seq moves board"), fields(&first, "seq moves board"));
    let stale = other_tab.attempt(draw).expect(409);
    assert_eq!(fields(&stale["table"], "seq moves"), json!([1, 1]));
}

#[test]
fn a_refusal_gives_its_reason_and_changes_nothing() {
    let server = Server::start();
    let mut table = server.host().sit("klondike");
    table.act(json!({"type": "deal", "deal": "1"}));
    let refusal = table.attempt(json!({"type": "carry", "from": "t4", "count": 1, "to": "t3"})).expect(422);
    assert_eq!(refusal["error"], "a black 4 goes on a red 5");
    assert_eq!(fields(&refusal["table"], "seq board"), fields(&table.view, "seq board"));
    table.attempt(json!({"type": "deal", "deal": "0"})).expect(400);
    table.attempt(json!({"type": "move", "move": "nonsense"})).expect(400);
}

#[test]
fn a_restart_and_a_new_deal_can_be_undone_after_a_resume() {
    let mut server = Server::start();
    let mut table = server.host().sit("golf");
    let start =
        table.act(json!({"type": "deal", "deal": "ms617", "rules": {"wrap": "yes"}}))["board"].clone();
    let moved = table.play("draw")["board"].clone();

    server.restart();
    let mut table = server.host().sit("golf");
    assert_eq!(table.press("restart")["board"], start);
    assert_eq!(table.press("undo")["board"], moved);
    let next = table.press("deal").clone();
    assert_eq!(next["rules"]["wrap"], "yes");
    assert_eq!(fields(table.press("undo"), "board can_redo"), json!([moved, true]));
    assert_eq!(fields(table.press("redo"), "deal board"), fields(&next, "deal board"));
}

#[test]
fn a_pause_hides_the_table_and_the_clock_waits_for_the_player() {
    let server = Server::start();
    let host = server.host();
    let mut table = host.sit("golf");
    assert_eq!(table.view["clock"], json!({"elapsed_ms": 0, "running": false}));
    assert_eq!(table.play("draw")["clock"]["running"], true);

    let presence = |here| host.post("/tables/golf/presence", json!({ "here": here }))["clock"].clone();
    sleep(Duration::from_millis(5));
    let left = presence(false);
    sleep(Duration::from_millis(20));
    assert!(left["elapsed_ms"].as_i64() > Some(0));
    assert_eq!(presence(true), json!({"elapsed_ms": left["elapsed_ms"], "running": true}));

    let paused = table.press("pause").clone();
    assert_eq!(fields(&paused, "status board"), json!(["paused", null]));
    table.attempt(json!({"type": "move", "move": "draw"})).expect(422);
    sleep(Duration::from_millis(20));
    assert_eq!(table.press("resume")["clock"]["elapsed_ms"], paused["clock"]["elapsed_ms"]);
}

/// The first deal of Clock that comes out.
pub fn winning_clock() -> String {
    let clock = Game::builtin("clock").unwrap();
    let comes_out = |number: &String| {
        let mut position = clock.deal(number.parse().unwrap());
        while let Some(&only) = position.legal_moves().first() {
            position.play(only).unwrap();
        }
        position.is_won()
    };
    (1..).map(|number| number.to_string()).find(comes_out).unwrap()
}

#[test]
fn a_finish_is_stored_before_it_is_shown_and_counts_once() {
    let mut server = Server::start();
    let mut table = server.host().sit("clock");
    table.act(json!({"type": "deal", "deal": winning_clock()}));
    let finished = table.press("finish");
    assert_eq!(finished["status"], "won");
    assert_eq!(finished["played"].as_array().unwrap().len(), finished["moves"].as_u64().unwrap() as usize);

    server.restart();
    let host = server.host();
    let mut table = host.sit("clock");
    table.attempt(json!({"type": "finish"})).expect(422);
    assert_eq!(table.press("undo")["status"], "playing");
    table.press("finish");
    assert_eq!(fields(&host.get("/statistics")[0], "played won won_unaided"), json!([1, 1, 1]));
}

#[test]
fn settings_are_merged_kept_and_limited() {
    let mut server = Server::start();
    let host = server.host();
    host.api("PATCH", "/settings", json!({"felt": "blue", "sound": true})).expect(200);
    host.api("PATCH", "/settings", json!({"sound": null, "speed": 2})).expect(200);
    host.api("PATCH", "/settings", json!({"felt": "x".repeat(20_000)})).expect(413);
    server.restart();
    assert_eq!(server.host().get("/settings"), json!({"felt": "blue", "speed": 2}));
}

#[test]
fn the_page_is_compressed_cached_and_confined() {
    let server = Server::start();
    let stranger = server.stranger();
    let file = stranger.with_header("accept-encoding", "gzip").send("GET", "/api.js", "");
    assert_eq!(file.headers["content-encoding"], "gzip");
    assert_eq!(file.headers["content-type"], "text/javascript; charset=utf-8");
    assert!(file.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'self';"));
    let again = stranger.with_header("if-none-match", file.headers["etag"].to_str().unwrap());
    assert_eq!(again.send("GET", "/api.js", "").status, 304);
    assert_eq!(stranger.send("GET", "/../Cargo.toml", "").status, 404);
}

#[test]
fn a_port_that_was_asked_for_and_is_busy_is_named() {
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = busy.local_addr().unwrap().port().to_string();
    let folder = tempfile::tempdir().unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_patience"));
    let output =
        command.args(["serve", "--no-open", "--port", &port, "--data"]).arg(folder.path()).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("port {port}")));
}
