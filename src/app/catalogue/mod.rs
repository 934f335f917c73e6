//! The games that a player can be dealt: the built-in ones, and the host's own.

mod atlas;
mod choice;
mod guide;
mod own_games;
mod sheet;
mod style;

pub(super) use atlas::{AtlasRow, Odds};
pub(super) use choice::{Catalogue, Choices, RulesInForce, Variant};
pub(super) use guide::{Guide, Level};
pub(super) use own_games::{BrokenFile, OwnGames};
pub(crate) use own_games::{FileStamp, RuleFolder};
pub(super) use sheet::{GameSheet, Sample};
pub(super) use style::Style;
