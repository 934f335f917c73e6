use std::fs;

use serde_json::{Value, json};

use super::harness::{Client, Server, fields};
use super::matches::{call, invitation, join};

fn write(server: &Server, file: &str, text: impl AsRef<[u8]>) {
    let folder = server.folder.path().join("games");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(file), text).unwrap();
}

fn own_titles(client: &Client) -> Vec<Value> {
    let games = client.get("/games");
    games
        .as_array()
        .unwrap()
        .iter()
        .filter(|game| game["shelf"] == "own")
        .map(|game| game["title"].clone())
        .collect()
}

#[test]
fn files_in_the_folder_are_served_or_explained() {
    let server = Server::start();
    let host = server.host();
    write(&server, "wide.toml", "\u{feff}title = 'Wide Golf'\r\nparent = 'golf'\r\nwidth = 8\r\n");
    write(&server, "child.toml", "title = 'Wider'\nparent = 'wide'\nwrap = true");
    write(&server, "typo.toml", "title = 'Typo'\nparent = 'golf'\nwidht = 8");
    write(&server, "copy.toml", "name = 'golf'\nparent = 'golf'");
    write(&server, "wide2.toml", "title = 'Wide golf'\nparent = 'golf'");
    write(&server, "notes.txt", "not a game");

    assert_eq!(own_titles(&host), ["Wide Golf", "Wider"]);
    assert_eq!(host.sit("wider").play("draw")["moves"], 1);
    assert_eq!(
        host.get("/own-games")["broken"],
        json!([
            {"file": "copy.toml", "fault": "the name `golf` belongs to the built-in game Golf: give this game a `name` of its own"},
            {"file": "typo.toml", "fault": "line 3: `widht`: there is no key `widht`; did you mean `width`?"},
            {"file": "wide2.toml", "fault": "the name `wide-golf` belongs to your game in wide.toml: give this game a `name` of its own"},
        ])
    );

    write(&server, "wide.toml", "title = 'Wide Golf'\nparent = 'golf'\nwidth = 10");
    assert_eq!(host.get("/games/wider/draft")["width"], 10);
}

#[test]
fn a_guest_learns_of_the_hosts_game_only_by_playing_it_in_a_match() {
    let server = Server::start();
    let host = server.host();
    host.post("/own-games", json!({"title": "Ours", "parent": "golf"}));
    let contest = call(&host, "ours", json!({"format": "deadline", "deals": 1, "minutes": 60}));
    let (guest, seat) = join(&server, &invitation(&host, &contest), "Ada");
    assert!(own_titles(&guest).is_empty());
    guest.api("GET", "/games/ours", "").expect(404);
    guest.api("GET", "/tables/ours", "").expect(404);

    let table = guest.sit(&seat);
    assert_eq!(guest.get("/games/ours")["title"], "Ours");
    let refusal = guest.api("GET", &format!("/plays/{}/shares", table.view["play"]), "");
    assert!(refusal.status >= 400 && !refusal.text.contains("pt1."), "{}", refusal.text);
}

#[test]
fn saving_and_deleting_lose_no_text() {
    let server = Server::start();
    let host = server.host();
    let by_hand = "# Gran's way\ntitle = 'Gran'\nparent = 'golf'";
    write(&server, "gran.toml", by_hand);
    let backup = || fs::read_to_string(server.folder.path().join("games/gran.toml.bak")).unwrap();
    for title in ["Gran", "Golf"] {
        host.api("POST", "/own-games", json!({"title": title, "parent": "yukon"})).expect(422);
    }
    let odd = host.post("/own-games", json!({"title": "../<b>Odd</b>", "parent": "yukon"}));
    assert!(server.folder.path().join("games/b-odd-b.toml").is_file(), "{}", odd["name"]);

    let renamed =
        host.api("PUT", "/own-games/gran", json!({"title": "Granny", "parent": "golf"})).expect(200);
    assert_eq!((fields(&renamed, "name title"), backup()), (json!(["gran", "Granny"]), by_hand.into()));
    assert_eq!(host.api("DELETE", "/own-games/gran", "").expect(200)["games"], json!(["b-odd-b"]));
    assert!(backup().contains("Granny"));
}

