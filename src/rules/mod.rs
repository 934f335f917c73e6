//! The plain engine: games, positions and moves. It is the referee of everything else.
//!
//! ```
//! use patience::rules::Game;
//!
//! let game = Game::builtin("klondike")?.with_rules([("draw", "1")])?;
//! let mut position = game.deal("1".parse()?);
//! position.play("AH:t6-f3".parse()?)?;
//! assert_eq!(position.score(), 15);
//!
//! let refusal = position.play("4C:t4-t3".parse()?).unwrap_err();
//! assert_eq!(refusal.to_string(), "a black 4 goes on a red 5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod catalogue;
mod dealer;
mod families;
mod game;
mod house_rules;
mod moves;
mod opening;
mod peaks;
mod piles;
mod position;
#[cfg(feature = "cli")]
mod recollection;
mod refusal;
pub(crate) mod reserved;
mod rule_file;
mod seen;
#[cfg(feature = "cli")]
mod settings;
mod setup;
pub(crate) mod spelling;
mod state;
mod tally;
mod talon;
#[cfg(test)]
mod tests;
mod unknown;
mod words;

pub(crate) use families::{
    Family, MOST_PILES, Rules, building, chaining, clock, discarding, folding, gaps, grid, pairing, storing,
};
pub use game::Game;
pub use house_rules::HouseRule;
pub use moves::{Move, ParseMoveError, Place};
pub(crate) use peaks::Peaks;
pub(crate) use piles::Face;
pub use piles::{Laid, Piles};
pub use position::Position;
pub use refusal::Refusal;
pub(crate) use rule_file::MOST_BYTES;
#[cfg(feature = "app")]
pub(crate) use rule_file::MOST_NAME_LETTERS;
pub use rule_file::{RuleError, rule_file_schema};
pub use seen::Seen;
#[cfg(feature = "cli")]
pub(crate) use settings::Settings;
pub use setup::{Setup, SetupError};
pub(crate) use spelling::nearest;
pub(crate) use talon::Passes;
pub(crate) use unknown::{PartlyKnown, Spot, unnamed};
pub(crate) use words::count;
pub use words::{Section, Topic};
