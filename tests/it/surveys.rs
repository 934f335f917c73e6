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

#[test]
fn no_file_is_overwritten_that_was_not_read() {
    let folder = tempdir().unwrap();
    let contents = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    for shard in 1..=2 {
        run_in(&folder, &format!("survey clock 1..8 --shard {shard}/2 --out {shard}")).ok();
    }
    let first = contents("1");
    run_in(&folder, "merge --out 1 2").refused("1 exists and is not one of the files to merge");
    assert_eq!(contents("1"), first);

    fs::write(folder.path().join("all"), "").unwrap();
    fs::write(folder.path().join("all.merging"), "notes").unwrap();
    run_in(&folder, "merge 1 2 --out all").ok();
    run_in(&folder, "merge 1 2 all --out ./all").ok();
    assert_eq!((contents("all"), &*contents("all.merging")), (first + &contents("2"), "notes"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);

    fs::write(folder.path().join("list"), "\"milk, eggs").unwrap();
    run_in(&folder, "survey clock 1..2 --out list").refused("not a survey's result");
    assert_eq!(contents("list"), "\"milk, eggs");
}

#[cfg(unix)]
#[test]
fn a_merge_does_not_replace_a_file_that_a_survey_is_writing_or_write_half_of_one() {
    let folder = tempdir().unwrap();
    run_in(&folder, "survey clock 1..4 --out out").ok();
    let piped = fs::read(folder.path().join("out")).unwrap();
    finish(patience("merge /dev/stdin --out new").current_dir(&folder), piped).refused("is a pipe");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let mut endless =
        patience("survey clock 1..100000000000 --jobs 1 --out out").current_dir(&folder).spawn().unwrap();
    while line_count(folder.path().join("out")) < 5 {
        assert_eq!(endless.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(5));
    }
    let merge = run_in(&folder, "merge out --out out");
    endless.kill().unwrap();
    endless.wait().unwrap();
    merge.refused("another survey is writing out");
}

#[test]
fn a_merge_refuses_opposite_verdicts_and_keeps_the_higher_limit_in_any_order() {
    let folder = tempdir().unwrap();
    let contents = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    run_in(&folder, "survey clock 200..200 --out lost").ok();
    fs::write(folder.path().join("won"), contents("lost").replace("unwinnable", "winnable")).unwrap();
    run_in(&folder, "merge lost won").refused("opposite verdicts: deal 200");

    run_in(&folder, "survey spider 1..2 --node-limit 20 --out low").ok();
    run_in(&folder, "survey spider 1..2 --node-limit 30 --out high").ok();
    for (order, out) in [("high low", "a"), ("low high", "b")] {
        let merged = run_in(&folder, &format!("merge {order} --out {out} --json")).json();
        assert_eq!((&merged["unknown"], &merged["overlaps"]), (&json!(2), &json!([])));
        assert_eq!(contents(out), contents("high"));
    }
}

#[test]
fn a_survey_carries_on_after_a_change_of_wording_but_not_of_rules() {
    let folder = tempdir().unwrap();
    let survey = |last: u32, file: &str| {
        fs::write(folder.path().join("mine.toml"), format!("parent = \"golf\"\n{file}")).unwrap();
        run_in(&folder, &format!("survey mine.toml 1..{last} --node-limit 9 --out out --json"))
    };
    survey(2, "title = \"Mien\"\nabout = \"A tpyo.\"").ok();
    assert_eq!(survey(3, "title = \"Mine\"\nabout = \"A typo.\"").json()["deals"], 3);
    assert_eq!(line_count(folder.path().join("out")), 3);
    assert_eq!(run_in(&folder, "merge out --json").json()["deals"], 3);
    survey(4, "title = \"Mine\"\nwrap = true").refused("mixed rules");
}

/// The other machine is a stand-in for `ssh` that runs its command here, as on a shared home.
#[cfg(unix)]
#[test]
fn the_parallel_script_keeps_its_results_on_a_shared_home() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let home = tempdir().unwrap();
    let ssh = home.path().join("ssh");
    // A login always sets SHELL, and GNU parallel runs nothing without it.
    fs::write(&ssh, "#!/bin/sh\nshift\n[ \"$1\" != -- ] || shift\nSHELL=/bin/sh exec sh -c \"$*\"\n")
        .unwrap();
    fs::set_permissions(&ssh, fs::Permissions::from_mode(0o755)).unwrap();
    symlink(env!("CARGO_BIN_EXE_patience"), home.path().join("patience")).unwrap();
    let output =
        std::process::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/survey/parallel.sh"))
            .args(["results", "2", "clock", "1..6"])
            .current_dir(&home)
            .env("HOME", home.path())
            .env("PATH", format!("{}:{}", home.path().display(), std::env::var("PATH").unwrap()))
            .envs([("HOSTS", "2/other.invalid".as_ref()), ("PARALLEL_SSH", ssh.as_path())])
            .output()
            .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(
        ["1", "2"].map(|shard| line_count(home.path().join(format!("results/{shard}.jsonl")))),
        [3, 3]
    );
}

#[test]
fn pick_says_when_the_deal_numbers_run_out() {
    run("pick clock --from 99999999999999999999").refused("the deal numbers ran out");
    let last = run("pick accordion --rule cards=2 --rule goal=2 --from 100000000000000000000 --count 2");
    assert_eq!(last.refused("the deal numbers ran out").stdout.lines().count(), 1);
}

#[test]
fn a_players_path_may_have_an_apostrophe() {
    let folder = tempdir().unwrap();
    let script = folder.path().join("O'Brien.py");
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/survey/player.py"), &script).unwrap();
    let path = script.display().to_string();
    for written in [format!("\"{path}\""), path.replace('\'', "\\'"), path] {
        assert_eq!(with_player("survey clock 1..1 --json", &format!("python3 {written}")).json()["deals"], 1);
    }
    with_player("survey clock 1..1", "python3 \"player.py").refused("a quote is not closed");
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
