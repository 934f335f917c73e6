//! The application's limits, which the manual states for hosts.

use std::time::Duration;

pub(crate) const REQUEST_BYTES: usize = 64 * 1024;
pub(crate) const IMPORT_BYTES: usize = 256 * 1024 * 1024;
/// Room for the largest record in UTF-16.
pub(crate) const FILE_BYTES: usize = 2 * crate::formats::MAX_BYTES + 2;
pub(crate) const OWN_GAMES: usize = 200;
pub(crate) const SETTINGS_BYTES: usize = 16 * 1024;
/// At a table. The history lists them all.
pub(crate) const SET_ASIDE_LISTED: u32 = 10;
pub(crate) const REQUEST_ID_BYTES: usize = 64;
pub(crate) const NAME_CHARS: usize = 32;
/// With the host.
pub(crate) const HOUSEHOLD: usize = 12;

pub(crate) const DEALS_A_MATCH: u32 = 20;
pub(crate) const MINUTES_A_MATCH: u32 = 366 * 24 * 60;
pub(crate) const SEATS_A_MATCH: usize = 256;
pub(crate) const SEATS_A_DEVICE: usize = 8;
pub(crate) const OPEN_MATCHES: usize = 50;
pub(crate) const CHALLENGES: usize = 500;
/// The legal moves, over all positions of all its games, that are listed to read or write one challenge's link.
pub(crate) const CHOICES_A_LINK: usize = 2_000_000;

pub(crate) const UNDONE_LINES_REVIEWED: usize = 40;
pub(crate) const PUZZLES_LISTED: u32 = 200;

/// Jobs under way or waiting for a turn.
pub(crate) const JOBS: usize = 512;
pub(crate) const JOBS_A_PLAYER: usize = 32;
/// For a job that a player waits for, its turns included. The page takes half a minute's silence to mean no server.
pub(crate) const JOB_TIME: Duration = Duration::from_secs(20);
/// The work, without its waits, of a job that nobody waits for.
pub(crate) const BACKGROUND_JOB_TIME: Duration = Duration::from_secs(30);
