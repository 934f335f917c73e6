use std::fs;
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpStream};

use serde_json::{Value, json};

use super::harness::{Client, Server, serve_command};
use super::matches::{call, invitation, join};

/// Each route with who may use it. The server's own tests keep this file current.
const ROUTES: &str = include_str!("../../fixtures/routes.txt");

/// Every route that a stranger may use, so that adding one is a decision made twice.
const OPEN_TO_STRANGERS: [&str; 4] =
    ["/session", "/invitations/read", "/invitations/accept", "/challenges/open"];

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

    // A deleted match would be hidden from everyone.
    let mut lines: Vec<&str> = ROUTES.lines().collect();
    lines.sort_by_key(|line| line.ends_with("DELETE /api/v1/matches/{match}"));
    for line in lines {
        let [access, method, route] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let ids = [
            ("{match}", &other["/matches/".len()..]),
            ("{seat}", &seat),
            ("{person}", "1"),
            ("{play}", &play),
            ("{puzzle}", "1"),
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
    let (page, key) =
        link["url"].as_str().unwrap()[stranger.origin.len()..].split_once("#/pair?key=").unwrap();
    assert!(!stranger.send("GET", page, "").headers.contains_key("set-cookie"), "a preview gets nothing");
    let phone = stranger.with_cookie(&stranger.api("POST", "/session", json!({"key": key})));
    assert_eq!(phone.get("/session")["role"], "host");
    stranger.api("POST", "/session", json!({"key": key})).expect(404);
    assert!(!stranger.send("GET", &format!("/?key={key}"), "").headers.contains_key("set-cookie"));

    let host = stranger.with_cookie(&host.api("DELETE", "/pairings", ""));
    assert_eq!([&host, &phone].map(|who| who.get("/session")["role"].clone()), ["host", "stranger"]);
}

#[test]
fn other_names_and_other_sites_are_refused() {
    let server = Server::start();
    let host = server.host();
    let status = |name, value| host.with_header(name, value).api("PATCH", "/settings", "{}").status;
    assert_eq!(status("origin", &host.origin), 200);
    for name in
        ["table.test", "den.home:7452", "fritz.box", "den.fritz.box", "den.tail1234.ts.net", "den.local."]
    {
        assert_eq!(status("host", name), 200, "{name}");
    }
    for (name, value) in [
        ("host", "example.org"),
        ("host", "hats.net"),
        ("host", "notfritz.box"),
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
    let key = link.trim().strip_prefix("https://cards.example.org/#/pair?key=").unwrap();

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

#[test]
fn another_sites_link_to_a_route_is_refused_over_plain_http_too() {
    let server = Server::start();
    let host = server.host();
    let link = host.with_header("accept", "text/html,*/*");
    let status = |client: &Client, path| client.send("GET", path, "").status;
    for foreign in ["http://example.org/page".to_owned(), format!("{}0/", host.origin)] {
        let foreign = link.with_header("referer", &foreign);
        assert_eq!([status(&foreign, "/api/v1/tables/golf"), status(&foreign, "/")], [403, 200]);
    }
    assert_eq!(status(&link, "/api/v1/tables/golf"), 403, "a link can hide its page");
    assert_eq!(status(&link.with_header("referer", &format!("{}/", host.origin)), "/api/v1/export"), 200);
    assert_eq!(status(&link.with_header("sec-fetch-site", "none"), "/api/v1/export"), 200);
}

#[test]
fn another_programs_cookie_locks_nobody_out() {
    let server = Server::start();
    let welcome = server.stranger().send("GET", &server.address[server.stranger().origin.len()..], "");
    let own = welcome.headers["set-cookie"].to_str().unwrap().split(';').next().unwrap();
    for other in ["name=Zoé".as_bytes(), b"name=Zo\xE9"] {
        let mut socket = TcpStream::connect(server.stranger().origin.replace("http://", "")).unwrap();
        let start = b"GET /api/v1/session HTTP/1.0\r\nhost: localhost\r\ncookie: ";
        socket.write_all(&[start, other, b"; ", own.as_bytes(), b"\r\n\r\n"].concat()).unwrap();
        assert!(io::read_to_string(socket).unwrap().contains(r#""role":"host""#));
    }
}

#[test]
fn behind_a_proxy_a_stranger_cannot_choose_the_address_that_is_counted() {
    let mut server = Server::start();
    let folder = server.folder.path().to_owned();
    server.restart_with(serve_command(&folder).args(["--public-url", "https://cards.example.org"]));
    let stranger = server.stranger();
    let status = |claimed: u32, seen: &str| {
        let claim = stranger.with_header("x-forwarded-for", &Ipv4Addr::from(claimed).to_string());
        claim.with_header("x-forwarded-for", seen).api("GET", "/session", "").status
    };
    assert!((0..5000).any(|claimed| status(claimed, "192.0.2.1") == 429));
    assert_eq!(status(0, "192.0.2.2"), 200);
}
