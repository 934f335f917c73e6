//! Solitaire games, a browser table and a fast, truthful solver.
//!
//! ```
//! use patience::rules::Game;
//! use patience::solver::{Limits, Verdict, solve};
//!
//! let game = Game::builtin("freecell")?.with_rules([("cells", "5")])?;
//! let mut position = game.deal("617".parse()?);
//! let outcome = solve(&position, Limits::nodes(1_000_000));
//! assert_eq!(outcome.verdict, Verdict::Winnable);
//!
//! for played in outcome.solution.unwrap_or_default() {
//!     position.play(played)?;
//! }
//! assert!(position.is_won());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | For |
//! |---|---|
//! | [`cards`] | cards and deal numbers |
//! | [`rules`] | games, house rules, positions and moves |
//! | [`formats`] | records, links and other programs' files |
//! | [`solver`] | verdicts with every card known |
//! | [`coach`] | hints, reviews, graded deals, and players that do not peek |
//!
//! These need no feature, so a library user can turn the default ones off. They use no files, clock or threads. The
//! `cli` feature adds the command, and `server` the table in the browser.
//!
//! What is documented here keeps working in later releases, and so does the JSON that serde makes of it. The wording
//! of messages may change, and so may the `ts_rs::TS` implementations, which only generate the page's types.

#![cfg_attr(
    not(feature = "server"),
    allow(dead_code, unused_imports, reason = "the core has private parts for the command and table")
)]

#[cfg(feature = "app")]
mod app;
pub mod cards;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, reason = "outside the core")]
mod cli;
pub mod coach;
pub mod formats;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod python;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, reason = "outside the core")]
mod rule_files;
pub mod rules;
#[cfg(feature = "server")]
#[allow(clippy::disallowed_methods, reason = "outside the core")]
mod server;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod site;
pub mod solver;
#[cfg(feature = "app")]
#[allow(clippy::disallowed_methods, reason = "outside the core")]
mod store;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, reason = "outside the core")]
mod survey;
#[cfg(feature = "app")]
mod table;
#[cfg(test)]
mod testing;

#[cfg(feature = "cli")]
pub use cli::run;
