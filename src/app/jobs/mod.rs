//! Slow work. A job is data, which a [`Queue`] runs a slice at a time, wherever the platform has room for it.

mod best_play;
mod coaching;
mod costs;
mod deals;
mod pool;
mod queue;
mod real_pack;
mod review;
mod searches;
mod slice;
mod solving;
mod task;
#[cfg(test)]
mod tests;
mod workshop;

#[cfg(test)]
pub(super) use best_play::Comparison;
pub(super) use coaching::Lesson;
#[cfg(test)]
pub(super) use coaching::{Chance, CoachStatus, HintReply};
#[cfg(test)]
pub(super) use costs::CostlyMove;
pub(super) use deals::WinnableDeal;
pub(super) use pool::DealPool;
pub(crate) use queue::{Claim, Queue, Recipient, Turn, recipient};
#[cfg(test)]
pub(super) use real_pack::FairAdvice;
#[cfg(test)]
pub(super) use review::GameReview;
pub(super) use solving::{Counts, Par};
#[cfg(test)]
pub(super) use solving::{Estimate, Solved};
pub(crate) use task::Job;
pub(super) use task::Task;
pub(crate) use workshop::Workshop;
