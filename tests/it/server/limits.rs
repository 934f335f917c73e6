//! One player, or one visitor too many, holds up nobody.

use std::io::Read;
use std::net::TcpStream;
use std::process::Command;

use serde_json::json;

use super::harness::{Server, serve_command};

#[test]
fn a_move_on_a_huge_table_has_a_reply_of_bounded_size() {
    let server = Server::start();
    let host = server.host();
    let mut huge = host.get("/games/freecell/draft");
    huge["title"] = json!("Huge");
    huge.as_object_mut().unwrap().remove("name");
    (huge["pack"]["decks"], huge["tableau"]["piles"], huge["cells"]) = (json!(4), json!(200), json!(20));
    host.post("/own-games", huge);
    let mut table = host.sit("huge");
    table.act(json!({"type": "deal", "deal": "1"}));

    let reply = table.attempt(json!({"type": "move", "move": table.best_move(), "auto_play": true}));
    let played = reply.expect(200)["played"].as_array().unwrap().len();
    assert!(played > 100 && reply.text.len() < 20 << 20, "{played} moves in {} bytes", reply.text.len());
}

#[cfg(unix)]
#[test]
fn a_visitor_past_the_limit_on_open_files_is_told_so() {
    let mut server = Server::start();
    let serve = serve_command(server.folder.path());
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -n 80 && exec \"$@\"", "sh"]).arg(serve.get_program()).args(serve.get_args());
    server.restart_with(&mut limited);

    let address = server.stranger().origin.replace("http://", "");
    let mut visitors: Vec<_> = (0..100).map(|_| TcpStream::connect(&address).unwrap()).collect();
    let mut reply = String::new();
    visitors[99].read_to_string(&mut reply).unwrap();
    assert!(reply.starts_with("HTTP/1.1 503"), "{reply}");
}

#[test]
fn a_route_refuses_another_method_and_a_body_that_is_not_its_json() {
    let server = Server::start();
    let host = server.host();
    assert_eq!(host.api("DELETE", "/tables/golf", "").expect(405)["code"], "wrong-method");
    assert_eq!(host.api("PUT", "/games", "").headers["allow"], "GET,HEAD");
    assert_eq!(host.api("GET", "/no-such-route", "").expect(404)["code"], "not-found");
    let error =
        host.api("POST", "/tables/golf/presence", json!({"here": 3})).expect(400)["error"].to_string();
    assert!(error.contains("here"), "{error}");
}
