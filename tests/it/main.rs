//! The integration tests. They are one binary because each binary costs a link.

#![allow(clippy::disallowed_methods, reason = "these tests drive the real binary")]

#[cfg(feature = "cli")]
mod circles;
mod command;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod fc_solve;
mod files;
mod fuzz;
mod limits;
mod manual;
mod move_counts;
mod public_items;
mod rooms;
#[cfg(feature = "server")]
mod server;
#[cfg(feature = "cli")]
mod surveys;
#[cfg(feature = "cli")]
mod sweeps;
#[cfg(feature = "cli")]
mod typed;
mod version_1;
