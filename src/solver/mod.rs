//! Verdicts with every card known.

mod search;
mod tuning;
