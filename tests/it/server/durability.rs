use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{fs, thread};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rusqlite::Connection;
use serde_json::{Value, json};

use super::harness::{Client, Server, fields, serve_command};

const BUSY_TABLES: [&str; 4] = ["klondike", "golf", "spider", "harbacue"];

/// Plays until the server dies. Returns the last view confirmed, and the turn that got no answer.
fn play_until_killed(host: &Client, game: &str, under_way: &Sender<()>) -> (Value, Value) {
    let path = format!("/api/v1/tables/{game}");
    let mut view = host.send("GET", &path, "").expect(200);
    under_way.send(()).unwrap();
    loop {
        let seq = view["seq"].as_u64().unwrap();
        let action = match view["board"]["offers"][0]["move"].as_str() {
            _ if seq % 7 == 6 && view["can_undo"] == true => json!({"type": "undo"}),
            Some(best) if seq % 50 != 49 => json!({"type": "move", "move": best}),
            _ => json!({"type": "deal"}),
        };
        let turn = json!({"seq": seq, "id": seq.to_string(), "action": action});
        match host.try_send("POST", &path, turn.to_string()) {
            Ok(reply) => view = reply.expect(200),
            Err(_) => return (view, turn),
        }
    }
}

/// Returns how many actions were confirmed in all.
fn kill_at_random_moments(kills: usize) -> u64 {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let mut server = Server::start();
    let mut host = server.host();
    for _ in 0..kills {
        let (under_way, started) = mpsc::channel();
        let players = BUSY_TABLES.map(|game| {
            let (host, under_way) = (host.clone(), under_way.clone());
            thread::spawn(move || play_until_killed(&host, game, &under_way))
        });
        drop(under_way);
        started.iter().take(players.len()).for_each(drop);
        thread::sleep(Duration::from_millis(rng.random_range(20..200)));
        server.kill();
        let last_words = players.map(|player| player.join().unwrap());

        // Starting checks the database too, and it is the server that must recover from the kill.
        server.restart();
        host = server.welcome_back(&host);
        let check: String =
            database(server.folder.path()).query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
        assert_eq!(check, "ok");
        for (game, (confirmed, unanswered)) in BUSY_TABLES.iter().zip(last_words) {
            let (table, next) = (host.sit(game), confirmed["seq"].as_u64().unwrap() + 1);
            if table.view["seq"] != next {
                assert_eq!(fields(&table.view, "seq play board"), fields(&confirmed, "seq play board"));
            }
            assert_eq!(host.post(&table.route, unanswered)["seq"], next, "the retry acts once");
        }
    }
    BUSY_TABLES.iter().map(|game| host.sit(game).view["seq"].as_u64().unwrap()).sum()
}

#[test]
fn a_kill_loses_no_confirmed_move() {
    assert!(kill_at_random_moments(6) > 0);
}

#[test]
#[ignore = "the long form, which takes a minute"]
fn two_hundred_kills_lose_no_confirmed_move() {
    let actions = kill_at_random_moments(200);
    println!("{actions} actions");
    assert!(actions > 200);
}

fn database(folder: &Path) -> Connection {
    Connection::open(folder.join("patience.db")).unwrap()
}

