//! Records, and other programs' files, in and out.
//!
//! [`read`] recognises every format by its content:
//!
//! ```
//! use patience::formats::{read, write_board};
//!
//! let record = read(br#"{"game": "freecell", "deal": 617}"#, None).next().unwrap()?;
//! let board = write_board(&record.position()?)?;
//! assert!(board.contains("7D TD TH KD 4C 4S JD"));
//!
//! let again = read(board.as_bytes(), None).next().unwrap()?;
//! assert_eq!(again.position()?, record.position()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod belongings;
mod board;
mod entry;
mod error;
mod evidence;
mod fields;
mod foreign;
mod foundations;
mod games;
mod infer;
mod json;
mod keys;
mod limits;
pub(crate) mod link;
mod moves;
mod parse;
mod read_as;
mod reader;
mod record;
mod solvitaire;
mod split;
mod standard;
mod step;
mod suits;
mod text;
mod unknown;

pub(crate) use belongings::belongings;
pub use board::write::write_board;
pub(crate) use entry::Entry;
pub use error::{BadInput, FormatError};
pub(crate) use foundations::tops_tell_all;
pub(crate) use infer::USUAL_GAME;
pub use limits::{MAX_BYTES, MAX_MOVES};
pub use moves::read_moves;
pub use read_as::ReadAs;
pub use reader::{Reader, read};
pub use record::{Record, Start};
pub use solvitaire::write_solvitaire;
pub use standard::{AutomaticMoves, write_standard};
pub use text::read_text;
