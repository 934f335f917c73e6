//! Auto-play and the dead-end notice against a search of every position, under random rules on short packs.

use std::collections::HashMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::coach::is_dead_end;
use crate::rules::{Game, Move, Position};
use crate::table::finishing_line;
use crate::table::safe::is_safe;

const MOST_POSITIONS: usize = 600;

fn random_game(rng: &mut ChaCha8Rng) -> Game {
    loop {
        let mut pick = |options: Value| options.as_array().unwrap().choose(rng).unwrap().clone();
        let pack = pick(
            json!([{"ranks": 4}, {"ranks": 4}, {"ranks": 5}, {"ranks": 4, "suits": 2}, {"ranks": 3, "decks": 2}]),
        );
        let storing = json!({"title": "Storing", "family": "storing", "pack": {"ranks": 3, "decks": 2}, "piles": pick(json!([2, 3, 4]))});
        let building = json!({
            "title": "Building",
            "family": "building",
            "pack": pack,
            "deal": pick(json!([
                [{"cards": "rest"}],
                [{"cards": 2}],
                [{"cards": 1, "face": "down"}, {"cards": 2}],
                [{"to": "reserve", "cards": 4}, {"cards": 1}],
            ])),
            "cells": pick(json!([0, 0, 0, 1])),
            "reserve": pick(json!(["open", "stacked", "filling"])),
            "tableau": {
                "piles": pick(json!([2, 3, 3, 4])),
                "build": pick(json!(["alternate", "alternate", "suit", "colour", "any"])),
                "wrap": pick(json!([false, false, true])),
                "runs": pick(json!(["single", "any", "whole", "suit", "supermove", "heap"])),
                "spaces": pick(json!(["any", "kings", "none"])),
            },
            "foundations": {
                "piles": pick(json!([4, null])),
                "bases": pick(json!(["found", "found", "dealt", "first-card", "beak"])),
                "worry-back": pick(json!([false, true])),
            },
            "stock": {
                "deals": pick(json!(["waste", "waste", "columns"])),
                "draw": pick(json!([1, 2, 3])),
                "passes": pick(json!([1, 2, "unlimited"])),
            },
        });
        if let Ok(game) = Game::from_definition(if rng.random_ratio(1, 10) { storing } else { building }) {
            return game;
        }
    }
}

fn random_game_of_groups(rng: &mut ChaCha8Rng) -> Game {
    loop {
        let mut pick = |options: Value| options.as_array().unwrap().choose(rng).unwrap().clone();
        let definition = json!({
            "title": "Groups",
            "family": "building",
            "pack": pick(json!([{"ranks": 4}, {"ranks": 5, "suits": 2}, {"ranks": 3, "decks": 2}, {"ranks": 4}])),
            "deal": pick(json!([
                [{"cards": "rest"}],
                [{"cards": 2}],
                [{"cards": 1, "face": "down"}, {"cards": 2}],
                [{"to": "heap", "cards": 2}, {"cards": "rest"}],
            ])),
            "groups": [{"name": "heap", "piles": pick(json!([1, 2])), "spaces": pick(json!(["none", "any"]))}],
            "tableau": {
                "piles": pick(json!([2, 3, 4])),
                "build": pick(json!(["suit", "suit", "alternate", "other-suit", "free", "none"])),
                "direction": pick(json!(["down", "up", "either", "either", "chosen"])),
                "wrap": pick(json!([false, false, true])),
                "equals": pick(json!([false, false, true])),
                "runs": pick(json!(["single", "single", "any", "one-or-all", "whole", "heap"])),
                "spaces": pick(json!(["any", "kings", "none"])),
                "limit": pick(json!([null, null, 3])),
                "refill": pick(json!([[], [], [], ["heap"]])),
            },
            "stock": {
                "deals": pick(json!(["waste", "waste", "columns"])),
                "hand": pick(json!([false, true])),
                "passes": pick(json!([1, 2])),
            },
        });
        if let Some(game) =
            Game::from_definition(definition).ok().filter(|game| game.rules().plain().is_none())
        {
            return game;
        }
    }
}

