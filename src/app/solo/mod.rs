//! A player's own tables: the games that they put there, and the coach.

mod dealing;
mod policy;
mod returning;
mod winnable;

pub(super) use dealing::{bring, deal_saved};
pub(super) use policy::{Solo, lesson};
pub(super) use winnable::{pooled_deal, prepare_deals, search_for_deal};
