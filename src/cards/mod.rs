//! Cards and deal numbers.

mod card;
mod deal_number;
mod pack;
pub(crate) mod sets;
mod shuffler;

pub(crate) use card::{ACE, KING, rank_name};
pub use card::{Card, ParseCardError, Suit};
pub use deal_number::{DealNumber, ParseDealError};
pub(crate) use pack::{Pack, Shuffled};
pub(crate) use shuffler::Shuffler;

/// Stores a type as the text that it prints and parses.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;
