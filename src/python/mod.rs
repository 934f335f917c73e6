//! What `bindings/python` needs beyond the public library. It is outside the promise to keep working.

mod limits;
mod shape;
mod specialist;
mod survey;

use std::path::Path;

use anyhow::Result;

pub use self::limits::Asked;
pub use self::shape::{Shape, base, locate, spots, streak};
pub use self::specialist::Specialist;
pub use self::survey::{PlayedBy, Reports, SurveyRequest};
use crate::cli::draw::draw_without_colour;
use crate::coach::{Advice, Adviser, Allowance, History, Review, Search, review_within};
use crate::rule_files;
use crate::rules::{Game, Position, RuleError};
use crate::solver::{Limits, Outcome};

/// A built-in game by name, or a rule file by path.
pub fn find_game(name_or_path: &Path) -> Result<Game> {
    rule_files::find(name_or_path)
}

/// A game with some house rules or rule words set.
pub fn with_settings(game: &Game, settings: &[(String, String)]) -> Result<Game, RuleError> {
    Ok(game.with_settings(settings)?.0)
}

/// A position in text, as the command shows it.
pub fn draw(position: &Position) -> String {
    draw_without_colour(position)
}

/// What a position has that its record lacks, as JSON.
pub fn recollection(position: &Position) -> String {
    serde_json::json!(position.recollection()).to_string()
}

/// Gives a position back its [`recollection`].
pub fn recollect(position: &mut Position, recollection: &str) -> Result<()> {
    position.recollect(serde_json::from_str(recollection)?);
    Ok(())
}

/// A verdict by several threads, unless there is to be only one. Only the caller's asks `stop`.
pub fn solve_together(
    position: &Position,
    limits: Limits,
    threads: usize,
    stop: &dyn Fn() -> bool,
) -> Option<Outcome> {
    crate::survey::solve_together(position, limits, threads, stop).map(|solved| solved.outcome)
}

/// Advice at the end of a game so far, unless it is stopped.
pub fn advise(history: &History, memory: usize, stop: &dyn Fn() -> bool) -> Option<Advice> {
    let mut adviser = Adviser::new();
    history.walk().take(history.moves().len()).for_each(|passed| adviser.passed(&passed.seen()));
    adviser.advise_within(&history.position().seen(), Allowance { memory, stop }).ok()
}

/// A review, unless it is stopped.
pub fn review(
    history: &History,
    search: Search<'_>,
    memory: usize,
    stop: &dyn Fn() -> bool,
) -> Option<Review> {
    review_within(history, search, Allowance { memory, stop }).ok()
}
