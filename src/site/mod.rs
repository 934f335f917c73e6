//! `app` in a browser, where there are no threads and no HTTP. `bindings/wasm` puts each half in a Worker.
//!
//! Nothing here is part of the library's promise: it may change in any release.

mod engine;
mod rule_folder;
mod runner;
mod tab;
#[cfg(test)]
mod tests;

pub use engine::{Answer, Engine};
pub use runner::JobRunner;
pub use tab::Browser;
