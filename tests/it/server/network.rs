//! Letting other devices in, and closing the connections that they leave idle.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use super::harness::{Server, serve_command};
use super::matches::{call, open_match};

/// What a camera would make of a square of dark and light modules.
fn scan(size: usize, is_dark: impl Fn(usize, usize) -> bool) -> String {
    const PIXELS: usize = 4;
    let side = size * PIXELS;
    let mut image =
        rqrr::PreparedImage::prepare_from_bitmap(side, side, |x, y| is_dark(x / PIXELS, y / PIXELS));
    image.detect_grids()[0].decode().unwrap().1
}

/// Each dark module of the picture is a square that begins "Mx yh<side>".
fn scan_picture(source: &Value) -> String {
    let svg =
        String::from_utf8(STANDARD.decode(source.as_str().unwrap().split_once(',').unwrap().1).unwrap())
            .unwrap();
    let numbers =
        |square: &str| square.split([' ', 'h', 'v']).take(3).map(|word| word.parse().unwrap()).collect();
    let squares: Vec<Vec<usize>> = svg.split_once(" d=\"M").unwrap().1.split('M').map(numbers).collect();
    let dark: std::collections::HashSet<_> =
        squares.iter().map(|at| (at[0] / at[2], at[1] / at[2])).collect();
    scan(dark.iter().map(|&(x, _)| x).max().unwrap() + 5, |x, y| dark.contains(&(x, y)))
}

#[test]
fn each_qr_code_holds_its_link() {
    let server = Server::start();
    let host = server.host();
    let contest = call(&host, "golf", open_match(1, false));
    for route in ["/pairings".to_owned(), format!("{contest}/invitations")] {
        let link = host.post(&route, Value::Null);
        assert_eq!(scan_picture(&link["qr"]), link["url"]);
    }
}

#[test]
fn on_every_interface_the_server_gives_an_address_for_other_devices() {
    let mut server = Server::start();
    let folder = server.folder.path().to_owned();
    server.restart_with(serve_command(&folder).args(["--host", "0.0.0.0"]));
    let host = server.host();
    assert!(host.origin.starts_with("http://127.0.0.1:"));
    let link = host.post("/pairings", Value::Null);
    let shared = link["url"].as_str().unwrap().split('/').nth(2).unwrap();
    let has_network = if_addrs::get_if_addrs()
        .unwrap()
        .iter()
        .any(|interface| interface.ip().is_ipv4() && !interface.is_loopback() && !interface.is_link_local());
    assert_eq!([link["loopback_only"] == true, shared.starts_with("127.")], [!has_network; 2]);
    let phone = host.with_header("host", shared).with_header("origin", &format!("http://{shared}"));
    assert_eq!(phone.sit("golf").play("draw")["moves"], 1);
}

#[test]
fn the_terminals_qr_code_holds_the_shared_address_and_no_key() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = serve_command(folder.path());
    let mut child = command.args(["--host", "0.0.0.0"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.fill_buf().unwrap();
    sleep(Duration::from_millis(200));
    child.kill().unwrap();
    child.wait().unwrap();
    let greeting = io::read_to_string(output).unwrap();

    let shared = greeting.lines().find_map(|line| line.strip_prefix("Other devices reach it at "));
    let rows: Vec<Vec<char>> =
        greeting.lines().filter(|line| line.contains('█')).map(|line| line.chars().collect()).collect();
    // Two rows of modules to a line, drawn in light on a dark terminal.
    let is_dark =
        |x: usize, y: usize| rows.get(y / 2).is_some_and(|row| !['█', ['▀', '▄'][y % 2]].contains(&row[x]));
    assert_eq!(rows.first().map(|row| scan(row.len(), is_dark)).as_deref(), shared);
    assert!(shared.is_none_or(|shared| !shared.contains("key")));
}

/// It waits out the real limit of 30 seconds, asleep.
#[test]
fn an_idle_connection_is_closed_and_one_in_use_is_not() {
    let server = Server::start();
    let connect = || TcpStream::connect(server.stranger().origin.replace("http://", "")).unwrap();
    let [silent, mut dripping, mut busy] = [(); 3].map(|()| connect());
    dripping.write_all(b"GET /api/v1/session HTTP/1.1\r\nhost: localhost\r\nx-slow: ").unwrap();
    let mut ask = || {
        busy.write_all(b"HEAD /api/v1/session HTTP/1.1\r\nhost: localhost\r\n\r\n").unwrap();
        let head: Vec<_> =
            BufReader::new(&busy).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        assert_eq!(head[0], "HTTP/1.1 200 OK");
    };
    for _ in 0..2 {
        sleep(Duration::from_secs(10));
        ask();
        dripping.write_all(b".").unwrap();
    }
    for mut idle in [silent, dripping] {
        idle.set_read_timeout(Some(Duration::from_secs(25))).unwrap();
        assert_eq!(idle.read(&mut [0]).unwrap(), 0);
    }
    ask();
}
