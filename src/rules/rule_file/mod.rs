//! Rule files: a game's name, its family's words, and its house rules.

mod checked;
mod error;
mod header;
mod idle;
mod inherit;
mod keys;
mod schema;
mod tidy;
mod values;
mod words;
mod write;

pub(super) use self::checked::RuleFile;
pub use self::error::RuleError;
pub(super) use self::inherit::{Lineage, Parents};
pub(crate) use self::keys::MOST_BYTES;
#[cfg(feature = "app")]
pub(crate) use self::keys::MOST_NAME_LETTERS;
pub use self::schema::rule_file_schema;
pub(super) use self::values::{is_single, single_keys, value_as_text, yes_no_as_flags};
pub(super) use self::words::read_rules;
pub(super) use self::write::write;
