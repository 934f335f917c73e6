//! The data folder's files: backups, a clean stop, a broken first start, and who can read them.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use rusqlite::Connection;
use serde_json::json;
use tempfile::tempdir;

use super::harness::Server;
use crate::command::{Ran, finish, patience};

fn back_up(data: &Path, file: &Path) -> Ran {
    finish(patience("backup --data").arg(data).arg(file), "")
}

fn names_in(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

#[test]
fn a_backup_taken_during_play_restores_the_games_and_the_rule_files() {
    let server = Server::start();
    let host = server.host();
    host.post("/own-games", json!({"title": "Con", "parent": "golf"}));
    host.sit("con").play("draw");
    let (elsewhere, done) = (tempdir().unwrap(), AtomicBool::new(false));
    let file = elsewhere.path().join("patience.db");
    let backup = thread::scope(|scope| {
        scope.spawn(|| {
            let mut table = host.sit("golf");
            while !done.load(Ordering::Relaxed) {
                table.play("draw");
                table.press("undo");
            }
        });
        let backup = back_up(server.folder.path(), &file);
        done.store(true, Ordering::Relaxed);
        backup
    });
    assert!(backup.ok().stdout.contains("1 rule file"));
    assert_eq!(names_in(elsewhere.path()), ["patience.db"]);

    let mut restored = Server::start_in(elsewhere);
    assert_eq!(restored.welcome_back(&host).sit("con").view["moves"], 1);
    // Windows keeps the name `con.toml` for a device.
    assert_eq!(names_in(&restored.folder.path().join("games")), ["con-2.toml"]);
    restored.host().api("DELETE", "/own-games/con", "").expect(200);
    restored.restart();
    assert_eq!(restored.host().get("/own-games")["games"], json!([]), "the files are put back once");
}

#[test]
fn a_backup_overwrites_nothing_and_needs_a_sound_database() {
    let (mut server, elsewhere) = (Server::start(), tempdir().unwrap());
    server.kill();
    let (data, file) = (server.folder.path(), elsewhere.path().join("backup"));
    back_up(elsewhere.path(), &file).refused("holds no Patience database");
    back_up(data, &data.join("patience.db")).refused("exists, and was left untouched");
    back_up(data, &file.join("deeper")).refused("cannot write");
    back_up(data, &file).ok();
    back_up(data, &file).refused("exists, and was left untouched");

    fs::write(data.join("patience.db"), b"a shopping list".repeat(20)).unwrap();
    back_up(data, &elsewhere.path().join("another")).refused("damaged");
    assert_eq!(names_in(elsewhere.path()), ["backup"]);
}

#[cfg(unix)]
#[test]
fn a_stop_leaves_the_database_as_one_file() {
    let mut server = Server::start();
    for (moves, signal) in [(1, "INT"), (2, "TERM")] {
        assert_eq!(server.host().sit("golf").play("draw")["moves"], moves);
        assert!(server.obeys(signal));
        assert_eq!(names_in(server.folder.path()), ["address", "lock", "patience.db"]);
        server.restart();
    }
}

/// The files are copied in the middle of a new database's first write, as a kill would leave them.
#[test]
fn a_first_start_that_was_killed_is_begun_again() {
    let (writing, killed) = (tempdir().unwrap(), tempdir().unwrap());
    let db = Connection::open(writing.path().join("patience.db")).unwrap();
    db.execute_batch("BEGIN; CREATE TABLE first (page); INSERT INTO first VALUES (zeroblob(9000))").unwrap();
    db.cache_flush().unwrap();
    for name in ["patience.db", "patience.db-journal"] {
        assert!(fs::copy(writing.path().join(name), killed.path().join(name)).unwrap() > 0);
    }
    assert_eq!(Server::start_in(killed).host().sit("golf").play("draw")["moves"], 1);
}

#[cfg(unix)]
#[test]
fn other_users_cannot_read_the_data() {
    use std::os::unix::fs::PermissionsExt;

    for is_shared in [false, true] {
        let folder = tempdir().unwrap();
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
        if is_shared {
            fs::write(folder.path().join("notes"), "").unwrap();
            fs::write(folder.path().join("patience.db"), include_bytes!("../../fixtures/schema-1.db"))
                .unwrap();
        }
        let server = Server::start_in(folder);
        let data = server.folder.path();
        back_up(data, &data.join("patience.db.copy")).ok();
        let others = |name: &str| fs::metadata(data.join(name)).unwrap().permissions().mode() & 0o077;
        assert_eq!(others("."), if is_shared { 0o055 } else { 0 });
        for name in names_in(data).iter().filter(|name| name.starts_with("patience.db")) {
            assert_eq!(others(name), 0, "{name}");
        }
    }
}
