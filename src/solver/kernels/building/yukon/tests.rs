use serde_json::{Value, json};

use super::*;
use crate::cards::{Card, Suit};
use crate::rules::Game;
use crate::solver::Verdict;
use crate::solver::kernels::differential::{Dice, assert_verdict, compare, compare_on, written};
use crate::solver::search::Finding;

/// Without the guided search, whose wins would hide any that pruning had lost.
fn complete_searches(position: &Position, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    let (layout, start) = Layout::of(position, variant(position)?);
    if layout.variant.has_outline()
        && Outline::search(&layout, start.progress, budget).run(budget) == Ok(Finding::Loss)
    {
        return Some(Ok(Finding::Loss));
    }
    let answer = Complete::search(&layout, start, budget).run(budget);
    Some(answer.map(|finding| finding.map(|steps| start.spell(&layout, position, &steps))))
}

#[test]
fn the_kernel_agrees_with_unpruned_search() {
    compare(&["yukon"], 200, solve);
}

#[test]
fn the_complete_searches_agree_with_unpruned_search() {
    compare(&["yukon"], 400, complete_searches);
}

#[test]
fn short_deals_agree_with_unpruned_search() {
    compare_on(200, complete_searches, |dice| {
        let worry_back = dice.one_in(4);
        short_deal(dice.within(4..=6), dice.within(3..=4), worry_back, dice)
    });
}

/// A deal that has an outline.
pub(super) fn short_deal(ranks: usize, columns: usize, worry_back: bool, dice: &mut Dice) -> Position {
    Game::from_toml(&short_game(ranks, columns, worry_back)).unwrap().deal_with(dice.rng())
}

fn short_game(ranks: usize, columns: usize, worry_back: bool) -> String {
    format!(
        "title = 'Short'\nfamily = 'building'\npack.ranks = {ranks}\nfoundations.worry-back = {worry_back}\n\
         deal = [{{ cards = 'stairs', face = 'down' }}, {{ cards = 'rest' }}]\n\
         tableau = {{ piles = {columns}, runs = 'heap', spaces = 'kings' }}"
    )
}

/// The cards that are in no column are on the foundations.
fn piles(ranks: u8, columns: &[&str]) -> Value {
    let is_home = |card: &String| !columns.join(" ").to_uppercase().contains(card);
    let foundation = |suit| -> Value {
        (1..=ranks).map(|rank| Card::new(rank, suit).to_string()).filter(is_home).collect()
    };
    let tableau: Vec<Value> = columns.iter().map(|column| column.split_whitespace().collect()).collect();
    json!({ "piles": { "tableau": tableau, "foundations": Suit::ALL.map(foundation) } })
}

#[track_caller]
fn assert_complete_searches_win(position: &Position) {
    assert_verdict(position, Verdict::Winnable);
    assert!(matches!(complete_searches(position, &mut Budget::of_nodes(10_000)), Some(Ok(Finding::Win(_)))));
}

#[test]
fn a_two_is_not_safe_while_an_ace_may_need_it() {
    let columns = ["", "2s 3D", "4C 4S 4D AD 2D 3S"];
    assert_complete_searches_win(&written(&short_game(4, 3, false), &[], piles(4, &columns)));
}

#[test]
fn where_cards_come_back_a_card_is_not_safe_until_its_grandchildren_are_home() {
    let columns = ["", "td kd JD", "", "", "QD", "KH", ""];
    assert_complete_searches_win(&written("yukon", &[("worry-back", "yes")], piles(13, &columns)));
}

#[test]
fn the_outlines_pruning_is_off_under_the_house_rules_that_break_it() {
    for (rule, column) in [
        (("build", "suit"), "jh qh KD KH"),
        (("spaces", "any"), "jc kh qc KC"),
        (("worry-back", "yes"), "js ks kd QS"),
    ] {
        let piles = piles(13, &[column, "", "", "", "", "", ""]);
        assert_complete_searches_win(&written("yukon", &[rule], piles));
    }
}
