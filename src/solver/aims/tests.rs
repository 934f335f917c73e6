//! Compares claimed proofs with unpruned search over the plain engine.
//!
//! `PATIENCE_POSITIONS`, `PATIENCE_SEED` and `PATIENCE_GAME` make a long run of it, as for the kernels.

#![allow(clippy::disallowed_methods, reason = "long runs are asked for through the environment")]

use std::collections::{HashMap, VecDeque};
use std::env;

use super::plain::cost_of;
use super::{Objective, Optimum, optimise};
use crate::rules::{Game, Move, Position};
use crate::solver::{Limit, Limits, Verdict};
use crate::testing::{Dice, endgame, house_ruled, record, small_position, varied_games};

const NODES: u64 = 15_000;
const ORACLE_POSITIONS: usize = 400;

/// What a line to here is worth, lower being better.
fn worth(objective: Objective, end: &Position, moves: usize) -> (bool, i32) {
    match objective {
        Objective::Shortest => (!end.is_won(), if end.is_won() { moves as i32 } else { 0 }),
        Objective::Score => (!end.is_won(), cost_of(end)),
    }
}

/// The best worth of any line, breadth first, unless there are too many positions.
fn unpruned(start: &Position, objective: Objective) -> Option<(bool, i32)> {
    let key = |position: &Position| (position.fingerprint(), position.streak(), position.redeals().min(4));
    let spent = |position: &Position| if objective == Objective::Score { cost_of(position) } else { 0 };
    let mut least_spent = HashMap::from([(key(start), spent(start))]);
    let (mut waiting, mut best) = (VecDeque::from([(start.clone(), 0)]), worth(objective, start, 0));
    for _ in 0..ORACLE_POSITIONS {
        let is_open = objective == Objective::Score || best.0;
        let Some((position, moves)) = waiting.pop_front().filter(|_| is_open) else { return Some(best) };
        for next in position.legal_moves().into_iter().map(|played| position.after(played).unwrap()) {
            best = best.min(worth(objective, &next, moves + 1));
            let least = least_spent.entry(key(&next)).or_insert(i32::MAX);
            if spent(&next) < *least {
                *least = spent(&next);
                waiting.push_back((next, moves + 1));
            }
        }
    }
    None
}

fn end_of(start: &Position, line: &[Move]) -> Position {
    line.iter().fold(start.clone(), |position, &played| position.after(played).unwrap())
}

fn compare(objective: Objective, positions: usize, games: Vec<Game>) {
    let setting = |name| env::var(name).ok().map(|value| value.parse::<usize>().unwrap());
    let only = env::var("PATIENCE_GAME").ok();
    let games = only.map_or(games, |name| vec![Game::builtin(&name).unwrap()]);
    let dice = &mut Dice::new(setting("PATIENCE_SEED").unwrap_or(0) as u64);
    let (positions, mut checked, mut tried) = (setting("PATIENCE_POSITIONS").unwrap_or(positions), 0, 0);
    while checked < positions {
        tried += 1;
        assert!(tried < 20 * positions, "only {checked} proofs could be checked");
        let game = dice.pick(&games);
        let mut position = if dice.one_in(2) {
            small_position(&game, dice)
        } else {
            endgame(&house_ruled(&game, dice), dice.within(4..=12), dice)
        };
        // Moves bring a streak, points to lose and a waste that is out of step.
        for _ in 0..dice.within(0..=3) {
            let legal = position.legal_moves();
            if !legal.is_empty() {
                position.play(dice.pick(&legal)).unwrap();
            }
        }
        let Optimum { verdict, line, score, proven, .. } =
            optimise(&position, objective, Limits::nodes(NODES));
        let end = end_of(&position, &line);
        assert_eq!(
            (end.is_won(), end.score()),
            (verdict == Verdict::Winnable, score),
            "{}",
            record(&position)
        );
        if proven && let Some(best) = unpruned(&position, objective) {
            assert_eq!(worth(objective, &end, line.len()), best, "{}", record(&position));
            checked += 1;
        }
    }
    println!("{checked} proofs checked in {tried} positions");
}

fn scored_games() -> Vec<Game> {
    ["golf", "tri-peaks", "pyramid", "klondike", "spider"].map(|name| Game::builtin(name).unwrap()).into()
}

#[test]
fn a_proven_length_is_that_of_breadth_first_search() {
    compare(Objective::Shortest, 80, varied_games().collect());
    compare(Objective::Shortest, 60, scored_games());
}

#[test]
fn a_proven_score_is_that_of_exhaustive_search() {
    compare(Objective::Score, 80, varied_games().collect());
    compare(Objective::Score, 60, scored_games());
}

fn deal(game: &str, number: &str) -> Position {
    Game::builtin(game).unwrap().deal(number.parse().unwrap())
}

#[test]
fn whole_deals_reach_the_scores_of_a_separate_exhaustive_search() {
    for (game, verdict, score) in [("golf", Verdict::Unwinnable, 6), ("tri-peaks", Verdict::Winnable, 87)] {
        let best = optimise(&deal(game, "1"), Objective::Score, Limits::nodes(10_000_000));
        assert_eq!((best.verdict, best.score, best.proven, best.halted_by), (verdict, score, true, None));
    }
}

/// Klondike-Solver takes 92 moves.
#[test]
fn more_nodes_give_a_shorter_line_and_a_limit_proves_nothing() {
    let lines = [2000, 300_000]
        .map(|nodes| optimise(&deal("klondike", "1"), Objective::Shortest, Limits::nodes(nodes)));
    assert!(lines[1].line.len() <= 100 && lines[1].line.len() < lines[0].line.len());
    assert!(lines.iter().all(|best| !best.proven && best.halted_by == Some(Limit::Nodes)));
}

#[test]
fn a_card_makes_no_stop_on_its_way() {
    let moves = |line: &str| line.split(' ').map(|text| text.parse().unwrap()).collect::<Vec<_>>();
    let direct = super::order::without_stopovers(
        &deal("freecell", "1"),
        &moves("6C:t5-c1 8H:t5-c2 8H:c2-t2 6S:t1-c2"),
    );
    assert_eq!(direct, moves("6C:t5-c1 8H:t5-t2 6S:t1-c2"));
}

/// The first win that is found takes over 400.
#[test]
fn a_hints_nodes_are_enough_for_a_short_line_with_two_packs() {
    let best = optimise(&deal("double-klondike", "3"), Objective::Shortest, Limits::nodes(100_000));
    assert!((1..300).contains(&best.line.len()), "{} moves", best.line.len());
}

#[test]
fn harbacue_folds_as_it_goes() {
    let line = optimise(&deal("harbacue", "1"), Objective::Score, Limits::nodes(300_000)).line;
    let last_draw = line.iter().rposition(|&played| played == Move::Draw).unwrap();
    assert!(line[..last_draw].iter().filter(|&&played| played != Move::Draw).count() >= 10);
}
