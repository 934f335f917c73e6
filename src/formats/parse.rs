//! Reading one thing from a text that holds nothing else.

use std::str::FromStr;

use super::{FormatError, ReadAs, Record, link, read};
use crate::rules::spelling::plain;

impl Record {
    /// Reads what [`Record::to_link`] wrote, alone or inside a URL.
    ///
    /// # Errors
    /// If the link is damaged, or its record is bad or too large.
    pub fn from_link(text: &str) -> Result<Self, FormatError> {
        Self::only_one(&link::decode(link::find(text).ok_or(FormatError::BrokenLink)?)?)
    }

    fn only_one(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut entries = read(bytes, None);
        let first = entries.next().ok_or_else(|| FormatError::malformed("there is no record"))?;
        let record = first.map_err(|bad| bad.cause)?;
        entries
            .next()
            .map_or(Ok(record), |_| Err(FormatError::malformed("something more follows the record")))
    }
}

impl FromStr for Record {
    type Err = FormatError;

    /// Reads exactly one record, in any format that [`read`] knows.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::only_one(text.as_bytes())
    }
}

impl FromStr for ReadAs {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let fault = || format!("a table is read as one of {}", Self::ALL.map(Self::name).join(", "));
        let found = Self::ALL.into_iter().find(|choice| plain(choice.name()) == plain(text));
        found.ok_or_else(|| FormatError::malformed(fault()))
    }
}
