//! What a host can do to a match, what its guests are told, and its limits.

use std::thread::sleep;
use std::time::Duration;

use rusqlite::Connection;
use serde_json::{Value, json};

use super::harness::{Client, Reply, Server, fields};
use super::matches::{call, invitation, join, open_match, own_table, rows};
use crate::command::pipe;

fn accept(client: &Client, code: &str, name: &str) -> Reply {
    client.api("POST", "/invitations/accept", json!({"code": code, "name": name}))
}

#[track_caller]
fn reason(client: &Client, route: &str) -> Value {
    client.api("GET", route, "").expect(404)["error"].take()
}

#[test]
fn a_removed_guest_is_told_and_needs_a_new_invitation() {
    let server = Server::start();
    let host = server.host();
    let contest = call(&host, "golf", open_match(1, false));
    let code = invitation(&host, &contest);
    let (ada, table) = join(&server, &code, "Ada");
    host.api("DELETE", &format!("{contest}/seats/{}", &table[1..]), "").expect(200);

    let told = "The host removed you from this match.";
    assert_eq!([reason(&ada, &contest), reason(&ada, &format!("/tables/{table}"))], [told; 2]);
    assert_eq!(rows(&ada.get("/lost-matches"), "title cause"), json!([["Golf", told]]));
    accept(&ada, &code, "Ada again").expect(403);
    let (bo, _) = join(&server, &code, "Bo");

    host.api("DELETE", &format!("{contest}/invitations"), "").expect(200);
    accept(&server.stranger(), &code, "Ada in disguise").expect(404);
    assert_eq!(bo.get(&contest)["players"], 1);
    accept(&ada, &invitation(&host, &contest), "Ada").expect(200);
    assert_eq!(ada.get("/lost-matches"), json!([]));
}

#[test]
fn a_match_is_ended_exported_and_deleted_and_its_guests_are_told() {
    let server = Server::start();
    let host = server.host();
    let first = call(&host, "golf", open_match(2, false));
    let (ada, table) = join(&server, &invitation(&host, &first), "Ada");
    let mut table = ada.sit(&table);
    let score = table.play("draw")["score"].clone();
    host.api("GET", &format!("{first}/export"), "").expect(403);
    host.post(&format!("{first}/end"), Value::Null);
    assert_eq!(ada.get(&first)["ending"], "The host ended the match.");
    assert_eq!(table.attempt(json!({"type": "next"})).expect(422)["error"], "The host ended the match.");

    let export = ada.api("GET", &format!("{first}/export"), "").text;
    let game: Value = serde_json::from_str(&export).unwrap();
    assert_eq!(fields(&game["match"], "name rank round score"), json!(["Ada", 1, 1, score]));
    assert_eq!(
        (&game["moves"], &pipe("verify --file - --json", export).json()["score"]),
        (&json!(["draw"]), &score)
    );

    let second = format!("/matches/{}", ada.post(&format!("{first}/rematch"), Value::Null)["id"]);
    let code = invitation(&host, &second);
    host.api("DELETE", &second, "").expect(200);
    assert_eq!(ada.get(&first)["rematch"], Value::Null);
    assert_ne!(call(&host, "golf", open_match(1, false)), second);
    accept(&ada, &code, "Ada").expect(404);

    host.api("DELETE", &first, "").expect(200);
    assert_eq!(
        [&first, &second, &table.route].map(|route| reason(&ada, route)),
        ["The host deleted this match."; 3]
    );
    reason(&host, &format!("/plays/{}", table.view["play"]));
    assert_eq!((ada.get("/matches"), ada.get("/lost-matches").as_array().unwrap().len()), (json!([]), 2));
    assert_eq!(host.get("/matches").as_array().unwrap().len(), 1);
}

