//! Everything that a route does, written once for the server and the site. `routes` is the place to start.
//!
//! It is synchronous, and gets its time, randomness and threads from a [`Platform`].

mod base;
mod catalogue;
mod challenges;
mod context;
mod daily;
mod history;
pub(crate) mod jobs;
mod matches;
pub(crate) mod routes;
pub(crate) mod sessions;
#[cfg(test)]
mod snapshots;
mod solo;
mod tables;

pub(crate) use base::{Code, Desk, Failure, Result, RunningClocks, bad_request, internal, locked, not_saved};
pub(crate) use catalogue::{FileStamp, RuleFolder};
pub(crate) use context::{Address, App, Platform, Transaction};
pub(crate) use matches::resume_open_matches;
