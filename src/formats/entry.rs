//! A record, with what its file said besides.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::fields::{field, without_point};
use super::{FormatError, ReadAs, Record};
use crate::rules::spelling::plain;

/// One entry of a file.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) record: Record,
    /// How its table was read, if it came as a board and so may have been meant otherwise.
    pub(crate) read_as: Option<ReadAs>,
    /// The keys that are no part of a record.
    pub(super) extras: Map<String, Value>,
}

impl Entry {
    /// Takes out the value of a key that is no part of a record, such as an exported game's `played`.
    pub(crate) fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>, FormatError> {
        let as_typed = || self.extras.keys().find(|typed| plain(typed) == plain(key)).cloned();
        let written = if self.extras.contains_key(key) { Some(key.to_owned()) } else { as_typed() };
        let value = written.and_then(|written| self.extras.swap_remove(&written));
        field(key, value.map_or(Value::Null, with_whole_numbers))
    }
}

impl From<Record> for Entry {
    fn from(record: Record) -> Self {
        Self { record, read_as: None, extras: Map::new() }
    }
}

fn with_whole_numbers(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_whole_numbers).collect(),
        Value::Object(keys) => {
            keys.into_iter().map(|(key, value)| (key, with_whole_numbers(value))).collect()
        }
        other => without_point(other),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::formats::read;

    #[test]
    fn extra_keys_come_with_their_record_however_the_file_was_saved() {
        let played = json!({"started_at": 1_790_000_000_000_i64, "hints": 2, "seconds": [0, 2]});
        let record = json!({"game": "golf", "deal": 1, "played": played});
        let clean = format!("{record}\n{record}\n");
        let saved: [Vec<u8>; 6] = [
            clean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            clean.replace('\n', "\r").into(),
            format!("{record:#}\n{record:#}").into(),
            json!([record, record]).to_string().into(),
            clean.replace('2', "2.0").replace("000,", "000.0,").into(),
            clean.replace("played", "Played").into(),
        ];
        for bytes in saved {
            let entries = read(&bytes, None).entries().map(|entry| entry.unwrap().take("played").unwrap());
            assert_eq!(entries.collect::<Vec<_>>(), [Some(played.clone()), Some(played.clone())]);
        }
    }
}
