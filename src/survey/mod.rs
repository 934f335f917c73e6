//! Many deals on many cores: how often a game can be won, and how often a player wins it.

pub(crate) mod batch;
mod chart;
mod entry;
mod estimates;
mod external;
mod ledger;
mod merge;
mod players;
mod range;
mod report;
mod results;
mod run;
mod solvers;
mod sweep;
mod threads;
mod totals;
mod words;

pub(crate) use merge::merge;
pub(crate) use players::Contestant;
pub(crate) use range::{DealRange, Shard};
pub(crate) use report::Report;
pub(crate) use run::Survey;
pub(crate) use solvers::{LEAST_MEMORY_MIB, LONG_SECONDS, Limits, Seat, Solved, Solvers};
pub(crate) use sweep::Sweep;
pub(crate) use threads::solve_together;
pub(crate) use totals::Totals;
