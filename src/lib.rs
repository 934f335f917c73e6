//! Solitaire games, a browser table and a fast, truthful solver.

pub mod cards;
#[cfg(feature = "cli")]
mod cli;
pub mod coach;
pub mod formats;
#[cfg(feature = "cli")]
mod rule_files;
pub mod rules;
pub mod solver;
#[cfg(feature = "cli")]
mod survey;

#[cfg(feature = "cli")]
pub use cli::run;
