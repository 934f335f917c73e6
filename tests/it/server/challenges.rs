//! Challenges, between copies that share nothing but links.

use std::thread::sleep;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use serde_json::{Value, json};

use super::harness::{Client, Reply, Server, fields};
use super::matches::{own_table, rows};
use crate::command::pipe;

/// One player's way into a challenge.
struct Side {
    client: Client,
    id: Value,
}

impl Side {
    fn set(client: Client, challenge: Value) -> Self {
        Self { id: client.post("/challenges", challenge)["id"].take(), client }
    }

    fn take_up(client: Client, link: &str, name: &str) -> Self {
        let reply = client.api("POST", "/challenges/open", json!({"link": link, "name": name}));
        let id = reply.expect(200)["challenge"]["id"].take();
        Self {
            client: if reply.headers.contains_key("set-cookie") {
                client.with_cookie(&reply)
            } else {
                client
            },
            id,
        }
    }

    fn view(&self) -> Value {
        self.client.get(&format!("/matches/{}", self.id))
    }

    fn link(&self, whose: &str) -> String {
        self.client.get(&format!("/challenges/{}/links", self.id))[whose].as_str().unwrap().into()
    }

    fn open(&self, link: &str) -> Reply {
        self.client.api("POST", "/challenges/open", json!({ "link": link }))
    }

    /// Makes the best move on offer up to so many times in each deal.
    fn play(&self, moves: usize) {
        let view = self.view();
        let mut table = self.client.sit(&own_table(&view));
        for round in 1..=view["terms"]["deals"].as_u64().unwrap() {
            for _ in 0..moves {
                let Some(best) = table.best_move() else { break };
                table.play(&best);
            }
            if round < table.view["seat"]["rounds"].as_u64().unwrap() {
                table.press("next");
            } else if table.view["seat"]["closed"] == false {
                table.press("give-up");
            }
        }
    }

    fn ranking(&self) -> Vec<String> {
        let rows = rows(&self.view()["standings"], "rank name won score seconds undos finished adviser");
        let mut rows: Vec<_> = rows.as_array().unwrap().iter().map(Value::to_string).collect();
        rows.sort();
        rows
    }
}

fn contents(link: &str) -> Value {
    let packed = URL_SAFE_NO_PAD.decode(link.strip_prefix("ptc1.").unwrap()).unwrap();
    serde_json::from_slice(&decompress_to_vec_zlib(&packed).unwrap()).unwrap()
}

