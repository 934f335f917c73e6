//! The server, through the real binary and a real database.

mod access;
mod coach;
mod durability;
pub mod harness;
mod history;
mod limits;
mod matches;
mod own_games;
mod tables;
