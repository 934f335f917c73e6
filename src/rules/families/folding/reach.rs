//! How far and which way a pile may go.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::words::list;

pub(super) const DISTANCES: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Direction {
    /// Towards the first card dealt.
    Left,
    /// Towards the last card dealt.
    Right,
    /// Either way.
    Both,
}

/// Prints as "one or three places to its left".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reach {
    /// A bit for each.
    pub(super) distances: u16,
    pub(super) direction: Direction,
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let allowed = (1..).zip(DISTANCES).filter(|(jump, _)| self.distances >> jump & 1 == 1);
        let names: Vec<String> = allowed.map(|(_, name)| name.into()).collect();
        let side = match self.direction {
            Direction::Left => "left",
            Direction::Right => "right",
            Direction::Both => "left or right",
        };
        write!(
            f,
            "{} {} to its {side}",
            list(&names, "or"),
            if names == ["one"] { "place" } else { "places" }
        )
    }
}