fn altered(link: &str, change: impl FnOnce(&mut Value)) -> String {
    let mut contents = contents(link);
    change(&mut contents);
    format!("ptc1.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(contents.to_string().as_bytes(), 6)))
}

#[test]
fn three_copies_come_to_one_ranking_in_any_order() {
    let servers = [(); 3].map(|()| Server::start());
    servers[0].host().post("/own-games", json!({"title": "Round Golf", "parent": "golf", "wrap": true}));
    let ada = Side::set(
        servers[0].host(),
        json!({"game": "round-golf", "deals": 2, "name": "Ada", "title": "Cup"}),
    );
    ada.play(12);
    let [bo, cy] = [(1, "<b>Bo</b>"), (2, "Cy")]
        .map(|(at, name)| Side::take_up(servers[at].host(), &ada.link("everyone"), name));

    let adas_game = format!("/plays/{}", bo.view()["standings"][0]["deals"][0]["play"]);
    let spoilers = [adas_game.clone(), format!("{adas_game}/record"), format!("/matches/{}/export", bo.id)];
    assert_eq!(spoilers.each_ref().map(|route| bo.client.api("GET", route, "").status), [403; 3]);
    bo.play(25);
    cy.play(1);
    assert_eq!(spoilers.each_ref().map(|route| bo.client.api("GET", route, "").status), [200; 3]);
    assert_eq!(bo.client.get(&adas_game)["moves"].as_array().unwrap().len(), 12);

    assert_eq!(ada.open(&bo.link("everyone")).expect(200)["added"], json!(["<b>Bo</b>"]));
    assert_eq!(ada.open(&cy.link("own")).expect(200)["added"], json!(["Cy"]));
    for side in [&ada, &bo, &cy] {
        side.open(&ada.link("everyone")).expect(200);
        assert_eq!((side.ranking(), side.view()["group_name"].take()), (ada.ranking(), json!("Cup")));
        assert_eq!(
            ["/statistics", "/plays", "/matches"].map(|route| side.client.get(route)),
            [(); 3].map(|()| json!([]))
        );
        assert_eq!(rows(&side.client.get("/challenges"), "finished players"), json!([[true, 3]]));
    }
    assert_eq!(bo.client.get("/own-games")["games"], json!([]));
}

#[test]
fn an_export_carries_challenges_and_whose_each_result_is() {
    let [old, friends, new] = [(); 3].map(|()| Server::start());
    let ada = Side::set(old.host(), json!({"game": "golf", "deals": 2, "name": "Ada", "title": "Cup"}));
    Side::set(old.host(), json!({"game": "klondike", "deals": 1, "title": "Unplayed"}));
    ada.play(12);
    let bo = Side::take_up(friends.host(), &ada.link("everyone"), "Bo");
    bo.play(3);
    ada.open(&bo.link("own")).expect(200);

    let file = old.host().api("GET", "/export?everything=true", "").text;
    for new_challenges in [2, 0] {
        let report = new.host().upload("/import", file.as_bytes());
        assert_eq!(
            (&report["belongings"]["new_challenges"], &report["failed"]),
            (&json!(new_challenges), &json!(0))
        );
    }
    let listed = new.host().get("/challenges");
    assert_eq!(rows(&listed, "finished players"), json!([[false, 0], [true, 2]]));
    let moved = Side { client: new.host(), id: listed[1]["id"].clone() };
    assert_eq!(moved.ranking(), ada.ranking());
    assert_eq!(
        ["own", "everyone"].map(|whose| moved.link(whose)),
        ["own", "everyone"].map(|whose| ada.link(whose))
    );
    assert_eq!(new.host().get("/statistics"), json!([]));

    let boast = altered(&bo.link("own"), |link| {
        link["results"][0]["mark"] = json!("another");
        link["results"][0]["games"][0]["score"] = json!(-1);
    });
    let report = new.host().post("/import", json!({"belonging": {"challenge": {"link": boast}}}));
    assert_eq!(
        report["errors"],
        json!(["line 1: Bo’s result was left out: its moves do not give its score."])
    );
}

#[test]
fn on_a_server_the_link_lets_a_friend_in_only_if_the_challenge_was_set_there() {
    let (server, elsewhere) = (Server::start(), Server::start());
    let host = Side::set(server.host(), json!({"game": "golf", "deals": 1, "name": "Host"}));
    let look = server.stranger().api("POST", "/challenges/open", json!({"link": host.link("everyone")}));
    assert!(look.expect(200)["is_kept"] == false && !look.headers.contains_key("set-cookie"));
    let guest = Side::take_up(server.stranger(), &host.link("everyone"), "Sam");
    guest.play(3);

    let namesake = Side::take_up(elsewhere.host(), &host.link("own"), "Sam");
    namesake.play(1);
    guest.open(&namesake.link("own")).expect(200);
    let mut names = rows(&host.view()["standings"], "name").as_array().unwrap().clone();
    names.sort_by_key(Value::to_string);
    assert_eq!(names, [json!(["Host"]), json!(["Sam (2)"]), json!(["Sam"])]);

    let knock = json!({"link": host.link("own"), "name": "Eve"});
    elsewhere.stranger().api("POST", "/challenges/open", &knock).expect(403);
    for action in ["end", "adviser", "invitations", "rematch"] {
        host.client.api("POST", &format!("/matches/{}/{action}", host.id), "null").expect(422);
    }
    host.client.api("DELETE", &format!("/matches/{}", host.id), "").expect(200);
    server.stranger().api("POST", "/challenges/open", &knock).expect(403);
}

#[test]
fn a_damaged_link_says_so_and_a_false_result_is_left_out() {
    let (server, other) = (Server::start(), Server::start());
    let ada = Side::set(server.host(), json!({"game": "golf", "deals": 1, "name": "Ada"}));
    ada.play(5);
    let (link, bo) = (
        ada.link("own"),
        Side::take_up(other.host(), &altered(&ada.link("own"), |all| all["results"] = json!([])), "Bo"),
    );
    let refusal = |link: &str| bo.open(link).expect(400)["error"].to_string();
    for end in (0..link.len()).step_by(7) {
        assert!(refusal(&link[..end]).contains("damaged or cut off"), "{end}");
    }
    assert!(refusal(&format!("{}{}", &link[..60], &link[64..])).contains("damaged"));
    assert!(refusal(&link.replacen("ptc1", "ptc2", 1)).contains("newer version"));
    assert!(refusal(&altered(&link, |all| all["deals"][0] = json!("1"))).contains("altered"));
    assert!(
        refusal(&altered(&link, |all| all["game"] = json!("no-such-game"))).contains("cannot be played here")
    );

    for (key, value, cause) in [
        ("score", json!(0), "do not give its score"),
        ("moves", json!([99]), "not legal"),
        ("undos", json!(1), "with undo"),
        ("ms", json!(u64::MAX), "times"),
    ] {
        let opened = bo.open(&altered(&link, |all| all["results"][0]["games"][0][key] = value)).expect(200);
        assert!(
            opened["added"] == json!([]) && opened["left_out"][0].as_str().unwrap().contains(cause),
            "{opened}"
        );
    }
    let mailed = format!("Try this: <https://cards.example/#/take/{}\r\n{}>. Ada", &link[..40], &link[40..]);
    assert_eq!(fields(&bo.open(&mailed).expect(200), "added left_out"), json!([["Ada"], []]));
}

#[test]
fn three_long_klondike_games_fit_a_link_of_2000_characters() {
    let server = Server::start();
    let ada = Side::set(
        server.host(),
        json!({"game": "klondike", "rules": {"timed": "yes"}, "deals": 3, "name": "Ada"}),
    );
    let mut table = ada.client.sit(&own_table(&ada.view()));
    for last in ["next", "next", "give-up"] {
        // Moves chosen with no pattern are the hardest to pack.
        for _ in 0..300 {
            let offers = table.view["board"]["offers"].as_array().unwrap();
            let chosen = offers[(table.view["seq"].as_u64().unwrap().pow(3) % 1009) as usize % offers.len()]
                ["move"]
                .clone();
            table.act(json!({"type": "move", "move": chosen, "auto_play": false, "auto_finish": false}));
        }
        table.press(last);
    }
    let link = ada.link("own");
    println!("{} characters", link.len());
    assert!(link.len() < 1900 && contents(&link)["results"][0]["games"][2]["moves"][299].is_u64());
}

#[test]
fn winnable_deals_are_found_before_there_is_a_link() {
    let server = Server::start();
    let terms = json!({"game": "clock", "deals": 3, "winnable": true});
    let ada = Side::set(server.host(), terms);
    let is_ready = |_: &_| {
        sleep(Duration::from_millis(20));
        ada.view()["phase"] == "live"
    };
    (0..3000).find(is_ready).expect("the deals are found");
    let deals = contents(&ada.link("everyone"))["deals"].take();
    let records =
        deals.as_array().unwrap().iter().map(|deal| format!("{}\n", json!({"game": "clock", "deal": deal})));
    let solved = pipe("solve --file - --json", records.collect::<String>()).ok().lines();
    assert_eq!(rows(&solved.into(), "verdict"), json!([["winnable"], ["winnable"], ["winnable"]]));
    for deals in [0, 21] {
        ada.client.api("POST", "/challenges", json!({"game": "golf", "deals": deals})).expect(400);
    }
}

/// Each line is a link and its standings. Neither ever changes.
#[test]
fn the_links_of_version_1_open_whole() {
    let server = Server::start();
    for line in include_str!("../../fixtures/challenges-version-1.jsonl").lines() {
        let pinned: Value = serde_json::from_str(line).unwrap();
        let opened = server.host().post("/challenges/open", json!({"link": pinned["link"]}));
        let view = server.host().get(&format!("/matches/{}", opened["challenge"]["id"]));
        assert_eq!(rows(&view["standings"], "rank name won score seconds undos"), pinned["standings"]);
    }
}
