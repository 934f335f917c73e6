use serde_json::{Value, json};

use super::outline::is_lost_in_outline;
use super::*;
use crate::rules::Game;
use crate::solver::kernels::differential::{Dice, assert_verdict, compare, compare_on, endgame, written};
use crate::solver::search::Finding;
use crate::solver::{Limits, Verdict};

const GAMES: &[&str] = &["spider", "spiderette", "simple-simon"];

/// Without the beam, whose wins would hide any that pruning had lost.
fn complete_search(position: &Position, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    let (layout, mut board) = pack(position)?;
    let answer = Complete::search(&layout, &board, budget).run(budget);
    Some(
        answer.map(|finding| {
            finding.map(|steps| steps.iter().map(|&step| board.spell(&layout, step)).collect())
        }),
    )
}

#[test]
fn the_kernel_agrees_with_unpruned_search() {
    compare(GAMES, 100, solve);
}

#[test]
fn the_complete_search_agrees_with_unpruned_search() {
    compare(GAMES, 200, complete_search);
}

#[test]
fn crowded_endgames_agree_with_unpruned_search() {
    compare_on(200, complete_search, |dice| {
        let pack = format!("ranks = {}, suits = {}", dice.within(4..=7), dice.pick(&[1, 2, 4, 4]));
        let discard = dice.pick(&["auto", "manual"]);
        let rule_file = short_game(&pack, dice.within(3..=5), "")
            .replace("'suits'", &format!("'suits', discard = '{discard}'"));
        endgame(&Game::from_toml(&rule_file).unwrap(), dice.within(12..=28), dice)
    });
}

fn short_game(pack: &str, columns: usize, stock: &str) -> String {
    let face_up = if stock.is_empty() { "'rest'" } else { "1" };
    format!(
        "title = 'Short'\nfamily = 'building'\npack = {{ {pack} }}\nstock = {{ {stock} }}\n\
         deal = [{{ cards = 1, face = 'down' }}, {{ cards = {face_up} }}]\n\
         tableau = {{ piles = {columns}, build = 'any', runs = 'suit' }}\nfoundations = {{ take = 'suits' }}"
    )
}

/// A position of three columns and four ranks. The suits that are not on the table have been removed.
fn laid_out(columns: [&str; 3], stock: &str, deal_on_empty: bool) -> Position {
    let cards = |text: &str| -> Value { text.split_whitespace().collect() };
    let removed = "CSHD".chars().filter(|&suit| !columns.concat().to_uppercase().contains(suit));
    let foundations: Value = removed.map(|suit| cards(&format!("4{suit} 3{suit} 2{suit} A{suit}"))).collect();
    let game = short_game("ranks = 4", 3, &format!("deals = 'columns', deal-on-empty = {deal_on_empty}"));
    written(
        &game,
        &[],
        json!({ "piles": { "tableau": columns.map(cards), "stock": cards(stock), "foundations": foundations } }),
    )
}

#[track_caller]
fn assert_complete_search_wins(position: &Position) {
    assert_verdict(position, Verdict::Winnable);
    assert!(matches!(complete_search(position, &mut Budget::of_nodes(10_000)), Some(Ok(Finding::Win(_)))));
}

#[test]
fn columns_differ_while_the_stock_will_deal_to_them() {
    assert_complete_search_wins(&laid_out(["3c 2S", "AC", "2c as 4C 3S"], "4s", false));
}

#[test]
fn the_outline_waits_until_the_stock_is_out() {
    assert_complete_search_wins(&laid_out(["AS 4D 2D", "3s 2S", "ad 4S"], "3d", false));
}

#[test]
fn a_suited_run_may_have_to_be_split() {
    assert_complete_search_wins(&laid_out(["4h 2H AH", "", ""], "3h", false));
}

#[test]
fn too_few_cards_strand_the_stock_unless_it_deals_onto_spaces() {
    assert_verdict(&laid_out(["4H", "3H", ""], "ah 2h", false), Verdict::Unwinnable);
    assert_complete_search_wins(&laid_out(["4H", "3H", ""], "ah 2h", true));
}

#[test]
fn the_outline_refutes_a_game_with_millions_of_positions_left() {
    let columns = [
        "2d td 7H 6D KD QD JD TC 9C 8C 5D 4S 3S KS QC JH 3H",
        "5s 9c as 4d 7D 6S 5S 4D 3D 2D 8S",
        "kh qs qc 4c 8H 7H 6D JS",
        "KC QH 4S 3C 2S AS TS",
        "6s ah KS QS JC TD",
        "5d js 6h 3d JH TS 9D 8S 7S KH",
        "ad 5h 9s ac 7s 4H 3C 2C AC KD QD JD 3S",
        "8c 9S TH 9H 8H 9H 2S TH",
        "5c 6H 5H 4H 3H 2H AD 7C 6C 4C 2H",
        "ah 5c 2c 7d KC QH JC TC 9D 8D 7C 6C 8D",
    ];
    let tableau = columns.map(|column| column.split(' ').collect::<Value>());
    let position = written("spider", &[], json!({ "piles": { "tableau": tableau } }));
    assert_eq!(complete_search(&position, &mut Budget::of_nodes(1000)), Some(Ok(Finding::Loss)));
}

/// Full deals are beyond unpruned search, but every position of a winning line is known to be winnable.
#[test]
fn full_deals_are_won_and_the_outline_calls_no_position_on_the_way_lost() {
    let mut dice = Dice::new(0);
    for (suits, discard) in [("1", "auto"), ("2", "manual"), ("4", "auto"), ("4", "manual")] {
        let game =
            Game::builtin("spider").unwrap().with_rules([("suits", suits), ("discard", discard)]).unwrap();
        let mut position = game.deal_with(dice.rng());
        let line = crate::solver::solve(&position, Limits::nodes(1_000_000)).solution.unwrap();
        assert!(line.len() < 400, "{} moves are too many to watch", line.len());
        for played in line {
            let (layout, board) = pack(&position).unwrap();
            assert_eq!(is_lost_in_outline(&layout, &board, &mut Budget::of_nodes(1_000_000)), Ok(false));
            position.play(played).unwrap();
        }
    }
}

#[test]
fn a_halt_inside_the_outline_loses_no_position() {
    let position = laid_out(["3c 2S", "AC", "2c as 4C 3S"], "4s", false);
    let (layout, board) = pack(&position).unwrap();
    let budget = &mut Budget::of_nodes(10_000);
    let mut search = Complete::search(&layout, &board, budget);
    assert!(matches!(Race::new().with(1, |budget| search.run(budget)).run(budget), Ok(Finding::Win(_))));
}
