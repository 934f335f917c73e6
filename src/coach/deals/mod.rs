//! Winnable deals, and their grades.

mod ease;
mod picker;

pub use picker::{Grade, Picker, Scarcity};
