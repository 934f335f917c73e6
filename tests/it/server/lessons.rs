//! Par, moves beside the best, and puzzles.

use serde_json::{Value, json};

use super::harness::{Client, Server, Table, fields};

fn deal(host: &Client, game: &str, deal: &str, rules: Value) -> Table {
    let mut table = host.sit(game);
    table.act(json!({"type": "deal", "deal": deal, "rules": rules}));
    table
}

fn follow_hints(host: &Client, table: &mut Table, aim: &str) {
    loop {
        let hint = host.post(&format!("{}/hint", table.route), json!({}))["hint"].clone();
        if hint["aim"] != aim {
            return;
        }
        table.play(hint["move"].as_str().unwrap());
    }
}

#[test]
fn hints_reach_the_best_score_which_is_par_and_is_kept() {
    let mut server = Server::start();
    let host = server.host();
    let mut table = deal(&host, "tri-peaks", "3", json!({}));
    follow_hints(&host, &mut table, "win");
    let route = format!("/plays/{}/par", table.view["play"]);
    let reply = host.get(&route);
    assert_eq!(fields(&reply, "own against"), json!([219, "219 points; par 219 points"]));
    assert_eq!(fields(&reply["par"], "measure value wins proven"), json!(["score", 219, true, true]));

    server.kill();
    let stored = rusqlite::Connection::open(server.folder.path().join("patience.db")).unwrap();
    stored.execute("UPDATE plays SET par = json_set(par, '$.value', 200)", []).unwrap();
    drop(stored);
    server.restart();
    let host = server.welcome_back(&host);
    assert_eq!(host.get(&route)["par"]["value"], 200);
    let again = deal(&host, "tri-peaks", "3", json!({})).view["play"].clone();
    assert_eq!(host.get(&format!("/plays/{again}/par"))["par"]["value"], 200);
    let other_rules = deal(&host, "tri-peaks", "3", json!({"wrap": "no"})).view["play"].clone();
    assert_ne!(host.get(&format!("/plays/{other_rules}/par"))["par"]["value"], 200);
}

#[test]
fn a_lost_deal_has_a_par_and_its_review_marks_the_moves_that_cost_score() {
    let server = Server::start();
    let host = server.host();
    let mut table = deal(&host, "golf", "1", json!({}));
    (0..5).for_each(|_| _ = table.play("draw"));
    follow_hints(&host, &mut table, "score");
    let route = format!("/plays/{}", table.view["play"]);
    let par = host.get(&format!("{route}/par"));
    assert_eq!(fields(&par["par"], "measure value wins proven"), json!(["score", 6, false, true]));

    let costly = host.get(&format!("{route}/costs")).as_array().unwrap().clone();
    assert!(!costly.is_empty() && costly.iter().all(|cost| cost["number"].as_u64() <= Some(5)), "{costly:?}");
    assert_eq!(costly[0]["better_outlook"], "cannot win, and comes to 6 cards left");
    assert_eq!(
        costly[costly.len() - 1]["played_outlook"],
        format!("cannot win, and comes to {} cards left", par["own"])
    );

    let compare = |number: &Value| host.api("GET", &format!("{route}/comparison?number={number}"), "");
    let compared = compare(&costly[0]["number"]).expect(200);
    assert_eq!(compared["played"]["outlook"], costly[0]["played_outlook"]);
    assert_eq!(compared["better"]["outlook"], costly[0]["better_outlook"]);
    assert_eq!(compare(&json!(6)).expect(200)["better"], Value::Null);
    [json!(0), json!(999), json!(-1)].iter().for_each(|number| _ = compare(number).expect(400));
}

#[test]
fn a_lost_pyramids_review_marks_the_draws_that_leave_more_cards() {
    let server = Server::start();
    let host = server.host();
    let mut table = deal(&host, "pyramid", "12", json!({"passes": 1}));
    (0..23).for_each(|_| _ = table.play("draw"));
    let costs = host.get(&format!("/plays/{}/costs", table.view["play"]));
    assert!(costs[0]["better_outlook"].as_str().unwrap().starts_with("cannot win"), "{costs}");
}

#[test]
fn a_slip_that_could_have_been_known_becomes_a_puzzle() {
    let server = Server::start();
    let host = server.host();
    let mut table = deal(&host, "accordion", "2174801", json!({"cards": 14}));
    let moves =
        "KD:t11-t10 7H:t11-t8 KH:t11-t10 JD:t9-t6 JH:t7-t6 7H:t7-t4 KH:t7-t6 8H:t5-t2 7C:t6-t3 KH:t5-t2";
    moves.split(' ').for_each(|played| _ = table.play(played));
    assert_eq!(host.get("/puzzles"), json!([]));
    (0..2).for_each(|_| _ = host.get(&format!("/plays/{}/review", table.view["play"])));
    let listed = || {
        host.get("/puzzles")
            .as_array()
            .unwrap()
            .iter()
            .map(|one| fields(one, "number solved"))
            .collect::<Vec<_>>()
    };
    assert_eq!(listed(), [json!([10, false])]);

    // It stays as it was, though the game is taken back.
    table.press("restart");
    let route = format!("/puzzles/{}", host.get("/puzzles")[0]["id"]);
    host.api("POST", &route, json!({"move": "AS:t1-t2"})).expect(422);
    assert_eq!(host.post(&route, json!({"move": "KH:t5-t2"}))["verdict"], "unwinnable");
    assert_eq!(listed(), [json!([10, false])]);
    assert_eq!(host.post(&route, json!({"move": host.get(&route)["better"]}))["verdict"], "winnable");
    assert_eq!(listed(), [json!([10, true])]);
    host.api("GET", "/puzzles/99", "").expect(404);
}