/// What a server that declines to start says.
fn complaint(folder: &Path) -> String {
    let output = serve_command(folder).output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_database_that_cannot_be_used_is_named_and_left_untouched() {
    let mut server = Server::start();
    server.host().sit("golf").play("draw");
    server.kill();
    let (folder, file) = (server.folder.path(), server.folder.path().join("patience.db"));
    let changed_by = |sql| {
        database(folder).execute_batch(sql).unwrap();
        fs::read(&file).unwrap()
    };
    let sound = changed_by("PRAGMA wal_checkpoint(TRUNCATE)");
    let (newer, foreign) = (changed_by("PRAGMA user_version = 99"), changed_by("PRAGMA application_id = 5"));
    let mut scribbled = sound.clone();
    scribbled[3 * 4096..6 * 4096].fill(0xA5);
    let cases = [
        (newer, "newer"),
        (foreign, "not a Patience database"),
        (scribbled, "damaged"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (b"a shopping list".repeat(20), "damaged"),
    ];
    for (bytes, fault) in cases {
        fs::write(&file, &bytes).unwrap();
        let said = complaint(folder);
        assert!(said.contains(fault) && said.contains(file.to_str().unwrap()), "{said}");
        assert!(fs::read(&file).unwrap() == bytes, "a {fault} file was changed");
    }
}

#[test]
fn the_log_of_an_emptied_database_is_kept() {
    let mut server = Server::start();
    server.kill();
    let (folder, log) = (server.folder.path(), server.folder.path().join("patience.db-wal"));
    fs::write(folder.join("patience.db"), "").unwrap();
    fs::write(&log, "the latest games").unwrap();
    assert!(complaint(folder).contains("patience.db is damaged"));
    assert_eq!(fs::read_to_string(log).unwrap(), "the latest games");
}

#[test]
fn the_database_file_alone_soon_holds_every_move() {
    let mut server = Server::start();
    server.host().sit("golf").play("draw");
    let log = server.folder.path().join("patience.db-wal");
    let is_emptied = |_| {
        thread::sleep(Duration::from_millis(100));
        fs::metadata(&log).unwrap().len() == 0
    };
    assert!((0..600).any(is_emptied));
    server.kill();
    let copy = tempfile::tempdir().unwrap();
    fs::copy(server.folder.path().join("patience.db"), copy.path().join("patience.db")).unwrap();
    assert_eq!(Server::start_in(copy).host().sit("golf").view["moves"], 1);
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let said = complaint(&file.path().join("data"));
    assert!(said.contains("cannot write to") && said.contains("--data"), "{said}");
}

#[test]
fn a_second_server_on_one_folder_points_to_the_first() {
    let server = Server::start();
    let host = server.host();
    assert!(complaint(server.folder.path()).contains(&host.origin));
    assert_eq!(host.sit("golf").play("draw")["moves"], 1);
}

/// A limit on the size of the server's files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_move_that_does_not_fit_on_the_disk_is_not_shown_as_saved() {
    let mut server = Server::start();
    let serve = serve_command(server.folder.path());
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -f 1500; exec \"$@\" 2>/dev/null", "sh"])
        .arg(serve.get_program())
        .args(serve.get_args());
    server.restart_with(&mut limited);
    let host = server.host();
    let mut table = host.sit("klondike");
    let failure = loop {
        let chosen = if table.view["moves"] == 0 {
            json!({"type": "move", "move": "draw"})
        } else {
            json!({"type": "undo"})
        };
        match table.attempt(chosen) {
            reply if reply.status == 200 => table.view = reply.expect(200),
            reply => break reply.expect(507),
        }
    };
    assert!(failure["error"].as_str().unwrap().contains("not saved"));
    let shown = "seq moves board";
    assert_eq!(fields(&host.sit("klondike").view, shown), fields(&table.view, shown));
    server.restart();
    assert_eq!(fields(&server.host().sit("klondike").view, shown), fields(&table.view, shown));
}

/// Later versions may add fields, but not lose or change any.
fn holds(found: &Value, pinned: &Value) -> bool {
    match (found, pinned) {
        (Value::Object(_), Value::Object(pinned)) => {
            pinned.iter().all(|(key, value)| holds(&found[key], value))
        }
        (Value::Array(found), Value::Array(pinned)) => {
            found.len() == pinned.len()
                && found.iter().zip(pinned).all(|(found, pinned)| holds(found, pinned))
        }
        _ => found == pinned,
    }
}

/// Each pair of fixtures was written when its schema was the latest, and never changes.
#[test]
fn the_databases_of_earlier_releases_open_with_everything_in_them() {
    opens_whole(include_bytes!("../../fixtures/schema-1.db"), include_str!("../../fixtures/schema-1.json"));
    opens_whole(include_bytes!("../../fixtures/schema-3.db"), include_str!("../../fixtures/schema-3.json"));
    opens_whole(include_bytes!("../../fixtures/schema-4.db"), include_str!("../../fixtures/schema-4.json"));
}

fn opens_whole(database: &[u8], pinned: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("patience.db"), database).unwrap();
    let server = Server::start_in(folder);
    let host = server.host();
    let pinned: Value = serde_json::from_str(pinned).unwrap();
    for (route, expected) in pinned.as_object().unwrap() {
        let found = host.get(route);
        assert!(holds(&found, expected), "{route} gives {found}");
    }
    assert_eq!(host.sit("klondike").press("restart")["moves"], 0);
}
