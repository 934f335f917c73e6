//! `patience._native`, which the package's Python wraps. Whatever is not asked for at every move crosses as JSON.

#![allow(clippy::disallowed_methods, reason = "outside the core")]

mod encoding;
mod episodes;
mod errors;
mod game;
mod interrupt;
mod numbering;
mod position;
mod search;
mod survey;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        encoding::Encoding,
        episodes::Episodes,
        errors::IllegalMove,
        game::Game,
        position::Position,
        search::{advise, review, solve},
        survey::survey,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
