use serde_json::json;

use super::deadlock::is_deadlocked;
use super::*;
use crate::rules::Game;
use crate::solver::kernels::differential::{Dice, assert_verdict, compare_on, endgame, written};
use crate::solver::search::Finding;
use crate::solver::{Limit, Limits, Solver, Verdict};
use crate::testing::record;

/// A short deal or an endgame, under any of the words that the kernel accepts.
fn small_position(dice: &mut Dice) -> Position {
    let (ranks, piles) = (dice.within(3..=4), dice.within(1..=3));
    let mut definition = json!({
        "name": "small",
        "parent": "forty-thieves",
        "pack": { "ranks": ranks },
        "deal": [{ "cards": dice.within(1..=3), "face": dice.pick(&["up", "down"]) }, { "cards": 1 }],
        "tableau": { "piles": piles, "runs": dice.pick(&["single", "single", "supermove", "any", "suit"]) },
        "foundations": { "worry-back": dice.one_in(3), "bases": dice.pick(&["found", "dealt"]) },
    });
    if dice.one_in(4) {
        return Game::from_definition(definition).unwrap().deal_with(dice.rng());
    }
    definition["pack"]["ranks"] = dice.within(4..=13).into();
    endgame(&Game::from_definition(definition).unwrap(), dice.within(8..=22), dice)
}

/// Without the sweeps, whose wins would hide any that pruning had lost.
fn complete_search(position: &Position, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    let (layout, read) = read(position)?;
    let answer = Complete::search(&layout, layout.settled(read), budget).run(budget);
    Some(answer.map(|finding| finding.map(|steps| line::spell(&layout, position, read, &steps))))
}

#[test]
fn the_complete_search_agrees_with_unpruned_search() {
    compare_on(200, complete_search, small_position);
}

/// Whole deals have the long wastes that short packs lack. The sweeps never ask about deadlocks.
#[test]
fn no_position_on_a_winning_line_is_deadlocked() {
    let (game, dice) = (Game::builtin("forty-thieves").unwrap(), &mut Dice::new(0));
    let (mut on_lines, mut deadlocked) = (0, 0);
    while on_lines < 3000 || deadlocked == 0 {
        let mut position = game.deal_with(dice.rng());
        let (layout, board) = read(&position).unwrap();
        deadlocked += usize::from(is_deadlocked(&layout, &board));
        let found = Staged::sweeps(&layout, layout.settled(board)).run(&mut Budget::of_nodes(6000));
        let Ok(Finding::Win(steps)) = found else { continue };
        for played in line::spell(&layout, &position, board, &steps) {
            let (layout, board) = read(&position).unwrap();
            assert!(!is_deadlocked(&layout, &board), "{}", record(&position));
            position.play(played).unwrap();
            on_lines += 1;
        }
        assert!(position.is_won());
    }
}

#[test]
fn whole_deals_are_won_whether_runs_move_card_by_card_or_at_once() {
    for runs in ["single", "any"] {
        let game = Game::from_toml(&format!("name = 'x'\nparent = 'forty-thieves'\ntableau.runs = '{runs}'"))
            .unwrap();
        let is_won = |deal: &u32| {
            let position = game.deal(deal.to_string().parse().unwrap());
            Solver::new().solve(&position, Limits::nodes(20_000)).verdict == Verdict::Winnable
        };
        assert!((1..=12).filter(is_won).count() >= 2, "{runs}");
    }
}

#[test]
fn a_card_stays_down_to_hold_the_twin_of_the_card_below_it() {
    let game = "name = 'x'\nparent = 'forty-thieves'\npack.ranks = 3\ntableau.piles = 1";
    let full = |suit: char| ["A", "2", "3"].map(|rank| format!("{rank}{suit}"));
    let [spades, hearts, diamonds] = ['S', 'H', 'D'].map(full);
    let piles = json!({
        "tableau": [["3S", "3C"]],
        "foundations": [["AC", "2C"], ["AS"], hearts, diamonds, [], spades, hearts, diamonds],
        "waste": ["2S", "3C", "AC", "2C"],
    });
    let mut position = written(game, &[], json!({ "piles": piles }));
    assert_verdict(&position, Verdict::Winnable);
    position.play("3C:t1-f1".parse().unwrap()).unwrap();
    assert_verdict(&position, Verdict::Unwinnable);
}

#[test]
fn a_search_that_is_refused_memory_says_so() {
    let position = Game::builtin("forty-thieves").unwrap().deal("1".parse().unwrap());
    let outcome = Solver::new().solve(&position, Limits::nodes(10_000_000).with_memory(50_000));
    assert_eq!((outcome.verdict, outcome.halted_by), (Verdict::Unknown, Some(Limit::Memory)));
}
