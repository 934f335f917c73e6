//! A player's own tables: the games that they put there, and the coach.

mod dealing;
mod winnable;

pub(super) use dealing::{Solo, bring, lesson};
pub(super) use winnable::{pooled_deal, prepare_deals, search_for_deal};
