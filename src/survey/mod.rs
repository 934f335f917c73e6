//! Many deals on many cores.

pub(crate) mod batch;
mod range;

pub(crate) use range::DealRange;
