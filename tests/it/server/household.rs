use serde_json::{Value, json};

use super::harness::{Client, Server};
use super::matches::{call, invitation, join};

/// Adds a person, and gives what names them in a query.
fn add(host: &Client, name: &str) -> String {
    format!("as_person={}", host.post("/household", json!({"name": name}))["id"])
}

fn draw(host: &Client, table: &str) -> Value {
    let turn =
        json!({"seq": host.get(table)["seq"], "id": "one", "action": {"type": "move", "move": "draw"}});
    host.post(table, turn)
}

#[test]
fn each_person_has_their_own_games_and_settings_until_they_are_removed() {
    let mut server = Server::start();
    let host = server.host();
    let ada = add(&host, " Ada ");
    let play = draw(&host, &format!("/tables/golf?{ada}"))["play"].clone();
    host.api("PATCH", &format!("/settings?{ada}"), json!({"felt": "blue"})).expect(200);
    host.api("POST", "/household", json!({"name": "ADA"})).expect(400);

    server.kill();
    server.restart();
    let host = server.welcome_back(&host);
    assert_eq!(host.get(&format!("/settings?{ada}")), json!({"name": "Ada", "felt": "blue"}));
    assert_eq!(host.get(&format!("/plays?{ada}"))[0]["play"], play);
    assert_eq!(host.get(&format!("/games/klondike?draw=1&{ada}"))["rules"]["draw"], "1");
    assert_eq!((host.get("/plays"), host.get("/settings")), (json!([]), json!({})));
    host.api("GET", &format!("/plays/{play}"), "").expect(404);

    let people = host.get("/household");
    assert_eq!(people.as_array().unwrap().len(), 2);
    host.api("DELETE", "/household/1", "").expect(422);
    host.api("DELETE", &format!("/household/{}", people[1]["id"]), "").expect(200);
    let bo = add(&host, "Bo");
    host.api("GET", &format!("/settings?{ada}"), "").expect(404);
    assert_eq!(host.get(&format!("/plays?{bo}")), json!([]));
}

#[test]
fn a_household_shares_its_matches_and_has_no_guest_in_it() {
    let server = Server::start();
    let host = server.host();
    let ada = add(&host, "Ada");
    let contest = call(&host, "golf", json!({"format": "deadline", "deals": 1, "minutes": 60}));
    let seated = host.post(&format!("{contest}/seats?{ada}"), json!({"name": "Ada"}));
    let table = format!("/tables/{}", seated["standings"][0]["table"].as_str().unwrap());
    draw(&host, &format!("{table}?{ada}"));
    assert_eq!(host.get(&table)["moves"], 1);

    let (guest, _) = join(&server, &invitation(&host, &contest), "Bo");
    guest.api("GET", &format!("/plays?{ada}"), "").expect(403);
    guest.api("GET", "/plays?as_person=1", "").expect(403);
    server.stranger().api("GET", &format!("/session?{ada}"), "").expect(401);
    // The first guest is player 2.
    host.api("GET", "/plays?as_person=2", "").expect(404);
    host.api("DELETE", "/household/2", "").expect(404);
}
