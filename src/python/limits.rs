//! Limits on time, nodes and memory.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::solver;
use crate::survey::{LEAST_MEMORY_MIB, Limits, Solvers};

/// The limits as they were given, to be read as the command reads its options.
#[derive(Clone, Copy)]
pub struct Asked {
    pub seconds: Option<f64>,
    pub nodes: Option<u64>,
    pub memory_mib: usize,
}

impl Asked {
    pub(super) fn limits(self) -> Result<Limits> {
        ensure!(self.seconds.is_none_or(|seconds| seconds >= 0.0), "a time limit is 0 seconds or more");
        ensure!(self.memory_mib >= LEAST_MEMORY_MIB, "a memory limit is {LEAST_MEMORY_MIB} MiB or more");
        Ok(Limits::new(self.seconds, self.nodes, self.memory_mib))
    }

    /// The time for one search, and its other limits.
    pub fn for_one_search(self) -> Result<(Option<Duration>, solver::Limits)> {
        let limits = self.limits()?;
        let memory = Solvers::new(limits, NonZeroUsize::MIN).seat().memory();
        Ok((limits.time(), solver::Limits { nodes: limits.nodes, memory }))
    }
}
