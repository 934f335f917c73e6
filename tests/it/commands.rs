//! The commands, through the real binary.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::command::{finish, patience, pipe, run, run_in};

fn keys(line: &Value) -> String {
    line.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

/// Scripts rely on these. A field may be added, but none may go or change its name.
#[test]
fn json_fields_are_pinned() {
    for (arguments, fields) in [
        ("games", "game title about main house_rules aliases"),
        ("rules golf", "game title about rules words house_rules"),
        ("deal klondike 1 --rule draw=1", "game rules piles redeals graces"),
        ("moves golf 1", "game deal legal"),
        ("verify golf 1", "game deal won score"),
        ("solve golf 1", "game deal verdict nodes cpu_ms solution"),
        ("solve harbacue 1 --rule cards=9", "game rules deal verdict nodes cpu_ms best best_proven solution"),
        ("solve clock 1 --aim shortest", "game deal verdict nodes cpu_ms length length_proven solution"),
        ("solve clock 1 --aim score", "game deal verdict nodes cpu_ms best best_proven solution"),
        ("advise clock 1", "game deal advice win_chance"),
        ("review clock 1", "game deal lost_at prospect last_winnable first_lost better blame"),
        ("pick clock --count 1", "game deal grade"),
        ("survey clock 1..2", "game deals winnable unwinnable unknown low high"),
        (
            "survey clock 1..2 --player random",
            "game player deals won low high mean_score mean_score_low mean_score_high",
        ),
        (
            "survey clock 1..2 --sweep pack.decks=1",
            "game sweep pack.decks deals winnable unwinnable unknown low high deals_gained deals_lost difference difference_low difference_high",
        ),
    ] {
        assert_eq!(keys(&run(&format!("{arguments} --json")).ok().lines()[0]), fields, "{arguments}");
    }
}

#[test]
fn rules_that_almost_never_win_get_a_message_and_not_a_wait() {
    run("pick freecell --rule cells=0 --rule build=suit --rule columns=4").refused("almost never win");
}

#[test]
fn a_position_is_drawn_with_its_pile_names_and_without_its_hidden_cards() {
    let expected = "\
Klondike (draw=1), deal 1, after 1 move

Foundations  --   --   AH   --
Stock        ##   (23 cards)
Waste        4H   (1 card)

t1   t2   t3   t4   t5   t6   t7
QH   ##   ##   ##   ##   ##   ##
     TS   ##   ##   ##   ##   ##
          5C   ##   ##   ##   ##
               4C   ##   ##   ##
                    3C   QD   ##
                              ##
                              AS

";
    let record = r#"{"game": "klondike", "rules": {"draw": 1}, "deal": 1, "moves": ["AH:t6-f3"]}"#;
    assert_eq!(pipe("deal --file -", record).ok().stdout, expected);
    let coloured = finish(patience("deal --file -").env("CLICOLOR_FORCE", "1"), record).ok().stdout;
    assert!(coloured.contains("\u{1b}[31m") && coloured.contains("Q♥"));
}

#[test]
fn every_game_is_drawn_with_the_top_of_each_pile() {
    let games = run("games --json").ok().lines();
    let records: String =
        games.iter().map(|line| format!("{}\n", json!({"game": line["game"], "deal": 5}))).collect();
    let text = pipe("deal --file -", &records).ok().stdout;
    let drawings: Vec<&str> = text.split(", deal 5\n").skip(1).collect();
    assert_eq!(drawings.len(), games.len());
    for (line, drawing) in pipe("deal --file - --json", &records).ok().lines().iter().zip(drawings) {
        let piles = line["piles"]["tableau"].as_array().into_iter().flatten();
        for top in piles.filter_map(|pile| pile.as_array()?.last()?.as_str()) {
            assert_eq!(
                drawing.contains(&top.to_uppercase()),
                top == top.to_uppercase(),
                "{top} in {drawing}"
            );
        }
    }
}

#[test]
fn bad_arguments_name_their_cause() {
    for (arguments, cause) in [
        ("deal klondyke 1", "did you mean `klondike`"),
        ("deal klondike 1 --rule drew=1", "did you mean `draw`"),
        ("deal klondike 1 --rule draw", "NAME=VALUE"),
        ("deal klondike -1", "not a deal number"),
        ("deal klondike", "give a deal number"),
        ("deal klondike 9..3", "backwards"),
        ("deal klondike ms1..5", "different series"),
        ("deal --file no-such-file", "cannot read no-such-file"),
        ("deal no-such.toml 1", "cannot read no-such.toml"),
        ("deal pyramid 1 --format solvitaire", "cannot hold a game of Pyramid"),
        ("solve golf 1 --time-limit -1", "number of seconds"),
        ("solve golf 1 --jobs 0", "--jobs"),
        ("survey golf 1..9 --shard 0/3", "K from 1 to N"),
    ] {
        assert_eq!(run(arguments).refused(cause).stdout, "", "{arguments}");
    }
}

#[test]
fn a_bad_line_costs_only_itself() {
    let batch = r#"not a record
{"id": "good", "game": "golf", "deal": 1}
{"id": "cut", "game": "golf", "moves": ["dr
{"id": "open", "game": "golf", "rules":
{"id": "illegal", "game": "golf", "deal": 1, "moves": ["draw", "redeal"]}
[1, 2]
{"id": "newer", "version": 2, "game": {}}
{"id": "last", "game": "golf", "deal": 2}
"#;
    let lines = pipe("solve --file - --json --jobs 3", batch).refused("illegal: move 2 (redeal)").lines();
    let ids: Vec<Value> = lines.iter().map(|line| json!([line["id"], line.get("error").is_some()])).collect();
    let expected = json!([
        [null, true],
        ["good", false],
        ["cut", true],
        ["open", true],
        ["illegal", true],
        [null, true],
        ["newer", true],
        ["last", false],
    ]);
    assert_eq!(json!(ids), expected);
    assert!(lines[6]["error"].as_str().unwrap().contains("version 2"));
}

#[test]
fn solutions_verify_and_do_not_depend_on_jobs() {
    let solve =
        |jobs: u32| run(&format!("solve tri-peaks 1..12 --json --node-limit 20000 --jobs {jobs}")).ok();
    let timeless = |mut line: Value| {
        line["cpu_ms"].take();
        line
    };
    let solved = solve(1);
    assert!(solved.lines().into_iter().map(timeless).eq(solve(4).lines().into_iter().map(timeless)));
    let verified = pipe("verify --file - --json", &solved.stdout).ok().lines();
    assert!(verified.iter().any(|line| line["won"] == true));
    for (solved, verified) in solved.lines().iter().zip(verified) {
        assert_eq!(verified["won"], solved["verdict"] == "winnable");
    }
}

#[test]
fn threads_come_to_the_same_verdicts_and_share_the_node_limit() {
    for deals in ["fan 1..6", "freecell 1..2", "spiderette 1..1", "golf 1..2"] {
        let solve =
            |threads: u32| run(&format!("solve {deals} --json --time-limit 600 --threads {threads}")).ok();
        let verdicts =
            |threads| solve(threads).lines().iter().map(|line| line["verdict"].clone()).collect::<Vec<_>>();
        assert_eq!([verdicts(2), verdicts(5)], [verdicts(1), verdicts(1)], "{deals}");
    }
    let halted = run("solve maria 1 --json --node-limit 3000 --threads 3").json();
    assert_eq!(halted["verdict"], "unknown");
    assert!((2500..=3000).contains(&halted["nodes"].as_u64().unwrap()));
}

#[test]
fn a_deal_that_outgrows_its_share_of_memory_gets_all_of_it() {
    let nodes = |limits: &str| {
        let line = run(&format!("solve montana 50001..50001 --json --node-limit 400000 {limits}")).json();
        line["nodes"].as_u64().unwrap()
    };
    let with_all = nodes("--memory-limit 32 --jobs 1");
    assert_ne!(nodes("--memory-limit 22 --jobs 1"), with_all, "this needs a deal that outgrows 8 MiB");
    assert_eq!(nodes("--memory-limit 32 --jobs 2"), with_all);
}

#[test]
fn a_limit_gives_unknown_and_not_a_loss() {
    assert_eq!(run("solve freecell 11982 --json --node-limit 10").json()["verdict"], "unknown");
    assert!(run("solve freecell 11982 --time-limit 0").ok().stdout.contains("unknown, at the time limit"));
}

#[test]
fn each_answer_comes_before_the_next_question() {
    let mut child = patience("moves --file - --json").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for deal in 1..=3 {
        writeln!(stdin, r#"{{"game": "golf", "deal": {deal}}}"#).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(&format!(r#""deal":"{deal}""#)));
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut child = patience("deal golf 1..100000000000 --json").spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_rule_file_is_a_game_and_its_records_stand_alone() {
    let folder = tempfile::tempdir().unwrap();
    let base = run("rules golf --toml").ok().stdout.replace("\"golf\"", "\"base\"");
    fs::write(folder.path().join("base.toml"), base).unwrap();
    let child = "\u{feff}title\u{a0}= “Wide”\r\nparent = 'base'\r\nwidth = 8\r\n";
    fs::write(
        folder.path().join("wide.toml"),
        child.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    )
    .unwrap();
    let dealt = run_in(&folder, "deal wide.toml 1 --json").json();
    assert_eq!(dealt["piles"]["tableau"].as_array().unwrap().len(), 8);
    assert_eq!(pipe("deal --file - --json", dealt.to_string()).json(), dealt);

    fs::write(folder.path().join("slip.toml"), "title = 'Slip'\nparent = 'golf'\nwidht = 8").unwrap();
    run_in(&folder, "deal slip.toml 1").refused("slip.toml, line 3").refused("`width`");
    fs::write(folder.path().join("child.toml"), "parent = 'slip'").unwrap();
    run_in(&folder, "deal child.toml 1").refused("slip.toml, line 3");
    fs::write(folder.path().join("untitled.toml"), "parent = 'golf'").unwrap();
    assert_eq!(run_in(&folder, "deal untitled.toml 1 --json").json()["game"], "untitled");
    fs::write(folder.path().join("huge.toml"), "#".repeat(2 << 20)).unwrap();
    run_in(&folder, "rules huge.toml").refused("1 MiB");
}

#[test]
fn the_command_line_fills_in_and_overrides_a_record() {
    let line = pipe(
        "verify klondike --file - --rule draw=1 --json",
        r#"{"deal": 1, "rules": {"draw": 3, "passes": 2}}"#,
    );
    assert_eq!(line.json()["rules"], json!({"draw": 1, "passes": 2}));
    pipe("verify klondike --file -", r#"{"game": "golf", "deal": 1}"#).refused("record of golf");
}

#[test]
fn the_manual_covers_the_commands() {
    assert_eq!(run("--version").ok().stdout.trim(), concat!("patience ", env!("CARGO_PKG_VERSION")));
    let help = run("--help").ok().stdout;
    let listed = help
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = listed.filter(|&name| name != "help").collect();
    assert!(commands.contains(&"solve"));
    for name in commands {
        let help = run(&format!("{name} --help")).ok().stdout;
        assert!(help.split_once("Example").is_some_and(|(_, examples)| examples.contains(name)), "{name}");
    }
    assert!(run("completions fish").ok().stdout.contains("node-limit"));
    let page = run("man").ok().stdout;
    assert!(page.contains(".SH SURVEY") && page.contains("node\\-limit"));
}

#[test]
fn a_written_table_whose_redeal_shuffles_says_why_it_is_unknown() {
    let solved = pipe("solve la-belle-lucie --file -", run("deal la-belle-lucie 1").ok().stdout).stdout;
    assert!(solved.contains("unknown, as the table does not say how a redeal will shuffle"), "{solved}");
}
