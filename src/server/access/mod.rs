//! Who is asking, and how often.

mod caller;
pub(super) mod gate;
mod throttle;
