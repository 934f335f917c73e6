//! A player's tables, and the actions on them.

mod action;
mod table;
mod view;

pub(super) use action::Action;
#[cfg(test)]
pub(super) use table::Turn;
pub(super) use table::{Policy, Table};
pub(super) use view::{Clock, SeatView, SoloView, TableView};
