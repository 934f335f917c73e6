//! What every part of the application stands on: the database with its games in play, failures and limits.

mod desk;
mod failure;
pub(super) mod limits;
mod lock;
pub(super) mod unicode;

pub(crate) use desk::{Desk, RunningClocks, Sitting};
pub(crate) use failure::{Code, Failure, Result, bad_request, internal, not_saved};
pub(crate) use lock::locked;
