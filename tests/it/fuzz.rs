//! Feeds every parser mangled forms of good input. None may panic, and what is accepted must read back.
//!
//! `PATIENCE_FUZZ_SECONDS=600 cargo test fuzz::` runs each for ten minutes, and `PATIENCE_SEED` varies the run.

use std::fmt::{Debug, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::str::FromStr;
use std::time::{Duration, Instant};

use patience::cards::{Card, DealNumber};
use patience::formats::{Record, read, read_moves, read_text, write_board, write_solvitaire};
use patience::rules::{Game, Laid, Move, Position};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::files::{FREECELL, GOLF, KLONDIKE, LINKS, RECORDS, SOLUTION, SOLVITAIRE, first_deal};

const SPLINTERS: &str = "0 1 2 4 13 52 255 256 -1 1e99 18446744073709551616 \" \\ { } [ ] [] {} , : - + # < > \n \r \t \0 \
                         null true // ``` é ♥ \u{feff} \u{1b}[ v h 10 t1 f9 KS H-K Talon: Freecells: pt1. = .";

fn setting(name: &str) -> u64 {
    std::env::var(name).map_or(0, |value| value.parse().expect(name))
}

fn mangle(bytes: &mut Vec<u8>, seeds: &[&str], rng: &mut ChaCha8Rng) {
    let splinters: Vec<&str> = SPLINTERS.split(' ').collect();
    let mut start = rng.random_range(0..=bytes.len());
    let mut end = rng.random_range(start..=bytes.len().min(start + 8));
    let replacement = match rng.random_range(0..6) {
        0 => Vec::new(),
        1 => vec![rng.random()],
        2 => bytes[start..end].repeat(rng.random_range(2..40)),
        3 => {
            let donor = seeds.choose(rng).unwrap().as_bytes();
            donor
                .iter()
                .skip(rng.random_range(0..donor.len()))
                .take(rng.random_range(1..60))
                .copied()
                .collect()
        }
        // Another number in place of a digit leaves the syntax whole, and so reaches the checks behind it.
        4 if let Some(digit) = bytes[start..].iter().position(u8::is_ascii_digit) => {
            (start, end) = (start + digit, start + digit + 1);
            splinters[..8].choose(rng).unwrap().as_bytes().to_vec()
        }
        _ => splinters.choose(rng).unwrap().as_bytes().to_vec(),
    };
    bytes.splice(start..end, replacement);
}

/// Tries at least `rounds` inputs. `check` says whether one was accepted, and both answers must come up.
fn fuzz(rounds: u32, seeds: &[&str], check: impl Fn(&[u8]) -> bool) {
    let mut rng = ChaCha8Rng::seed_from_u64(setting("PATIENCE_SEED"));
    let deadline = Instant::now() + Duration::from_secs(setting("PATIENCE_FUZZ_SECONDS"));
    let (mut tried, mut accepted) = (0, 0);
    while tried < rounds || Instant::now() < deadline {
        let mut bytes = seeds.choose(&mut rng).unwrap().as_bytes().to_vec();
        (0..rng.random_range(1..=3)).for_each(|_| mangle(&mut bytes, seeds, &mut rng));
        let outcome = catch_unwind(AssertUnwindSafe(|| check(&bytes)));
        accepted += u32::from(outcome.unwrap_or_else(|_| panic!("the input was {}", bytes.escape_ascii())));
        tried += 1;
    }
    println!("{accepted} of {tried} inputs were accepted");
    assert!(0 < accepted && accepted < tried);
}

fn reads_back<T: FromStr + Display + PartialEq + Debug>(bytes: &[u8]) -> bool {
    let Ok(value) = String::from_utf8_lossy(bytes).parse::<T>() else { return false };
    assert_eq!(value.to_string().parse::<T>().ok(), Some(value));
    true
}

fn exercise(mut position: Position) {
    drop((write_board(&position), write_solvitaire(&position), position.seen(), position.score()));
    for turn in 0..8 {
        let legal = position.legal_moves();
        legal.get(turn % legal.len().max(1)).into_iter().for_each(|&played| position.play(played).unwrap());
    }
}

fn file_reads_back(bytes: &[u8]) -> bool {
    let mut accepted = false;
    for record in read(bytes, None).flatten() {
        assert_eq!(serde_json::to_string(&record).unwrap().parse::<Record>().unwrap(), record);
        accepted |= record.ending().map(exercise).is_ok();
    }
    accepted
}

#[test]
fn cards_and_deal_numbers() {
    fuzz(2000, &["AS", "10♥", "td", "ms1000000", "#12-345"], |bytes| {
        reads_back::<Card>(bytes) | reads_back::<Laid>(bytes) | reads_back::<DealNumber>(bytes)
    });
}

#[test]
fn moves() {
    fuzz(2000, &["7D#2:t3-t5", "AS:w-f2", "6H:t22+7D:w", "KS:t28", "draw"], reads_back::<Move>);
}

#[test]
fn solutions() {
    let start = first_deal("freecell");
    let seeds = [&SOLUTION[..120], "1. 6S:t1-c1 2. 9C:t2-c2", "Move a card from stack 4 to freecell 0"];
    fuzz(150, &seeds, |bytes| read_moves(&String::from_utf8_lossy(bytes), &start).is_ok());
}

#[test]
fn records() {
    let positions: Vec<String> = Game::builtins()
        .map(|game| serde_json::to_string(&Record::at(&first_deal(game.name()))).unwrap())
        .collect();
    let seeds: Vec<&str> =
        positions.iter().map(String::as_str).chain(RECORDS.lines()).chain([RECORDS]).collect();
    fuzz(500, &seeds, file_reads_back);
}

#[test]
fn boards_and_solvitaire_deals() {
    let under_way = "Foundations: H-Q C-K D-Q S-J\nFreecells:      KH\n\nKS QS\n:\nKD\n2a 2h";
    fuzz(200, &[FREECELL, KLONDIKE, GOLF, SOLVITAIRE, under_way], file_reads_back);
}

#[test]
fn links() {
    let urls: Vec<String> =
        LINKS.lines().map(|link| format!("http://example.org/#/open/{link} is my game")).collect();
    fuzz(300, &urls.iter().map(String::as_str).collect::<Vec<_>>(), file_reads_back);
}

#[test]
fn rule_files() {
    let files: Vec<String> = Game::builtins().map(|game| game.to_toml()).collect();
    fuzz(300, &files.iter().map(String::as_str).collect::<Vec<_>>(), |bytes| {
        let Some(game) = read_text(bytes).ok().and_then(|text| Game::from_toml(&text).ok()) else {
            return false;
        };
        assert_eq!(Game::from_toml(&game.to_toml()).unwrap(), game);
        assert!(!game.words().is_empty());
        exercise(game.deal("1".parse().unwrap()));
        true
    });
}
