//! Tables and solutions as people type them, and as other solvers print them.

mod layouts;
mod solutions;
mod tables;
mod unknown;
mod writing;

use patience::formats::{FormatError, ReadAs, Record, read};
use patience::rules::{Game, Position};

fn game(name: &str) -> Game {
    Game::builtin(name).unwrap()
}

fn deal(name: &str, number: u32) -> Position {
    game(name).deal(number.to_string().parse().unwrap())
}

/// The one record of a text.
fn record(text: &str, game: Option<&Game>, choices: &[ReadAs]) -> Result<Record, FormatError> {
    let mut entries: Vec<_> = read(text.as_bytes(), game).reading_as(choices.iter().copied()).collect();
    assert_eq!(entries.len(), 1, "{entries:?} in\n{text}");
    entries.remove(0).map_err(|bad| bad.cause)
}

#[track_caller]
fn assert_reads(text: &str, meant: &Position) {
    let read = record(text, Some(meant.game()), &[]).and_then(|record| record.position());
    assert_eq!(read.unwrap_or_else(|cause| panic!("{cause} in\n{text}")).setup(), meant.setup(), "{text}");
}

#[track_caller]
fn assert_refused(text: &str, name: Option<&str>, cause: &str) {
    let refusal = record(text, name.map(game).as_ref(), &[]).unwrap_err().to_string();
    assert!(refusal.contains(cause), "{refusal}");
}
