//! Cards and deal numbers.

mod as_text;
mod card;
mod deal_number;
mod pack;
pub(crate) mod sets;
mod shuffler;

pub(crate) use as_text::serde_as_text;
pub(crate) use card::{ACE, KING, rank_name};
pub use card::{Card, ParseCardError, Suit};
pub use deal_number::{DealNumber, ParseDealError};
pub(crate) use pack::{Pack, Shuffled};
pub(crate) use shuffler::Shuffler;
