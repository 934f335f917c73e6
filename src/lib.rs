//! Solitaire games, a browser table and a fast, truthful solver.

pub mod cards;
#[cfg(feature = "cli")]
mod cli;
pub mod coach;
pub mod formats;
#[cfg(feature = "cli")]
mod rule_files;
pub mod rules;
#[cfg(feature = "server")]
mod server;
pub mod solver;
#[cfg(feature = "server")]
mod store;
#[cfg(feature = "cli")]
mod survey;
#[cfg(feature = "server")]
mod table;
#[cfg(test)]
mod testing;

#[cfg(feature = "cli")]
pub use cli::run;
