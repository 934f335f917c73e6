//! A day of the calendar, wherever the player is.

use jiff::civil;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Date(pub(super) civil::Date);

impl Date {
    /// Counted from 1 January 1970.
    pub(crate) fn days(self) -> i64 {
        self.0.duration_since(civil::date(1970, 1, 1)).as_hours() / 24
    }
}

impl TryFrom<String> for Date {
    type Error = String;

    /// Only a date's one spelling is taken, since dates are stored and compared as text. Jiff's own reader
    /// and writer know many more, and would add 20 KB to a first visit to the site.
    fn try_from(text: String) -> Result<Self, String> {
        let mut parts = text.split('-');
        let mut read = || {
            let (year, month, day) = (parts.next()?.parse(), parts.next()?.parse(), parts.next()?.parse());
            civil::Date::new(year.ok()?, month.ok()?, day.ok()?).ok()
        };
        let date = read().map(Self).filter(|&date| String::from(date) == text);
        date.ok_or_else(|| format!("“{text}” is not a date such as 2026-03-14"))
    }
}

impl From<Date> for String {
    fn from(Date(date): Date) -> Self {
        format!("{:04}-{:02}-{:02}", date.year(), date.month(), date.day())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_are_counted_through_leap_years() {
        for (text, days) in [("1970-01-01", 0), ("2000-03-01", 11_017), ("2028-02-29", 21_243)] {
            assert_eq!(Date::try_from(text.to_owned()).unwrap().days(), days, "{text}");
        }
        for text in ["2027-02-29", "20270228", "2027-02-28T10:00", "2027-2-28", "+2027-02-28", "-2027-02-28"]
        {
            assert!(Date::try_from(text.to_owned()).is_err(), "{text}");
        }
    }
}
