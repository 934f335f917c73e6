//! Matches: the same cards for everyone, with the server as referee.

mod jobs;
mod lifecycle;
mod par;
mod roster;
mod seating;
mod standings;
mod view;

pub(crate) use jobs::resume_open_matches;
pub(super) use jobs::tend;
pub(super) use lifecycle::{Match, check_replay};
pub(super) use par::Pars;
pub(super) use roster::clean_name;
pub(super) use seating::{Seating, seat_named};
#[cfg(test)]
pub(super) use standings::LeagueRow;
pub(super) use standings::{csv, league};
#[cfg(test)]
pub(super) use view::{MatchEntry, MatchView};