#[test]
fn no_name_is_blank_or_passes_for_another() {
    let server = Server::start();
    let host = server.host();
    let code = invitation(&host, &call(&host, "golf", open_match(1, false)));
    let status = |name: &str| accept(&server.stranger(), &code, name).status;
    for name in ["Ada", "Zoë", "Zoe", "Bill", "Ида", "李", "👩\u{200D}🔬", "👩\u{200D}🚀"] {
        assert_eq!(status(name), 200, "{name}");
    }
    for blank in ["\u{3164}", "\u{2800}\u{2800}", "\u{200D}", "\u{AD} \u{FE0F}", "\u{301}"] {
        assert_eq!(status(blank), 400, "{blank:?}");
    }
    for alike in ["Аdа", "ＡＤＡ", "A\u{200D}da", "Zoe\u{308}", "BiII", "The adviser", "the  АDVISER"] {
        assert_eq!(status(alike), 422, "{alike}");
    }
}

#[test]
fn the_host_of_a_groups_next_match_may_watch_or_take_another_name() {
    let server = Server::start();
    let host = server.host();
    let mut new = json!({"game": "golf", "terms": open_match(1, false), "name": "Host"});
    let first = host.post("/matches", new.clone());
    join(&server, &invitation(&host, &format!("/matches/{}", first["id"])), "Ada");
    new["group"] = first["group"].clone();
    for (name, seated) in [
        (Value::Null, json!([["Host"], ["Ada"]])),
        (json!("Bo"), json!([["Ada"], ["Bo"]])),
        (json!(" "), json!([["Ada"]])),
    ] {
        new["name"] = name;
        assert_eq!(rows(&host.post("/matches", new.clone())["standings"], "name"), seated);
    }
}

#[test]
fn a_player_who_only_looks_is_in_neither_the_standings_nor_the_league() {
    let server = Server::start();
    let host = server.host();
    let contest = call(&host, "golf", open_match(1, false));
    host.sit(&own_table(&host.post(&format!("{contest}/seats"), json!({"name": "Idle"}))));
    let standings = &host.post(&format!("{contest}/end"), Value::Null)["standings"];
    assert_eq!(rows(standings, "played result deals"), json!([[false, "not played", []]]));
    assert_eq!(host.get(&format!("{contest}/league")), json!([]));
}

#[test]
fn the_adviser_counts_only_the_moves_that_fit_the_time_limit() {
    let mut server = Server::start();
    let host = server.host();
    let contest = call(&host, "clock", json!({"format": "deadline", "deals": 20, "minutes": 2}));
    host.post(&format!("{contest}/adviser"), Value::Null);
    let adviser = |host: &Client| host.get(&contest)["standings"][0].take();
    let has_finished = |_: &_| {
        sleep(Duration::from_millis(50));
        adviser(&host)["finished"] == true
    };
    (0..2000).find(has_finished).expect("the adviser plays its deals");
    assert_eq!(adviser(&host)["seconds"], 120);

    // As the first release left such a match.
    server.kill();
    let db = Connection::open(server.folder.path().join("patience.db")).unwrap();
    db.execute("UPDATE matches SET over = 1, terms = json_set(terms, '$.minutes', 1)", []).unwrap();
    server.restart();
    let corrected = adviser(&server.host());
    let moves: u64 =
        corrected["deals"].as_array().unwrap().iter().flat_map(|deal| deal["moves"].as_u64()).sum();
    assert_eq!((&corrected["seconds"], moves), (&json!(60), 40));
}

#[test]
fn a_match_has_so_many_seats_and_a_server_so_many_open_matches() {
    let server = Server::start();
    let host = server.host();
    let contests: Vec<String> = (0..50).map(|_| call(&host, "clock", open_match(1, false))).collect();
    let one_more =
        || host.api("POST", "/matches", json!({"game": "clock", "terms": open_match(1, false)})).status;
    assert_eq!(one_more(), 429);
    host.post(&format!("{}/end", contests[1]), Value::Null);
    assert_eq!([one_more(), one_more()], [200, 429]);

    let (code, stranger) = (invitation(&host, &contests[0]), server.stranger());
    let seated = (0..300).take_while(|number| accept(&stranger, &code, &number.to_string()).status == 200);
    assert_eq!(seated.count(), 256);
    assert!(accept(&stranger, &code, "Late").expect(429)["error"].as_str().unwrap().contains("full"));
}
