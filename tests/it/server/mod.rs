//! The server, through the real binary and a real database.

mod access;
mod backups;
mod challenges;
mod coach;
mod counting;
mod counting_model;
mod daily;
mod durability;
pub mod harness;
mod history;
mod hosting;
mod household;
mod lessons;
mod limits;
mod matches;
mod network;
mod own_games;
mod tables;
