//! Challenges: matches with no referee, whose deals and results travel in links.
//!
//! One is stored as a match, so it is played, ranked and replayed by the same code.

mod challenge;
mod charter;
mod link;
mod results;
#[cfg(test)]
mod tests;

pub(super) use challenge::Challenge;
pub(super) use charter::Charter;
pub(super) use link::Letter;
pub(super) use results::{Checked, Effort, Played};
