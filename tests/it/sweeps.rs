//! Sweeps, mean scores, and the forms that totals come in, through the real binary.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::command::{finish, patience, run, run_in};

const GREEDY: &str = "survey golf 1..40 --player greedy --rule wrap=yes";

fn lines_of(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_value_has_the_totals_of_its_own_survey_and_differs_deal_by_deal() {
    let survey = "survey harbacue 1..60 --rule cards=8";
    let swept = run(&format!("{survey} --sweep goal=2,3 --json")).ok().lines();
    let wins = [2, 3].map(|goal| {
        let alone = run(&format!("{survey} --rule goal={goal} --json")).json();
        let line = &swept[goal - 2];
        assert_eq!((&line["goal"], &line["rules"]["goal"]), (&json!(goal), &json!(goal)));
        for key in ["deals", "winnable", "unwinnable", "unknown", "low", "high", "best"] {
            assert_eq!(line[key], alone[key], "{key}");
        }
        alone["winnable"].as_u64().unwrap()
    });
    let [first, second] = &swept[..] else { panic!("{swept:?}") };
    assert_eq!(first["difference"], Value::Null);
    // An easier goal loses no deal.
    assert_eq!((&second["deals_gained"], &second["deals_lost"]), (&json!(wins[1] - wins[0]), &json!(0)));
    let [low, difference, high] =
        ["difference_low", "difference", "difference_high"].map(|key| second[key].as_f64().unwrap());
    assert_eq!(difference, (wins[1] - wins[0]) as f64 / 60.0);
    assert!(0.0 < low && low < difference && difference < high);
}

#[test]
fn a_rule_word_is_swept_as_a_rule_file_would_set_it() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("narrow.toml"), "parent = 'golf'\nwidth = 5").unwrap();
    let swept = run(&format!("{GREEDY} --sweep width=7,5 --json")).ok().lines();
    let narrow = run_in(&folder, &format!("{} --json", GREEDY.replace("golf", "narrow.toml"))).json();
    assert_eq!(
        (&swept[1]["mean_score"], &swept[1]["rules"]),
        (&narrow["mean_score"], &json!({"wrap": "yes"}))
    );
    let mean = |line: &Value| line["mean_score"].as_f64().unwrap();
    assert!(mean(&swept[1]) < mean(&swept[0]));
    assert!(
        (swept[1]["score_difference"].as_f64().unwrap() - (mean(&swept[1]) - mean(&swept[0]))).abs() < 1e-9
    );
}

#[test]
fn several_sweeps_make_a_grid_in_the_games_own_spelling() {
    let sweeps = "--sweep Worry_Back=true,no --sweep stock.draw=2 --sweep deal.2.piles=[1],[1,2]";
    let lines =
        run(&format!("survey klondike 1..1 --node-limit 1 --rule draw=1 {sweeps} --json")).ok().lines();
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| line["sweep"].as_str().unwrap())),
        [
            "worry-back=yes stock.draw=2 deal.2.piles=[1]",
            "worry-back=yes stock.draw=2 deal.2.piles=[1,2]",
            "worry-back=no stock.draw=2 deal.2.piles=[1]",
            "worry-back=no stock.draw=2 deal.2.piles=[1,2]"
        ]
    );
    assert_eq!(lines[0]["definition"]["stock"]["draw"], 2);
}

#[test]
fn a_bad_sweep_is_refused_before_any_deal() {
    let many = Vec::from_iter((1..=257).map(|value| value.to_string())).join(",");
    for (options, cause) in [
        ("--sweep draw", "NAME=A,B"),
        ("--sweep draw=", "no values"),
        ("--sweep drwa=1,3 --sweep worry-bak=no", "no house rule or rule word `drwa`"),
        ("--sweep worry-bak=no", "did you mean `worry-back`"),
        ("--sweep draw=1,7", "not `7`"),
        ("--sweep tableau.piles=7,40", "tableau.piles=40"),
        ("--sweep tableau.pilse=7", "pilse"),
        ("--sweep deal.3.cards=1", "no such word"),
        ("--sweep timed=yes,true", "timed=yes twice"),
        ("--sweep draw=1 --sweep draw=3", "swept twice"),
        (&format!("--sweep cells={many}"), "256 surveys at most"),
        ("--chart results.jsonl", "ends in .svg"),
        ("--chart no/such/folder.svg", "no such folder"),
        ("--chart same.svg --out same.svg", "a file each"),
        ("--player fair --tell-result", "only another program"),
    ] {
        assert_eq!(run(&format!("survey klondike 1..1000000 {options}")).refused(cause).stdout, "");
    }
}

