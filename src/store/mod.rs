//! The SQLite database: players, their games and settings, and matches.

mod alone;
#[cfg(feature = "server")]
mod backup;
mod challenges;
mod dailies;
mod database;
mod departures;
mod error;
mod history;
mod ids;
mod matches;
mod open;
mod pars;
mod players;
mod plays;
mod privacy;
mod puzzles;
mod recount;
mod rule_texts;
mod rulebooks;
mod tables;
mod tokens;

pub(crate) use alone::Keeping;
#[cfg(feature = "server")]
pub(crate) use backup::{PackedFile, copy_database};
pub(crate) use challenges::ChallengeRow;
pub(crate) use dailies::Attempt;
use database::{Json, Reader, Result};
pub(crate) use database::{Store, Timestamp};
pub(crate) use departures::Departure;
pub(crate) use error::{OpenError, StoreError};
pub(crate) use history::Entry;
pub(crate) use ids::{GroupId, MatchId, PlayId, PlayerId, SeatId};
pub(crate) use matches::{Ending, Format, MatchRow, Seat, Terms};
pub(crate) use plays::{Log, Origin, Owner};
pub(crate) use puzzles::Puzzle;
pub(crate) use rule_texts::RuleTexts;
pub(crate) use tables::{Placement, Unfinished};
pub(crate) use tokens::{Grant, TokenHash, random_text};
