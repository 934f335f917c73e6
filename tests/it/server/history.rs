use patience::formats::Record;
use serde_json::{Value, json};

use super::harness::{Client, Server, fields};
use super::tables::winning_clock;

/// A win, a game left for another, one played to its result, and one still on its table.
fn play_some_games(host: &Client) {
    let mut clock = host.sit("clock");
    clock.act(json!({"type": "deal", "deal": winning_clock()}));
    clock.press("finish");
    let mut golf = host.sit("golf");
    golf.play("draw");
    golf.press("deal");
    golf.play("draw");
    let mut harbacue = host.sit("harbacue");
    harbacue.act(json!({"type": "deal", "deal": "1", "rules": {"cards": 8}}));
    harbacue.play("draw");
    harbacue.press("undo");
    assert_eq!(harbacue.play_to_the_end()["status"], "ended");
}

fn past_games(host: &Client, names: &str) -> Value {
    host.get("/plays").as_array().unwrap().iter().map(|past| fields(past, names)).collect()
}

#[test]
fn past_games_are_listed_counted_and_replayed() {
    let server = Server::start();
    let host = server.host();
    play_some_games(&host);
    let expected = json!([["harbacue", "ended"], ["golf", "open"], ["golf", "lost"], ["clock", "won"]]);
    assert_eq!(past_games(&host, "game outcome"), expected);
    let newest_golf = &host.get("/plays?game=golf&limit=1")[0];
    assert_eq!(host.get(&format!("/plays?game=golf&before={}", newest_golf["play"]))[0]["outcome"], "lost");
    assert_eq!(fields(&host.get("/statistics?game=golf")[0], "played won"), json!([1, 0]));

    let table = host.sit("harbacue").view;
    assert_eq!(table["result"], format!("{} piles", table["score"]));
    assert_eq!(
        host.get("/statistics?game=harbacue")[0]["scores"],
        json!([{"score": table["score"], "count": 1}])
    );
    let replay = host.get(&format!("/plays/{}?from=2", table["play"]));
    let frames = replay["frames"].as_array().unwrap();
    assert_eq!(frames.len() + 1, replay["moves"].as_array().unwrap().len());
    assert_eq!(frames.last().unwrap(), &json!({"board": table["board"], "score": table["score"]}));
}

#[test]
fn an_export_imports_elsewhere_as_the_same_history_and_only_once() {
    let (here, there) = (Server::start(), Server::start());
    let (from, to) = (here.host(), there.host());
    play_some_games(&from);
    let export = from.api("GET", "/export", "").text;
    assert!(export.lines().all(|line| line.parse::<Record>().unwrap().position().is_ok()));

    let file = format!("{export}{}\n", json!({"game": "golf", "deal": 1, "moves": ["redeal"]}));
    let report = to.api("POST", "/import", &file).expect(200);
    assert_eq!(fields(&report, "added skipped failed"), json!([4, 0, 1]));
    assert!(report["errors"][0].as_str().unwrap().starts_with("record 5:"));
    assert_eq!(fields(&to.api("POST", "/import", &file).expect(200), "added skipped"), json!([0, 4]));

    let shown = "game rules deal started_at outcome score moves elapsed_ms undos";
    assert_eq!(past_games(&to, shown), past_games(&from, shown));
    assert_eq!(to.get("/statistics"), from.get("/statistics"));
    assert_eq!(to.sit("golf").view["board"], from.sit("golf").view["board"]);
}

#[test]
fn an_export_reads_the_same_however_it_was_saved() {
    let here = Server::start();
    let from = here.host();
    play_some_games(&from);
    let export = from.api("GET", "/export", "").text;
    let records: Vec<Value> = export.lines().map(|line| line.parse().unwrap()).collect();
    let wide = "\u{FEFF}".encode_utf16().chain(export.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let pretty: Vec<String> = records.iter().map(|record| format!("{record:#}\n")).collect();
    let texts = [
        export.replace('\n', "\r"),
        pretty.concat(),
        json!(records).to_string(),
        export.replace("\"undos\":1", "\"undos\":1.0"),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain([wide]) {
        let there = Server::start();
        let to = there.host();
        assert_eq!(fields(&to.upload("/import", &file), "added failed"), json!([4, 0]));
        let shown = "game started_at outcome elapsed_ms undos";
        assert_eq!(past_games(&to, shown), past_games(&from, shown));
        assert_eq!(fields(&to.upload("/import", export.as_bytes()), "added skipped"), json!([0, 4]));
    }
    assert_eq!(
        fields(&from.upload("/import", b"\n"), "failed warning"),
        json!([0, "The file holds no games."])
    );
}

#[test]
fn a_game_that_went_further_replaces_its_own_beginning() {
    let (here, there) = (Server::start(), Server::start());
    let (from, to) = (here.host(), there.host());
    let mut table = from.sit("clock");
    table.act(json!({"type": "deal", "deal": winning_clock()}));
    table.play(&table.best_move().unwrap());
    let beginning = from.api("GET", "/export", "").text;
    to.upload("/import", beginning.as_bytes());
    let stale = to.sit("clock");
    table.press("finish");

    let whole = from.api("GET", "/export", "").text;
    assert_eq!(fields(&to.upload("/import", whole.as_bytes()), "added updated skipped"), json!([1, 1, 0]));
    assert_eq!(stale.attempt(json!({"type": "undo"})).expect(409)["table"]["status"], "won");
    for file in [beginning, whole] {
        assert_eq!(to.upload("/import", file.as_bytes())["skipped"], 1);
        assert_eq!(to.get("/statistics"), from.get("/statistics"));
    }
}
