use std::fs;

use serde_json::{Value, json};

use super::harness::{Server, serve_command};
use super::matches::{call, invitation, join};

/// Each route with who may use it. The server's own tests keep this file current.
const ROUTES: &str = include_str!("../../fixtures/routes.txt");

/// Every route that a stranger may use, so that adding one is a decision made twice.
const OPEN_TO_STRANGERS: [&str; 3] = ["/session", "/invitations/read", "/invitations/accept"];

#[test]
fn every_route_refuses_those_it_is_not_for() {
    let server = Server::start();
    let mut host = server.host();
    // Clock, because the routes that call the solver are then quick.
    let mut table = host.sit("clock");
    let play = table.press("finish")["play"].to_string();
    let [joined, other] =
        [(); 2].map(|()| call(&host, "clock", json!({"format": "deadline", "deals": 1, "minutes": 60})));
    let (guest, _) = join(&server, &invitation(&host, &joined), "Ada");
    let seat =
        host.post(&format!("{other}/seats"), json!({"name": "Host"}))["standings"][0]["seat"].to_string();

    for line in ROUTES.lines() {
        let [access, method, route] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let ids = [
            ("{match}", &other["/matches/".len()..]),
            ("{seat}", &seat),
            ("{play}", &play),
            ("{game}", "clock"),
            ("{table}", "clock"),
        ];
        let path = ids.iter().fold(route.to_owned(), |path, (name, id)| path.replace(name, id));
        let body = json!({"name": "Eve"}).to_string();
        let [as_stranger, as_guest, as_host] =
            [&server.stranger(), &guest, &host].map(|who| who.send(method, &path, &body));

        let is_open = OPEN_TO_STRANGERS.iter().any(|open| route == format!("/api/v1{open}"));
        assert_eq!((access == "Anyone", as_stranger.status != 401), (is_open, is_open), "{line}");
        assert!(as_host.status != 401 && !as_host.text.contains("Only the host"), "{line}: {}", as_host.text);
        if access == "Host" {
            assert_eq!(as_guest.status, 403, "{line}");
        } else if route.contains("{match}") || route.contains("{play}") {
            assert!(matches!(as_guest.status, 400 | 404), "{line}: {}", as_guest.text);
        }
        if as_host.headers.contains_key("set-cookie") {
            host = server.stranger().with_cookie(&as_host);
        }
    }
}

#[test]
fn a_guest_has_games_and_settings_of_their_own() {
    let server = Server::start();
    let host = server.host();
    host.sit("golf").play("draw");
    host.api("PATCH", "/settings", json!({"felt": "blue"})).expect(200);
    let contest = call(&host, "golf", json!({"format": "deadline", "deals": 1, "minutes": 60}));
    let hosts_table =
        host.post(&format!("{contest}/seats"), json!({"name": "Host"}))["standings"][0]["table"].clone();
    let (guest, _) = join(&server, &invitation(&host, &contest), "Ada");

    assert_eq!(guest.get("/session")["role"], "guest");
    assert_eq!((guest.get("/plays"), guest.get("/settings")), (json!([]), json!({})));
    assert_eq!(guest.api("GET", "/export", "").text, "");
    assert_eq!(guest.sit("golf").view["moves"], 0);
    guest.api("GET", &format!("/tables/{}", hosts_table.as_str().unwrap()), "").expect(404);
}

#[test]
fn a_pairing_code_makes_one_phone_the_host_until_it_is_unpaired() {
    let server = Server::start();
    let (host, stranger) = (server.host(), server.stranger());
    let link = host.post("/pairings", Value::Null);
    assert_eq!(link["loopback_only"], true);
    let path = &link["url"].as_str().unwrap()[stranger.origin.len()..];
    let phone = stranger.with_cookie(&stranger.send("GET", path, ""));
    assert_eq!(phone.get("/session")["role"], "host");
    assert!(!stranger.send("GET", path, "").headers.contains_key("set-cookie"));

    let host = stranger.with_cookie(&host.api("DELETE", "/pairings", ""));
    assert_eq!([&host, &phone].map(|who| who.get("/session")["role"].clone()), ["host", "stranger"]);
}

#[test]
fn other_names_and_other_sites_are_refused() {
    let server = Server::start();
    let host = server.host();
    let status = |name, value| host.with_header(name, value).api("PATCH", "/settings", "{}").status;
    assert_eq!(status("origin", &host.origin), 200);
    assert_eq!(status("host", "table.test"), 200);
    for (name, value) in [
        ("host", "example.org"),
        ("origin", "http://example.org"),
        ("origin", "null"),
        ("sec-fetch-site", "cross-site"),
    ] {
        assert_eq!(status(name, value), 403, "{name}: {value}");
    }
    host.api("PATCH", "/settings", " ".repeat(70_000)).expect(413);
}

#[test]
fn behind_a_proxy_the_hosts_key_is_in_no_log_and_no_database() {
    let mut server = Server::start();
    let folder = server.folder.path().to_owned();
    server.restart_with(serve_command(&folder).args(["--public-url", "https://cards.example.org"]));
    assert!(!server.address.contains("key"));
    let link = fs::read_to_string(folder.join("host-link")).unwrap();
    let key = link.trim().strip_prefix("https://cards.example.org/?key=").unwrap();

    let proxied = server
        .stranger()
        .with_header("host", "cards.example.org")
        .with_header("origin", "https://cards.example.org");
    assert_eq!(proxied.get("/session")["role"], "stranger");
    let welcome = proxied.send("GET", &format!("/?key={key}"), "");
    assert!(welcome.headers["set-cookie"].to_str().unwrap().ends_with("HttpOnly; SameSite=Lax; Secure"));
    assert!(!proxied.send("GET", &format!("/?key={key}"), "").headers.contains_key("set-cookie"));
    for file in ["patience.db", "patience.db-wal"] {
        assert!(!String::from_utf8_lossy(&fs::read(folder.join(file)).unwrap()).contains(key));
    }
}
