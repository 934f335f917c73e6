//! Deal numbers, which shuffle as Windows FreeCell and PySolFC do.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const LAST_PLAIN: u128 = 100_000_000_000_000_000_000;
const LAST_MICROSOFT: u128 = (1 << 33) - 1;
/// Up to here a plain number is Microsoft's too.
const LAST_SHARED: u128 = 32_000;

/// The number of a deal: PySolFC's (`24`, up to 10^20) or Microsoft's (`ms1000000`).
///
/// A number keeps its layout in every release.
///
/// ```
/// use patience::cards::DealNumber;
///
/// let deal: DealNumber = "ms1,000,000".parse()?;
/// assert_eq!((deal.number(), deal.is_microsoft()), (1_000_000, true));
/// assert_eq!(DealNumber::FIRST.checked_add(23), Some(DealNumber::new(24)?));
/// # Ok::<(), patience::cards::ParseDealError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DealNumber {
    prefixed: bool,
    number: u128,
}

/// Text or a number that is not a deal number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a deal number: they run from 1 to {LAST_PLAIN}, and from ms1 to ms{LAST_MICROSOFT}")]
pub struct ParseDealError(String);

impl DealNumber {
    /// Deal 1.
    pub const FIRST: Self = Self { prefixed: false, number: 1 };

    /// The deal with this plain number.
    ///
    /// # Errors
    /// If it is 0, or past 10^20.
    pub fn new(number: u128) -> Result<Self, ParseDealError> {
        Self::checked(false, number).ok_or_else(|| ParseDealError(number.to_string()))
    }

    fn checked(prefixed: bool, number: u128) -> Option<Self> {
        let last = if prefixed { LAST_MICROSOFT } else { LAST_PLAIN };
        (1..=last).contains(&number).then_some(Self { prefixed, number })
    }

    /// The number, without any prefix.
    pub const fn number(self) -> u128 {
        self.number
    }

    /// Whether the number is written with `ms`.
    pub const fn is_microsoft(self) -> bool {
        self.prefixed
    }

    /// Whether Windows FreeCell has a game of this number that is another deal.
    pub(crate) fn differs_in_windows(self) -> bool {
        !self.prefixed && (LAST_SHARED + 1..=1_000_000).contains(&self.number)
    }

    /// The deal so many further on in the same series, if the series goes that far.
    pub fn checked_add(self, steps: u128) -> Option<Self> {
        Self::checked(self.prefixed, self.number.checked_add(steps)?)
    }

    /// Whether Microsoft's generator shuffles this deal, and not Python's.
    pub(super) const fn shuffles_as_microsoft(self) -> bool {
        self.prefixed || self.number <= LAST_SHARED
    }
}

impl fmt::Display for DealNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.prefixed { "ms" } else { "" }, self.number)
    }
}

impl FromStr for DealNumber {
    type Err = ParseDealError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // PySolFC shows long numbers in groups, and ignores these marks when it reads them.
        let is_mark = |letter: &char| letter.is_whitespace() || "#-_.,".contains(*letter);
        let bare: String = text.chars().filter(|letter| !is_mark(letter)).collect::<String>().to_lowercase();
        let (prefixed, digits) = bare.strip_prefix("ms").map_or((false, &*bare), |digits| (true, digits));
        let number = digits.parse().ok().filter(|_| !is_misleading(text) && !digits.starts_with('+'));
        number.and_then(|number| Self::checked(prefixed, number)).ok_or_else(|| ParseDealError(text.into()))
    }
}

/// Windows' hand-made deals -1 and -2, a range and a fraction must not pass for other deals.
fn is_misleading(text: &str) -> bool {
    let digits = |part: &str| part.chars().filter(char::is_ascii_digit).count();
    let is_negative = text.trim_start_matches([' ', '#']).starts_with('-');
    let is_dashed_range = match text.split('-').map(digits).collect::<Vec<_>>()[..] {
        [first, last] => (1..=3).contains(&first) && last > 0,
        _ => false,
    };
    let is_fraction = text.rsplit_once(['.', ',']).is_some_and(|(_, last)| ![0, 3].contains(&digits(last)));
    is_negative || is_dashed_range || is_fraction || text.contains("..")
}

impl Serialize for DealNumber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for DealNumber {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXACT_FLOATS: f64 = (1_u64 << 53) as f64;
        let text = match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(text) => text,
            serde_json::Value::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
                None => number.to_string(),
                Some(float) if float.fract() == 0.0 && float < EXACT_FLOATS => format!("{float:.0}"),
                Some(_) => {
                    let advice = "is not an exact deal number: write a long one as text, in quotes";
                    return Err(de::Error::custom(format!("{number} {advice}")));
                }
            },
            other => return Err(de::Error::custom(ParseDealError(other.to_string()))),
        };
        text.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<String> {
        text.parse::<DealNumber>().ok().map(|deal| deal.to_string())
    }

    #[test]
    fn reads_numbers_as_other_programs_show_them() {
        assert_eq!(read("#1234-5678 9"), Some("123456789".into()));
        assert_eq!(read("MS 1,000,000"), Some("ms1000000".into()));
        assert_eq!(read("100000000000000000000"), Some("100000000000000000000".into()));
    }

    #[test]
    fn refuses_what_is_outside_the_series() {
        for text in ["0", "-1", "#-2", "", "ms", "ms8589934592", "100000000000000000001", "1..5", "+3"] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn a_fraction_or_a_range_is_not_read_as_its_digits() {
        for text in ["1.5", "1,5", "24.0", "1,000.25", "1-5", "ms1-100"] {
            assert_eq!(read(text), None, "{text}");
        }
        assert_eq!(read("1.000.000"), Some("1000000".into()));
        assert_eq!(read("123-456-789"), Some("123456789".into()));
    }

    #[test]
    fn a_rounded_json_number_is_not_taken_for_a_deal() {
        assert!(serde_json::from_str::<DealNumber>("99999999999999999999").is_err());
        assert!(serde_json::from_str::<DealNumber>("1.5").is_err());
        assert_eq!(serde_json::from_str::<DealNumber>("24.0").ok(), DealNumber::new(24).ok());
    }
}
