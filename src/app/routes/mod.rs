//! The routes. `list` has them all, and each of its handlers is in the file that is named for its subject.

mod belongings;
mod carried;
pub(super) mod challenges;
pub(super) mod coach;
pub(super) mod daily;
mod doubts;
pub(super) mod editor;
mod finding;
pub(super) mod games;
pub(super) mod history;
pub(super) mod household;
pub(super) mod lessons;
pub(super) mod list;
pub(super) mod matches;
pub(super) mod puzzles;
pub(super) mod real_pack;
pub(super) mod records;
mod reply;
mod request;
mod route;
pub(super) mod session;
mod settings;
pub(super) mod sharing;
pub(super) mod tables;
pub(super) mod transfer;

pub(crate) use finding::{find, methods};
pub(crate) use list::PREFIX;
pub(crate) use reply::{Chunks, Reply};
pub(crate) use request::Request;
