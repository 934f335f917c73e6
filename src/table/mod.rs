//! One game in play, written once for all games: undo, auto-play, the clock, and what the player may see.

mod auto_play;
mod detours;
mod event;
mod finish;
pub(crate) mod layout;
mod opening;
mod par;
mod play;
mod safe;
mod stakes;
mod statistics;
mod stopwatch;
mod summary;
#[cfg(test)]
mod tests;
mod timeline;
mod transcript;
mod turns;
pub(crate) mod view;

pub(crate) use auto_play::Automation;
pub(crate) use event::Event;
pub(crate) use finish::{finishing_line, has_choices};
pub(crate) use opening::is_opening;
pub(crate) use par::{DealPar, Measure};
pub(crate) use play::{Objection, Play};
pub(crate) use stakes::{is_for_stakes, winnings};
pub(crate) use statistics::Totals;
pub(crate) use stopwatch::Stopwatch;
pub(crate) use summary::{PlayOutcome, Scale, Summary};
pub(crate) use timeline::TimedMove;
pub(crate) use transcript::Transcript;
pub(crate) use turns::{Timing, Turns};
