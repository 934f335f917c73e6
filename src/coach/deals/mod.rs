//! Winnable deals, and their grades.

mod ease;
mod hunt;
mod picker;

pub(crate) use picker::{DealSearch, Grading};
pub use picker::{Grade, Picker, Scarcity};