#[test]
fn a_move_limit_ends_games_as_they_stand_and_is_not_mixed_with_another() {
    let folder = tempdir().unwrap();
    let play = |options: &str, out: &str| {
        run_in(&folder, &format!("{GREEDY} {options} --out {out}")).ok();
        lines_of(&fs::read_to_string(folder.path().join(out)).unwrap())
    };
    let (whole, cut) = (play("", "whole"), play("--move-limit 40", "cut"));
    let is_long = |game: &Value| game["turns"].as_u64() > Some(40);
    assert!(whole.iter().any(is_long) && !whole.iter().all(is_long));
    for (whole, cut) in whole.iter().zip(&cut) {
        if is_long(whole) {
            assert_eq!((&cut["turns"], &cut["won"]), (&json!(40), &json!(false)));
        } else {
            assert_eq!((&cut["turns"], &cut["score"]), (&whole["turns"], &whole["score"]));
        }
    }
    assert_eq!(run_in(&folder, "merge cut --json").json()["move_limit"], 40);
    run_in(&folder, &format!("{GREEDY} --out cut")).refused("up to move 40");
    run_in(&folder, "merge whole cut").refused("mixed rules");
}

#[test]
fn a_sweep_resumes_and_merges_to_the_same_lines() {
    let folder = tempdir().unwrap();
    let contents = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let sweep = format!("{GREEDY} --sweep width=7,6 --json");
    let whole = run(&sweep).ok().lines();
    for shard in 1..=2 {
        run_in(&folder, &format!("{sweep} --shard {shard}/2 --out {shard}")).ok();
    }
    let mut merged = run_in(&folder, "merge 2 1 --out all --json").ok().lines();
    merged.iter_mut().for_each(|line| line.as_object_mut().unwrap().retain(|_, value| *value != json!([])));
    assert_eq!(merged, whole);
    let deals = lines_of(&contents("all"));
    let scores =
        deals.iter().filter(|line| line["sweep"] == "width=6").map(|line| line["score"].as_f64().unwrap());
    assert_eq!(whole[1]["mean_score"], scores.sum::<f64>() / 40.0);

    run_in(&folder, "merge 1").refused("gap under width=6: these deals are in no file: 21..40");
    assert_eq!(run_in(&folder, &format!("{sweep} --out 1")).ok().lines(), whole);
    assert_eq!(contents("1").lines().count(), 80);
    run_in(&folder, &format!("{GREEDY} --out 1")).refused("a sweep of width");
    run_in(&folder, &format!("{} --out 1", sweep.replace("=yes", "=no"))).refused("mixed rules");
    assert_eq!(contents("1").lines().count(), 80);
}

#[test]
fn a_sweep_comes_as_a_table_as_csv_and_as_a_chart() {
    let folder = tempdir().unwrap();
    let sweep = "survey golf 1..40 --player greedy --sweep wrap=no,yes";
    let lines = run(&format!("{sweep} --json")).ok().lines();
    let mean = format!("{:.2}", lines[1]["mean_score"].as_f64().unwrap());
    let table = run(sweep).ok().stdout;
    assert!(table.lines().any(|line| line.starts_with("  wrap=yes") && line.contains(&mean)), "{table}");

    let sheet = run_in(&folder, &format!("{sweep} --csv --chart wrap.svg")).ok().stdout;
    let cells: Vec<Vec<&str>> = sheet.lines().map(|line| line.split(',').collect()).collect();
    assert!(lines[0].as_object().unwrap().keys().eq(&cells[0]));
    assert_eq!(cells[2][..6], ["golf", "wrap=yes", "greedy", "wrap=yes", "yes", "40"]);
    let chart = fs::read_to_string(folder.path().join("wrap.svg")).unwrap();
    assert!(chart.matches("<circle").count() == 6 && chart.contains(&format!("<title>{mean} (")), "{chart}");
}

#[test]
fn an_outside_player_is_told_results_only_if_it_asks() {
    let player = r#"python3 -c "
import json, sys
for line in sys.stdin:
    view = json.loads(line)
    print(json.dumps([view['turn'], view['score'], view.get('won')]), file=sys.stderr)
    if view['legal']: print(view['legal'][0], flush=True)""#;
    let heard = |option: &str| {
        let folder = tempdir().unwrap();
        let mut survey = patience(&format!("survey golf 1..3 --jobs 1 --out out {option}"));
        let ran = finish(survey.args(["--player", player]).current_dir(&folder), "").ok();
        let (results, questions): (Vec<_>, Vec<_>) =
            lines_of(&ran.stderr).into_iter().partition(|line| !line[2].is_null());
        (questions, results, lines_of(&fs::read_to_string(folder.path().join("out")).unwrap()))
    };
    let ((asked, untold, _), (also_asked, told, games)) = (heard(""), heard("--tell-result"));
    assert_eq!((asked, untold.len()), (also_asked, 0));
    assert_eq!(
        told,
        Vec::from_iter(games.iter().map(|game| json!([game["turns"], game["score"], game["won"]])))
    );
}
