//! Surveys, through the real binary.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::command::{Ran, finish, patience, run, run_in};

fn totals(line: &Value) -> Value {
    json!(["deals", "winnable", "unwinnable", "unknown", "low", "high"].map(|key| &line[key]))
}

fn line_count(path: impl AsRef<Path>) -> usize {
    fs::read(path).unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count()
}

#[test]
fn shards_merged_equal_the_whole() {
    let folder = tempdir().unwrap();
    for shard in 1..=3 {
        run_in(&folder, &format!("survey clock 1..200 --shard {shard}/3 --out {shard}")).ok();
    }
    let whole = totals(&run("survey clock 1..200 --json").json());
    let solved = run("solve clock 1..200 --json").ok().lines();
    assert_eq!(whole[1], solved.iter().filter(|line| line["verdict"] == "winnable").count());
    assert_eq!(totals(&run_in(&folder, "merge 3 1 2 --json").json()), whole);

    let twice = run_in(&folder, "merge 1 2 2 3 --out all --json").json();
    assert_eq!((totals(&twice), &twice["overlaps"]), (whole, &json!(["67..133"])));
    assert_eq!(line_count(folder.path().join("all")), 200);
    run_in(&folder, "merge 2").refused("in no file: 1..66, 134..200");
}

#[test]
fn mixed_rules_and_foreign_files_are_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    run_in(&folder, "survey golf 1..2 --node-limit 9 --out plain").ok();
    run_in(&folder, "survey golf 3..4 --node-limit 9 --rule wrap=yes --out wrapped").ok();
    run_in(&folder, "merge plain wrapped").refused("mixed rules");
    run_in(&folder, "survey golf 1..4 --player random --out plain").refused("mixed rules");
    assert_eq!(line_count(folder.path().join("plain")), 2);

    let record = r#"{"game": "golf", "deal": "1"}"#;
    fs::write(folder.path().join("record"), record).unwrap();
    run_in(&folder, "survey golf 1..2 --out record").refused("not a survey's result");
    assert_eq!(fs::read_to_string(folder.path().join("record")).unwrap(), record);
}

#[test]
fn a_killed_run_with_a_torn_line_resumes_to_the_same_totals() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out");
    let mut endless =
        patience("survey clock 1..100000000000 --out out").current_dir(&folder).spawn().unwrap();
    while line_count(&out) < 20 {
        assert_eq!(endless.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(5));
    }
    endless.kill().unwrap();
    endless.wait().unwrap();
    let written = fs::read(&out).unwrap();
    fs::write(&out, &written[..written.len() - 30]).unwrap();

    let deals = line_count(&out) + 50;
    let resumed = run_in(&folder, &format!("survey clock 1..{deals} --out out --json")).json();
    assert_eq!(resumed, run(&format!("survey clock 1..{deals} --json")).json());
    assert_eq!(line_count(&out), deals);
    assert!(fs::read(&out).unwrap().starts_with(&written[..1000]));
}

#[test]
fn higher_limits_retry_only_the_undecided() {
    let folder = tempdir().unwrap();
    let survey = |nodes: u32| {
        run_in(&folder, &format!("survey golf 1..8 --node-limit {nodes} --out out --json")).json()
    };
    let undecided = survey(1000)["unknown"].as_u64().unwrap() as usize;
    assert!((1..8).contains(&undecided));
    survey(1000);
    assert_eq!(line_count(folder.path().join("out")), 8);
    let retried = totals(&survey(50_000));
    assert_eq!(retried, totals(&run("survey golf 1..8 --node-limit 50000 --json").json()));
    assert_eq!(line_count(folder.path().join("out")), 8 + undecided);

    let merged = run_in(&folder, "merge out --out out --json").json();
    assert_eq!((totals(&merged), &merged["overlaps"]), (retried, &json!([])));
    let first: Value = serde_json::Deserializer::from_slice(&fs::read(folder.path().join("out")).unwrap())
        .into_iter()
        .next()
        .unwrap()
        .unwrap();
    let keys: Vec<&String> = first.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["game", "deal", "verdict", "nodes", "cpu_ms", "limits", "survey", "program_version"]);
    assert_eq!(run_in(&folder, "verify --file out --json").ok().lines().len(), 8);
}

fn with_player(survey: &str, player: &str) -> Ran {
    finish(
        patience(survey).args(["--jobs", "1", "--player", player]).current_dir(env!("CARGO_MANIFEST_DIR")),
        "",
    )
}

#[test]
fn every_player_wins_just_the_winnable_deals_of_a_game_without_choices() {
    let winnable = run("survey clock 1..40 --json").json()["winnable"].take();
    assert_ne!(winnable, 0);
    for player in ["random", "python3 examples/survey/player.py"] {
        assert_eq!(with_player("survey clock 1..40 --json", player).json()["won"], winnable, "{player}");
    }
}

#[test]
fn an_outside_player_is_told_no_hidden_card() {
    let echo = r#"python3 -c "import sys; sys.stderr.write(input()); print('null')""#;
    let view: Value = serde_json::from_str(&with_player("survey klondike 1..1", echo).ok().stderr).unwrap();
    assert_eq!(view["piles"]["tableau"][1], json!(["??", "TS"]));
    assert_eq!(view.to_string().matches("??").count(), 42);
    assert_eq!(view.get("deal"), None);
}

#[test]
fn a_faulty_outside_player_gets_a_clear_error() {
    for (script, cause) in [
        ("raise SystemExit(3)", "deal 1: the player ended without answering"),
        ("input(); print('redeal')", "move redeal is illegal"),
        ("input(); print('hello')", "`hello` is not a move"),
    ] {
        with_player("survey golf 1..3", &format!("python3 -c \"{script}\"")).refused(cause);
    }
    with_player("survey golf 1..3 --time-limit 0.1", "python3 -c 'import time; time.sleep(600)'")
        .refused("stalled");
    with_player("survey golf 1..3", "no-such-player").refused("nor a program that starts");
}
