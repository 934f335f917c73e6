//! Surveys and sweeps, whose player may be written in Python.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::available_parallelism;

use patience::coach::{Player, PlayerError};
use patience::python::{PlayedBy, SurveyRequest};
use patience::rules::{Move, Seen};
use pyo3::prelude::*;

use crate::errors::{bad_value, by_cause};
use crate::game::Game;
use crate::interrupt::Interrupt;
use crate::position::Position;
use crate::search::{Limits, asked};

/// A function of a position, and of whether it is a game's first.
struct Function {
    choose: Arc<Py<PyAny>>,
    is_first: bool,
    interrupt: Arc<Interrupt>,
}

impl Player for Function {
    fn begin(&mut self) {
        self.is_first = true;
    }

    fn choose(&mut self, seen: &Seen) -> Result<Option<Move>, PlayerError> {
        let stopped = || PlayerError::Failed("was stopped".into());
        if self.interrupt.is_raised() {
            return Err(stopped());
        }
        let arguments = (Position::at(seen.stand_in().clone()), std::mem::take(&mut self.is_first));
        let chosen = Python::attach(|py| {
            let answer: Option<String> = self.choose.bind(py).call1(arguments)?.extract()?;
            answer.map(|text| text.parse().map_err(bad_value)).transpose()
        });
        chosen.map_err(|exception| {
            self.interrupt.raise(exception);
            stopped()
        })
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    deals: String,
    shard: Option<String>,
    sweeps: Vec<(String, Vec<String>)>,
    player: Option<String>,
    choose: Option<Py<PyAny>>,
    tell_result: bool,
    limits: Limits,
    jobs: Option<NonZeroUsize>,
    out: Option<PathBuf>,
}

/// The totals as JSON lines, CSV, SVG and words.
#[pyfunction]
pub fn survey(py: Python<'_>, game: &Game, options: Options) -> PyResult<(String, String, String, String)> {
    let interrupt = Arc::new(Interrupt::new());
    let player = options.player.map(|name| match options.choose {
        None => PlayedBy::Name { name, is_told_results: options.tell_result },
        Some(choose) => {
            let (choose, interrupt) = (Arc::new(choose), interrupt.clone());
            let new_player = move || -> Box<dyn Player> {
                Box::new(Function { choose: choose.clone(), is_first: true, interrupt: interrupt.clone() })
            };
            PlayedBy::Caller { name, new_player: Arc::new(new_player) }
        }
    });
    let request = SurveyRequest {
        game: game.0.clone(),
        deals: options.deals,
        shard: options.shard,
        sweeps: options.sweeps,
        player,
        limits: asked(options.limits),
        jobs: options.jobs.or_else(|| available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN),
        out: options.out,
    };
    let watch = || if interrupt.has_come() { Err(anyhow::anyhow!("interrupted")) } else { Ok(()) };
    let reports = py.detach(|| request.run(&watch));
    interrupt.check(py)?;
    let reports = reports.map_err(by_cause)?;
    Ok((reports.json_lines, reports.csv, reports.chart, reports.words))
}