#[test]
fn an_estimate_counts_what_a_survey_would() {
    let server = Server::start();
    let (host, mut estimate) = (server.host(), json!({"counts": {"won": 0, "lost": 0, "unknown": 0}}));
    let definition = json!({"title": "Small Clock", "parent": "clock", "pack": {"ranks": 4}});
    while estimate["complete"] != true {
        estimate =
            host.post("/drafts/estimate", json!({"definition": definition, "so_far": estimate["counts"]}));
    }
    let game = patience::rules::Game::from_toml(&toml::to_string(&definition).unwrap()).unwrap();
    let wins = |number: &u128| {
        let mut position = game.deal(patience::cards::DealNumber::new(*number).unwrap());
        while let Some(&only) = position.legal_moves().first() {
            position.play(only).unwrap();
        }
        position.is_won()
    };
    let won = (1..=1000).filter(wins).count();
    assert_eq!(estimate["counts"], json!({"won": won, "lost": 1000 - won, "unknown": 0}));
    // A clock of four ranks comes out exactly one time in four.
    assert!(
        (estimate["low"].as_f64().unwrap()..estimate["high"].as_f64().unwrap()).contains(&0.25),
        "{estimate}"
    );
}

#[test]
fn a_link_brings_its_rules_without_touching_a_namesake() {
    let [sender, receiver] = [Server::start(), Server::start()];
    let [sender, receiver] = [sender.host(), receiver.host()];
    sender.post("/own-games", json!({"title": "Ours", "parent": "golf", "width": 9}));
    receiver.post("/own-games", json!({"title": "Ours", "parent": "golf", "width": 4}));
    let mut table = sender.sit("ours");
    table.act(json!({"type": "deal", "deal": "24", "rules": {"wrap": "yes"}}));
    let sent = table.play("draw").clone();
    let shares = sender.get(&format!("/plays/{}/shares", sent["play"]));
    let file: Value = serde_json::from_str(shares["game"]["file"].as_str().unwrap()).unwrap();
    assert!(file.as_object().unwrap().keys().eq(["game", "definition", "rules", "deal", "moves"]));

    for (kind, expected) in
        [("deal", json!(["24", 0, 0])), ("position", json!([null, 0, 0])), ("game", json!(["24", 1, 1]))]
    {
        let opened = receiver.post("/records/play", json!({"link": shares[kind]["link"]}));
        assert_eq!(fields(&opened, "game title rules"), json!(["ours-2", "Ours 2", sent["rules"]]));
        assert_eq!(fields(&receiver.sit("ours-2").view, "deal moves hints"), expected);
    }
    assert_eq!(receiver.sit("ours-2").view["board"], sent["board"]);
    assert_eq!(own_titles(&receiver), ["Ours", "Ours 2"]);
    assert_eq!(receiver.get("/games/ours/draft")["width"], 4);
}

#[test]
fn a_brought_board_is_solved_but_its_win_is_not_the_players() {
    let server = Server::start();
    let host = server.host();
    let reading =
        host.api("POST", "/records/read", include_str!("../../fixtures/files/freecell-1.txt")).expect(200);
    assert_eq!(fields(&reading["records"][0], "game played adds"), json!(["freecell", 0, null]));
    let solved = host.post("/records/solve", json!({"link": reading["records"][0]["link"]}));
    assert_eq!(solved["verdict"], "winnable");
    assert!(
        patience::formats::Record::from_link(solved["link"].as_str().unwrap())
            .unwrap()
            .ending()
            .unwrap()
            .is_won()
    );

    host.api("POST", "/records/play", json!({"link": solved["link"]})).expect(422);
    host.post("/records/play", json!({"link": solved["link"], "step": 0}));
    assert_eq!(fields(&host.sit("freecell").view, "moves hints"), json!([0, 1]));
}

