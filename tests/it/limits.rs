//! Commands keep to their limits, even in games far larger than any built in.

use std::fs;

use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::command::{run, run_in};

const VAST: &str = "family = 'building'
pack.decks = 4
tableau.piles = 200
cells = 20
stock.deals = 'waste'
deal = [{ cards = 1 }]";

fn folder_with(name: &str, text: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    folder
}

#[test]
fn advice_and_picking_end_at_the_time_limit() {
    let folder = folder_with("vast.toml", VAST);
    run_in(&folder, "advise vast.toml 1 --time-limit 0").refused("no advice within the time limit");
    run_in(&folder, "pick vast.toml --time-limit 0").refused("no grades within the time limit");
    run("pick clock --from 99999999999999999999 --count 2").refused("the deal numbers ran out");
}

#[test]
fn a_game_that_our_player_has_no_time_for_is_undecided_and_tried_again() {
    for player in ["fair", "greedy", "random"] {
        let (folder, survey) = (tempdir().unwrap(), format!("survey golf 1..3 --player {player} --json"));
        let hurried = run_in(&folder, &format!("{survey} --out out --time-limit 0")).json();
        assert_eq!(json!([hurried["won"], hurried["unknown"], hurried["high"]]), json!([0, 3, 1.0]));
        assert_eq!(run_in(&folder, &format!("{survey} --out out")).json(), run(&survey).json());
    }
}

#[test]
fn a_rule_file_with_all_the_house_rules_and_values_allowed_loads() {
    let offer = |number: usize| {
        let values: Vec<usize> = (1..=255).collect();
        format!("house-rules.rule-{number} = {{ sets = 'tableau.piles', values = {values:?} }}\n")
    };
    let folder = folder_with("many.toml", &format!("{VAST}\n{}", (0..64).map(offer).collect::<String>()));
    run_in(&folder, "deal many.toml 1 --rule rule-63=190").ok();
}