/// Every position that can be reached from one, each with its moves and whether it can be won.
struct Graph {
    positions: Vec<Position>,
    moves: Vec<Vec<(Move, usize)>>,
    winnable: Vec<bool>,
}

impl Graph {
    fn from(start: &Position) -> Option<Self> {
        let mut index = HashMap::from([(start.fingerprint(), 0)]);
        let (mut positions, mut moves) = (vec![start.clone()], Vec::new());
        while let Some(position) = positions.get(moves.len()).cloned() {
            let to = |played| {
                let next = position.after(played).unwrap();
                let number = *index.entry(next.fingerprint()).or_insert(positions.len());
                positions.extend((number == positions.len()).then_some(next));
                (played, number)
            };
            moves.push(position.legal_moves().into_iter().map(to).collect::<Vec<_>>());
            if positions.len() > MOST_POSITIONS {
                return None;
            }
        }
        let mut winnable: Vec<bool> = positions.iter().map(Position::is_won).collect();
        loop {
            let known = winnable.clone();
            for (from, moves) in moves.iter().enumerate().rev() {
                winnable[from] |= moves.iter().any(|&(_, to)| winnable[to]);
            }
            if winnable == known {
                return Some(Self { positions, moves, winnable });
            }
        }
    }

    /// Plays at random, mostly to the foundations, until what is left is small enough to search.
    fn endgame(game: &Game, rng: &mut ChaCha8Rng) -> Option<Self> {
        let mut position = game.deal_with(rng);
        for _ in 0..3 {
            if let Some(graph) = Self::from(&position) {
                return Some(graph);
            }
            for _ in 0..8 {
                let legal = position.legal_moves();
                let up = legal.iter().find(|each| each.to_string().contains("-f"));
                position.play(*up.or(legal.choose(rng))?).unwrap();
            }
        }
        None
    }
}

/// Returns how many safe moves from winnable positions, and how many dead ends, were checked.
fn check_endgames(seeds: std::ops::Range<u64>, game: fn(&mut ChaCha8Rng) -> Game) -> (usize, usize) {
    let (mut safe_moves, mut dead_ends) = (0, 0);
    for seed in seeds {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let Some(graph) = Graph::endgame(&game(&mut rng), &mut rng) else { continue };
        for (number, position) in graph.positions.iter().enumerate() {
            let case = || format!("seed {seed}: {:?} under {:?}", position.piles(), position.game().rules());
            for &(played, to) in &graph.moves[number] {
                if graph.winnable[number] && is_safe(position, played) {
                    assert!(graph.winnable[to], "{played} loses in {}", case());
                    safe_moves += 1;
                }
            }
            if number % 50 == 0 {
                let is_called = is_dead_end(position);
                assert!(!(is_called && graph.winnable[number]), "a false dead end in {}", case());
                dead_ends += usize::from(is_called);

                let reshuffled = position.seen().sample(seed);
                assert_eq!(is_dead_end(&reshuffled), is_called, "peeked in {}", case());
                assert_eq!(finishing_line(&reshuffled), finishing_line(position), "peeked in {}", case());
            }
        }
    }
    (safe_moves, dead_ends)
}

#[test]
fn auto_play_never_costs_the_win_and_a_dead_end_is_one() {
    let (safe_moves, dead_ends) = check_endgames(0..400, random_game);
    assert!(safe_moves > 1000 && dead_ends > 20, "only {safe_moves} safe moves and {dead_ends} dead ends");
}

#[test]
fn auto_play_never_costs_the_win_in_a_game_of_groups() {
    let (safe_moves, _) = check_endgames(0..150, random_game_of_groups);
    assert!(safe_moves > 300, "only {safe_moves} safe moves");
}

#[test]
#[ignore = "the long form, which takes minutes"]
fn auto_play_never_costs_the_win_at_length() {
    let (safe_moves, _) = check_endgames(400..20_000, random_game);
    check_endgames(150..10_000, random_game_of_groups);
    assert!(safe_moves > 50_000, "only {safe_moves} safe moves");
}
