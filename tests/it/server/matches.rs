use std::collections::BTreeSet;
use std::thread::sleep;
use std::time::Duration;

use patience::cards::Card;
use patience::formats::Record;
use patience::rules::Game;
use serde_json::{Value, json};

use super::harness::{Client, Server, fields};

/// Returns the match's route.
pub fn call(host: &Client, game: &str, terms: Value) -> String {
    let rules = if game == "harbacue" { json!({"cards": 10}) } else { json!({}) };
    format!("/matches/{}", host.post("/matches", json!({"game": game, "rules": rules, "terms": terms}))["id"])
}

pub fn invitation(host: &Client, contest: &str) -> String {
    let link = host.post(&format!("{contest}/invitations"), Value::Null);
    link["url"].as_str().unwrap().split_once("/#/join/").unwrap().1.into()
}

/// Returns the new guest and the name of their table.
pub fn join(server: &Server, code: &str, name: &str) -> (Client, String) {
    let stranger = server.stranger();
    let reply = stranger.api("POST", "/invitations/accept", json!({"code": code, "name": name}));
    (stranger.with_cookie(&reply), own_table(&reply.expect(200)))
}

pub fn own_table(contest: &Value) -> String {
    contest["standings"].as_array().unwrap().iter().find_map(|row| row["table"].as_str()).unwrap().into()
}

pub fn open_match(deals: u32, undo: bool) -> Value {
    json!({"format": "deadline", "deals": deals, "minutes": 60, "undo": undo})
}

pub fn rows(list: &Value, names: &str) -> Value {
    list.as_array().unwrap().iter().map(|row| fields(row, names)).collect()
}

#[test]
fn a_race_runs_from_lobby_to_league_across_a_restart() {
    let mut server = Server::start();
    let host = server.host();
    let contest = call(&host, "harbacue", json!({"format": "race", "deals": 2}));
    let code = invitation(&host, &contest);
    let (ada, ada_table) = join(&server, &code, "Ada");
    let (bo, bo_table) = join(&server, &code, "=Bo, \"B\"");
    ada.api("GET", &format!("/tables/{ada_table}"), "").expect(422);

    let wait = host.post(&format!("{contest}/start"), Value::Null)["starts_in_ms"].as_u64().unwrap();
    server.stranger().api("POST", "/invitations/accept", json!({"code": code, "name": "Late"})).expect(422);
    sleep(Duration::from_millis(wait));
    let (mut first, second) = (ada.sit(&ada_table), bo.sit(&bo_table));
    assert_eq!(fields(&first.view, "board deal"), json!([second.view["board"], null]));
    first.play("draw");

    server.restart();
    let (ada, bo) = (server.welcome_back(&ada), server.welcome_back(&bo));
    let (mut first, mut second) = (ada.sit(&ada_table), bo.sit(&bo_table));
    assert_eq!(first.view["moves"], 1);
    let mut piles = first.play_to_the_end()["score"].as_i64().unwrap();
    first.press("next");
    piles += first.play_to_the_end()["score"].as_i64().unwrap();
    first.attempt(json!({"type": "next"})).expect(422);
    assert_eq!(ada.get(&contest)["phase"], "live");
    second.press("next");
    assert_eq!(second.press("give-up")["seat"]["match_over"], true);

    let standings = &bo.get(&contest)["standings"];
    let by_name = |name: &str| standings.as_array().unwrap().iter().find(|row| row["name"] == name).unwrap();
    assert_eq!((&by_name("Ada")["score"], &by_name("=Bo, \"B\"")["score"]), (&json!(piles), &json!(20)));
    assert!(piles == 20 || rows(standings, "rank name")[0] == json!([1, "Ada"]));
    bo.get(&format!("/plays/{}", by_name("Ada")["deals"][0]["play"]));
    assert!(bo.api("GET", &format!("{contest}/results.csv"), "").text.contains(",\"'=Bo, \"\"B\"\"\",20,0,"));

    let rematch = bo.post(&format!("{contest}/rematch"), Value::Null);
    assert_eq!(ada.post(&format!("{contest}/rematch"), Value::Null)["id"], rematch["id"]);
    assert_eq!(fields(&rematch, "phase players"), json!(["lobby", 2]));
    assert_eq!(rows(&ada.get(&format!("/matches/{}/league", rematch["id"])), "matches"), json!([[1], [1]]));
}