#[test]
fn a_table_gets_the_rules_that_were_saved_and_describes_those_that_it_has() {
    let server = Server::start();
    let host = server.host();
    let golf = |width: usize| json!({"title": "Ours", "parent": "golf", "width": width});
    let piles = |board: &Value| {
        board["piles"].as_array().unwrap().iter().filter(|pile| pile["zone"] == "tableau").count()
    };
    host.post("/own-games", golf(5));
    let first = host.sit("ours").play("draw")["play"].clone();
    host.api("PUT", "/own-games/ours", golf(5)).expect(200);
    assert_eq!(host.sit("ours").view["play"], first);

    host.api("PUT", "/own-games/ours", golf(6)).expect(200);
    assert_eq!(piles(&host.sit("ours").play("draw")["board"]), 6);
    host.api("DELETE", "/own-games/ours", "").expect(200);
    host.post("/own-games", golf(8));
    assert_eq!(piles(&host.sit("ours").view["board"]), 8);
    assert_eq!(host.get("/statistics"), json!([]));

    host.sit("ours").act(json!({"type": "take-up", "play": first}));
    assert_eq!(piles(&host.get("/tables/ours/rules")["sample"]["board"]), 5);
}

#[test]
fn no_game_takes_a_title_that_reads_as_anothers() {
    let server = Server::start();
    let host = server.host();
    let titled = |title: &str| json!({"title": title, "parent": "golf"});
    assert_eq!(host.post("/own-games", titled("Cafe\u{301}"))["name"], "café");
    host.api("POST", "/own-games", titled("Café")).expect(422);
    host.post("/own-games", titled("Ours"));
    for title in ["Klondike", "free cell", "Café"] {
        host.api("PUT", "/own-games/ours", titled(title)).expect(422);
    }
    host.api("PUT", "/own-games/ours", titled("OURS")).expect(200);
}

#[test]
fn a_users_game_keeps_a_name_that_a_later_built_in_game_has() {
    let server = Server::start();
    let host = server.host();
    let builtin = host.sit("cruel").press("deal")["play"].clone();
    host.sit("cruel").press("give-up");

    write(&server, "cruel.toml", include_str!("../../../games/more/cruel.toml"));
    assert_eq!(host.get("/own-games")["broken"][0]["file"], "cruel.toml");
    host.api("GET", "/daily/relaxed-golf?today=2026-01-01", "").expect(404);

    write(&server, "cruel.toml", "title = 'Cruel'\nparent = 'golf'");
    write(&server, "child.toml", "title = 'Child'\nparent = 'cruel'");
    write(&server, "other.toml", "title = 'Other'\nparent = 'builtin:cruel'");
    assert_eq!(own_titles(&host), ["Child", "Cruel", "Other"]);
    let family = |name: &str| host.get(&format!("/games/{name}/draft"))["family"].clone();
    assert_eq!(
        ["cruel", "child", "other", "builtin:cruel"].map(family),
        ["chaining", "chaining", "building", "building"]
    );

    host.sit("cruel").play_to_the_end();
    assert_eq!(fields(&host.sit("builtin:cruel").view, "play game"), json!([builtin, "builtin:cruel"]));
    for name in ["cruel", "builtin:cruel"] {
        let statistics = host.get(&format!("/statistics?game={name}"));
        assert_eq!(statistics.as_array().unwrap().len(), 1);
        assert_eq!(fields(&statistics[0], "game played"), json!([name, 1]));
    }

    // Its table and its history are still the user's once the file has gone.
    host.api("DELETE", "/own-games/cruel", "").expect(200);
    assert_eq!(host.get("/plays?game=cruel").as_array().unwrap().len(), 1);
    assert_eq!(host.sit("builtin:cruel").view["play"], builtin);
}
