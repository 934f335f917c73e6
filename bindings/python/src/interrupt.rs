//! Ctrl-C, heard from work that has let go of the interpreter.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Looking may mean a wait of some milliseconds for another thread's turn to end.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

pub struct Interrupt {
    last_look: Mutex<Instant>,
    exception: OnceLock<PyErr>,
}

impl Interrupt {
    pub fn new() -> Self {
        Self { last_look: Mutex::new(Instant::now()), exception: OnceLock::new() }
    }

    /// Whether an exception waits. On the main thread it runs Python's signal handlers now and then.
    pub fn has_come(&self) -> bool {
        if self.is_time_to_look()
            && let Err(exception) = Python::attach(|py| py.check_signals())
        {
            self.raise(exception);
        }
        self.is_raised()
    }

    fn is_time_to_look(&self) -> bool {
        let mut last_look = self.last_look.lock().unwrap_or_else(PoisonError::into_inner);
        let is_time = last_look.elapsed() >= BETWEEN_LOOKS;
        if is_time {
            *last_look = Instant::now();
        }
        is_time
    }

    /// Only the first exception is kept.
    pub fn raise(&self, exception: PyErr) {
        self.exception.set(exception).ok();
    }

    pub fn is_raised(&self) -> bool {
        self.exception.get().is_some()
    }

    pub fn check(&self, py: Python<'_>) -> PyResult<()> {
        self.exception.get().map_or(Ok(()), |exception| Err(exception.clone_ref(py)))
    }
}
