//! The values in a JSON record, as programs and people write them.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::FormatError;
use super::text::excerpt;

pub(super) fn text_of(value: Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

/// Reads one key's value. Null is the same as leaving it out.
pub(super) fn field<T: DeserializeOwned>(key: &str, value: Value) -> Result<Option<T>, FormatError> {
    serde_json::from_value(value).map_err(|error| FormatError::malformed(format!("in \"{key}\": {error}")))
}

/// A whole number that a spreadsheet or a script wrote as `2.0`, as it was meant.
pub(super) fn without_point(value: Value) -> Value {
    /// Past this a float no longer holds every whole number.
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let whole =
        value.as_f64().filter(|number| value.is_f64() && number.fract() == 0.0 && number.abs() < EXACT);
    whole.map_or(value, |number| Value::from(number as i64))
}

/// A count, as a number or as text.
pub(super) fn count(key: &str, value: Value) -> Result<Option<u32>, FormatError> {
    let read = |text: String| {
        let number = text.trim().parse();
        number.map_err(|_| {
            FormatError::malformed(format!("\"{key}\" is a whole number, not {}", excerpt(&text)))
        })
    };
    text_of(without_point(value)).map(read).transpose()
}