#[test]
fn results_rank_by_score_and_those_who_never_played_come_last() {
    let server = Server::start();
    let host = server.host();
    let contest = call(&host, "clock", open_match(1, false));
    let code = invitation(&host, &contest);
    let [_, quitter, finisher] = ["Absent", "Quitter", "Finisher"].map(|name| join(&server, &code, name));
    quitter.0.sit(&quitter.1).press("give-up");
    finisher.0.sit(&finisher.1).press("finish");
    let standings = &host.post(&format!("{contest}/end"), Value::Null)["standings"];
    assert_eq!(rows(standings, "rank name"), json!([[1, "Finisher"], [2, "Quitter"], [3, "Absent"]]));
    assert_eq!(
        rows(&host.get(&format!("{contest}/league")), "name wins points"),
        json!([["Finisher", 1, 2], ["Quitter", 0, 1]])
    );
}

#[test]
fn a_player_has_one_attempt_and_undo_only_if_allowed() {
    let server = Server::start();
    let host = server.host();
    for undo in [false, true] {
        let contest = call(&host, "golf", open_match(1, undo));
        let (guest, name) = join(&server, &invitation(&host, &contest), "Ada");
        let mut table = guest.sit(&name);
        assert_eq!(table.play("draw")["can_undo"], undo);
        for kind in ["deal", "pause"] {
            table.attempt(json!({ "type": kind })).expect(422);
        }
        assert_eq!(table.attempt(json!({"type": "undo"})).status, if undo { 200 } else { 422 });
        assert_eq!(host.get(&contest)["standings"][0]["undos"], u32::from(undo));

        let seat = format!("{contest}/seats/{}", &name[1..]);
        guest.api("DELETE", &seat, "").expect(403);
        guest.api("GET", &format!("/tables/@0{}", &name[1..]), "").expect(404);
        let mut table = guest.sit(&name);
        table.press("give-up");
        table.attempt(json!({"type": "undo"})).expect(422);
        host.api("DELETE", &seat, "").expect(200);
        guest.api("GET", &table.route, "").expect(404);
    }
}

#[test]
fn the_adviser_plays_winnable_deals_whose_par_is_told_afterwards() {
    let server = Server::start();
    let host = server.host();
    let contest =
        call(&host, "harbacue", json!({"format": "deadline", "deals": 2, "minutes": 60, "winnable": true}));
    host.post(&format!("{contest}/adviser"), Value::Null);
    let has_finished = |_: &_| {
        sleep(Duration::from_millis(50));
        host.get(&contest)["standings"][0]["finished"] == true
    };
    (0..2000).find(has_finished).expect("the adviser plays its deals");
    host.api("GET", &format!("{contest}/par"), "").expect(403);

    let adviser = host.post(&format!("{contest}/end"), Value::Null)["standings"][0].clone();
    assert_eq!(host.get(&format!("{contest}/par")), json!([{"result": "1 pile"}, {"result": "1 pile"}]));
    for deal in adviser["deals"].as_array().unwrap() {
        let record: Record =
            host.api("GET", &format!("/plays/{}/record", deal["play"]), "").text.parse().unwrap();
        assert!(record.position().unwrap().score() == deal["score"] && !record.moves.is_empty());
    }
}

