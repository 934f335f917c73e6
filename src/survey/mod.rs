//! Many deals on many cores: how often a game can be won, and how often a player wins it.

pub(crate) mod batch;
mod entry;
mod external;
mod ledger;
mod merge;
mod players;
mod range;
mod results;
mod run;
mod solvers;
mod totals;

pub(crate) use entry::Subject;
pub(crate) use ledger::Ledger;
pub(crate) use merge::merge;
pub(crate) use players::Contestant;
pub(crate) use range::{DealRange, Shard};
pub(crate) use run::Survey;
pub(crate) use solvers::{LEAST_MEMORY_MIB, Limits, Seat, Solved, Solvers};
pub(crate) use totals::Totals;
