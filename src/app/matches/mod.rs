//! Matches: the same cards for everyone, with the server as referee.

mod adviser;
mod departures;
mod export;
mod gone;
mod jobs;
mod lifecycle;
mod names;
mod par;
mod roster;
mod seating;
mod standings;
mod view;

#[cfg(test)]
pub(super) use departures::LostMatch;
pub(super) use departures::lost_matches;
pub(super) use export::{csv, games};
pub(crate) use jobs::resume_open_matches;
pub(super) use jobs::{deal_for_a_link, tend};
pub(super) use lifecycle::{Match, check_replay};
pub(super) use names::{clean_name, name_key};
pub(super) use par::Pars;
pub(super) use seating::{Seating, seat_named};
#[cfg(test)]
pub(super) use standings::LeagueRow;
pub(super) use standings::league;
pub(super) use view::MatchEntry;
#[cfg(test)]
pub(super) use view::MatchView;