#[test]
fn names_seats_and_terms_have_limits() {
    let server = Server::start();
    let host = server.host();
    let contest = call(&host, "golf", open_match(1, false));
    let code = invitation(&host, &contest);
    join(&server, &code, " Ada\u{200B}\n Byron ");
    let accept = |code: &str, name: &str| {
        server.stranger().api("POST", "/invitations/accept", json!({"code": code, "name": name})).status
    };
    assert_eq!(
        [
            accept(&code, "ada byron"),
            accept(&code, " "),
            accept(&code, &"n".repeat(33)),
            accept("guess", "Bo")
        ],
        [422, 400, 400, 404]
    );

    let sit = |number: usize| {
        host.api("POST", &format!("{contest}/seats"), json!({"name": number.to_string()})).status
    };
    assert_eq!((0..9).map(sit).collect::<Vec<_>>(), [200, 200, 200, 200, 200, 200, 200, 200, 429]);
    assert_eq!(
        rows(&host.get(&contest)["standings"], "shared_device").as_array().unwrap()[..2],
        [json!([false]), json!([true])]
    );
    for terms in [open_match(0, false), open_match(21, false), json!({"format": "deadline", "deals": 1})] {
        host.api("POST", "/matches", json!({"game": "golf", "terms": terms})).expect(400);
    }
}

/// The cards that a text names, as "7D", "7d" or "7 of diamonds".
fn cards_in(text: &str) -> BTreeSet<Card> {
    let words: BTreeSet<String> =
        text.split(|letter: char| !letter.is_ascii_alphanumeric()).map(str::to_uppercase).collect();
    // "as", "ad" and the like are also words, so in lower case only a whole JSON string counts.
    let is_named = |card: &Card| {
        let code = card.to_string();
        (words.contains(&code) && text.contains(&code))
            || text.contains(&format!("\"{}\"", code.to_lowercase()))
            || text.contains(&card.name())
    };
    (0..52).map(Card::from_index).filter(is_named).collect()
}

#[test]
fn no_reply_names_a_hidden_card_while_a_match_is_live() {
    let server = Server::start();
    let host = server.host();
    let one_pack = |game: &Game| game.deal("1".parse().unwrap()).piles().cards().count() == 52;
    for game in Game::builtins().filter(|game| game.is_main() && game.hides_cards() && one_pack(game)) {
        let contest = call(&host, game.name(), open_match(1, true));
        let mut table =
            host.sit(&own_table(&host.post(&format!("{contest}/seats"), json!({"name": "Host"}))));
        let mut replies = vec![table.view.to_string()];
        for _ in 0..3 {
            replies.push(table.play(&table.best_move().unwrap()).to_string());
        }
        for pile in ["s", "t2", "t7"] {
            let too_deep = json!({"type": "carry", "from": pile, "count": 20, "to": "t1"});
            replies.push(table.attempt(too_deep).text);
        }
        let play = table.view["play"].to_string();
        for line in include_str!("../../fixtures/routes.txt")
            .lines()
            .filter(|line| line.contains("{match}") || line.contains("{play}"))
        {
            if let Some((_, route)) = line.split_once(" GET ") {
                let reply = host.send(
                    "GET",
                    &route.replace("{match}", &contest["/matches/".len()..]).replace("{play}", &play),
                    "",
                );
                assert!(route.contains("{match}") || reply.status >= 400, "{route} answers for a live match");
                replies.push(reply.text);
            }
        }
        let coaching =
            include_str!("../../fixtures/routes.txt").lines().filter(|line| line.contains("{table}/"));
        for line in coaching.filter(|line| !line.ends_with("/presence") && !line.ends_with("/rules")) {
            let [_, method, route] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
            let path = route.replace("/tables/{table}", &table.route);
            let refusal = host.send(method, &path, &json!({"fair": true}).to_string()).expect(422);
            assert_eq!(refusal["error"], "a match is played without the coach");
        }
        replies.extend(
            ["/export", "/plays", "/statistics", "/matches"].map(|route| host.api("GET", route, "").text),
        );

        host.post(&format!("{contest}/end"), Value::Null);
        let record: Record = host.api("GET", &format!("/plays/{play}/record"), "").text.parse().unwrap();
        let hidden: BTreeSet<Card> = record.position().unwrap().seen().unseen().iter().copied().collect();
        let named = cards_in(&replies.concat());
        assert!(
            !named.is_empty() && named.is_disjoint(&hidden),
            "{}: {:?}",
            game.name(),
            named.intersection(&hidden)
        );
    }
}
