//! One file a command: its arguments, its help and what it prints.

pub(super) mod advise;
mod aims;
#[cfg(feature = "server")]
pub(super) mod backup;
pub(super) mod deal;
pub(super) mod games;
mod guess;
mod limits;
pub(super) mod manual;
pub(super) mod moves;
mod notation;
pub(super) mod pick;
pub(super) mod review;
pub(super) mod rules;
#[cfg(feature = "server")]
pub(super) mod serve;
pub(super) mod solve;
pub(super) mod survey;
pub(super) mod verify;
