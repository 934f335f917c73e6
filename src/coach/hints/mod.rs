//! What can be said of a game with every card known: its status, hints, dead ends and its review.

mod best_play;
mod coach;
mod dead_end;
mod progress_plan;
mod purpose;
mod review;
mod status;
mod temptation;
mod turning;

#[cfg(feature = "app")]
pub(crate) use best_play::{best_play, counts_a_loss, objective_of};
pub use coach::{Coach, Search};
pub use dead_end::is_dead_end;
#[cfg(any(test, feature = "app"))]
pub(crate) use purpose::purpose;
#[cfg(any(test, feature = "app", feature = "cli"))]
pub(crate) use review::review_within;
pub use review::{Blame, Review, Slip, review};
#[cfg(feature = "app")]
pub(crate) use review::{find_slip, judge};
pub use status::{Aim, Hint, Par, Prospect, Status};
pub use turning::TurningPoint;
