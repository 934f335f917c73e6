//! Many deals on many cores.

pub(crate) mod batch;
mod range;
mod solvers;

pub(crate) use range::DealRange;
pub(crate) use solvers::{LEAST_MEMORY_MIB, Limits, Solved, Solvers};
