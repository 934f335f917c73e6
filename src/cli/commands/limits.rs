//! The limits that every searching command takes.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::RangedU64ValueParser;

use crate::survey::{Contestant, LEAST_MEMORY_MIB, LONG_SECONDS, Limits, Solvers};

const MOST_JOBS: u64 = 4096;

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArguments {
    /// Seconds for each deal, or "inf" [default: 10, but no limit with --node-limit; 120 for our players]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<f64>,
    /// Positions to search for each deal; answers are then the same on every machine
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Memory for the whole process
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(LEAST_MEMORY_MIB as u64..))]
    memory_limit: usize,
    /// Deals to work on at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_JOBS))]
    jobs: Option<usize>,
}

fn seconds(text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|&seconds| seconds >= 0.0)
        .context("write a number of seconds, such as 10 or 0.5")
}

impl LimitArguments {
    pub(super) fn limits(&self) -> Limits {
        Limits::new(self.time_limit, self.node_limit, self.memory_limit)
    }

    pub(super) fn for_a(&self, player: &Contestant) -> Limits {
        self.limits().for_a_player(self.time_limit, player.is_ours())
    }

    pub(super) fn jobs(&self) -> NonZeroUsize {
        self.jobs
            .and_then(NonZeroUsize::new)
            .or_else(|| available_parallelism().ok())
            .unwrap_or(NonZeroUsize::MIN)
    }

    pub(super) fn solvers(&self, is_one_deal: bool) -> Solvers {
        Solvers::new(self.limits(), if is_one_deal { NonZeroUsize::MIN } else { self.jobs() })
    }
}

/// For commands that count out their own nodes.
#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct TimeAndMemory {
    /// Seconds for each answer, or "inf"
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    #[arg(default_value_t = LONG_SECONDS)]
    time_limit: f64,
    /// Memory for the whole process
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(LEAST_MEMORY_MIB as u64..))]
    memory_limit: usize,
}

impl TimeAndMemory {
    pub(super) fn solvers(&self, threads: NonZeroUsize) -> Solvers {
        let seconds = Some(self.time_limit).filter(|seconds| seconds.is_finite());
        Solvers::new(Limits { seconds, nodes: None, memory_mib: self.memory_limit }, threads)
    }

    pub(super) fn out_of_time(&self, sought: &str) -> String {
        format!("no {sought} within the time limit of {} s; raise --time-limit", self.time_limit)
    }
}
