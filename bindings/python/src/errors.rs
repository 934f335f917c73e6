//! The library's errors as Python's exceptions.

use std::fmt::Display;
use std::io;

use patience::coach::PlayerError;
use patience::formats::FormatError;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    patience,
    IllegalMove,
    PyValueError,
    "A move that the rules refuse, with their reason."
);

pub fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The exception that suits an error's cause, with its whole message.
pub fn by_cause(error: anyhow::Error) -> PyErr {
    let message = format!("{error:#}");
    let of_the_system = error.chain().find_map(|cause| match cause.downcast_ref() {
        Some(FormatError::Io(inner)) => Some(inner),
        _ => cause.downcast_ref::<io::Error>(),
    });
    match (of_the_system, error.downcast_ref::<PlayerError>()) {
        (Some(cause), _) => io::Error::new(cause.kind(), message).into(),
        (_, Some(PlayerError::Illegal(..))) => IllegalMove::new_err(message),
        (_, Some(_)) => PyRuntimeError::new_err(message),
        _ => bad_value(message),
    }
}
