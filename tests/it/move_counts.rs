//! Counts the lines of play from a deal to a few depths, which pins the legal moves of every released game.

use patience::rules::{Game, Position};

/// How many lines there are of each length from 1 to `counts.len()`.
fn count_lines(position: &Position, counts: &mut [u64]) {
    let Some((count, deeper)) = counts.split_first_mut() else { return };
    let legal = position.legal_moves();
    *count += legal.len() as u64;
    if !deeper.is_empty() {
        legal.into_iter().for_each(|next| count_lines(&position.after(next).unwrap(), deeper));
    }
}

/// Plays so many moves, each chosen by its place among the sorted names, so the engine's order does not matter.
fn played_on(mut position: Position, moves: usize) -> Position {
    for turn in 0..moves {
        let mut legal = position.legal_moves();
        legal.sort_by_cached_key(ToString::to_string);
        if let Some(&next) = legal.get((turn * turn + 7 * turn) / 2 % legal.len().max(1)) {
            position.play(next).unwrap();
        }
    }
    position
}

#[test]
fn move_counts_are_as_released() {
    let lines = include_str!("../fixtures/move-counts.txt").lines();
    for line in lines.filter(|line| !line.starts_with('#')) {
        let (case, counts) = line.split_once(": ").unwrap();
        let words: Vec<&str> = case.split(' ').collect();
        let [game, deal, moves, rules @ ..] = &words[..] else { panic!("{line}") };
        let rules = rules.iter().map(|rule| rule.split_once('=').unwrap());
        let start = Game::builtin(game).unwrap().with_rules(rules).unwrap().deal(deal.parse().unwrap());
        let pinned: Vec<u64> = counts.split(' ').map(|count| count.parse().unwrap()).collect();
        let mut counted = vec![0; pinned.len()];
        count_lines(&played_on(start, moves.parse().unwrap()), &mut counted);
        assert_eq!(counted, pinned, "{case}");
    }
}
