//! Past games: who may read one, its replay, and its form in an exported history.

mod archive;
mod arrival;
mod frames;
mod reading;

pub(super) use archive::Archived;
pub(super) use arrival::{Arrival, Reception};
pub(super) use frames::{Frames, Window};
pub(super) use reading::readable_log;
