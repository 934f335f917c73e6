//! What holds for every game: limits, repeatable answers, and lines without loops or detours.

use std::cell::Cell;
use std::collections::HashSet;

use super::replay::replay;
use super::{Limit, Limits, Solver, Verdict, shorten, solve};
use crate::rules::{Game, Move, Position};

fn deal(game: &str, number: &str) -> Position {
    Game::builtin(game).unwrap().deal(number.parse().unwrap())
}

/// A deal that takes over a hundred thousand nodes and a megabyte.
fn hard_deal() -> Position {
    deal("golf", "100110")
}

fn line(text: &str) -> Vec<Move> {
    text.split_whitespace().map(|played| played.parse().unwrap()).collect()
}

fn wins(start: &Position, line: &[Move]) -> bool {
    let mut position = start.clone();
    line.iter().all(|&played| position.play(played).is_ok()) && position.is_won()
}

#[test]
fn each_limit_gives_unknown_and_says_which() {
    let outcome = solve(&hard_deal(), Limits::nodes(500));
    assert_eq!(
        (outcome.verdict, outcome.halted_by, outcome.nodes),
        (Verdict::Unknown, Some(Limit::Nodes), 500)
    );

    let outcome = solve(&hard_deal(), Limits { nodes: None, memory: 100_000 });
    assert_eq!((outcome.verdict, outcome.halted_by), (Verdict::Unknown, Some(Limit::Memory)));

    let polls = Cell::new(0);
    let outcome =
        Solver::new().solve_until(&hard_deal(), Limits::default(), &|| polls.replace(polls.get() + 1) == 2);
    assert_eq!((outcome.verdict, outcome.halted_by, polls.get()), (Verdict::Unknown, Some(Limit::Stop), 3));
}

#[test]
fn no_limit_however_tight_changes_a_verdict() {
    let nodes = [0, 1, 30, 1000].map(Limits::nodes);
    let memory = [0, 3000, 50_000].map(|memory| Limits { nodes: Some(5000), memory });
    for game in crate::testing::varied_games() {
        let position = game.deal("2".parse().unwrap());
        let roomy = solve(&position, Limits::nodes(20_000)).verdict;
        for limits in nodes.into_iter().chain(memory) {
            let outcome = solve(&position, limits);
            let agrees = [outcome.verdict, roomy].contains(&Verdict::Unknown) || outcome.verdict == roomy;
            assert!(agrees && Some(outcome.nodes) <= limits.nodes, "{} under {limits:?}", game.name());
        }
    }
}

#[test]
fn earlier_deals_change_no_answer() {
    let (mut solver, limits) = (Solver::new(), Limits { nodes: Some(20_000), memory: 8 << 20 });
    solver.solve(&hard_deal(), Limits::nodes(200_000));
    for game in crate::testing::varied_games() {
        let position = game.deal("3".parse().unwrap());
        assert_eq!(solver.solve(&position, limits), solve(&position, limits), "{}", game.name());
    }
}

#[test]
fn an_illegal_line_is_refused() {
    assert!(replay(&deal("freecell", "ms1"), line("6S:t1-c1 6S:t1-c2")).is_none());
}

#[test]
fn loops_are_cut_out() {
    let start = deal("klondike", "1");
    let round = format!("{}redeal draw", "draw ".repeat(7));
    let looping = line(&format!("{round} AH:t6-f3 {round} {round} draw"));
    assert_eq!(replay(&start, looping).unwrap().line, line("AH:t6-f3 draw"));
}

#[test]
fn a_detour_is_shortened_however_far_apart_its_moves_are() {
    let start = Game::from_toml("title = 'Tiny'\nparent = 'freecell'\n[pack]\nranks = 3").unwrap();
    let tableau = [["3C", "2C", "AC"], ["3S", "2S", "AS"], ["3H", "2H", "AH"], ["3D", "2D", "AD"]];
    let setup = serde_json::from_value(serde_json::json!({ "piles": { "tableau": tableau } })).unwrap();
    let start = start.position(setup).unwrap();
    let spades_and_hearts = "AS:t2-f2 2S:t2-f2 3S:t2-f2 AH:t3-f3 2H:t3-f3 3H:t3-f3";
    let rest = "AC:t5-f1 2C:c2-f1 3C:t1-f1 AD:t4-f4 2D:t4-f4 3D:t4-f4";
    let wandering = line(&format!("AC:t1-c1 2C:t1-c2 {spades_and_hearts} AC:c1-t5 {rest}"));
    assert!(wins(&start, &wandering));
    let short = shorten(&start, &wandering);
    assert!(wins(&start, &short));
    assert_eq!(short.len(), 12);
}

#[test]
fn solutions_have_no_loop_and_shortened_ones_no_move_to_spare() {
    let mut checked = 0;
    for game in Game::builtins().filter(Game::is_main) {
        let start = game.deal("5".parse().unwrap());
        let Some(solution) = solve(&start, Limits::nodes(50_000)).solution else { continue };
        let (mut position, mut visited) = (start.clone(), HashSet::from([start.fingerprint()]));
        for &played in &solution {
            position.play(played).unwrap();
            assert!(visited.insert(position.fingerprint()), "{} loops", game.name());
        }
        let short = shorten(&start, &solution);
        assert!(wins(&start, &short) && short.len() <= solution.len(), "{}", game.name());
        for spare in 0..short.len() {
            let without = [&short[..spare], &short[spare + 1..]].concat();
            assert!(!wins(&start, &without), "{} does not need {}", game.name(), short[spare]);
        }
        checked += 1;
    }
    assert!(checked >= 8);
}

#[test]
fn a_shuffle_that_is_not_known_decides_nothing() {
    let short = "title = 'Short'\nparent = 'la-belle-lucie'\npack.ranks = 6\ntableau.piles = 8";
    let short = format!("{short}\ndeal = [{{ cards = 'rest' }}]");
    let (game, mut withheld) = (Game::from_toml(&short).unwrap(), 0);
    for number in 1..=20 {
        let dealt = game.deal(crate::cards::DealNumber::new(number).unwrap());
        let written = game.position(crate::rules::Setup { shuffle: None, ..dealt.setup() }).unwrap();
        let outcome = solve(&written, Limits::nodes(50_000));
        assert_ne!(outcome.verdict, Verdict::Unwinnable);
        assert!(!outcome.solution.unwrap_or_default().contains(&Move::Redeal));
        let is_decided_as_dealt = solve(&dealt, Limits::nodes(50_000)).verdict != Verdict::Unknown;
        withheld += usize::from(outcome.verdict == Verdict::Unknown && is_decided_as_dealt);
    }
    assert!(withheld > 0);
}
