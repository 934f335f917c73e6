//! The solver and the coach, which work without the interpreter.

use std::cell::Cell;
use std::time::{Duration, Instant};

use patience::python::{self, Asked};
use patience::solver::{Limit, Objective, Optimum, Outcome, Solver, Verdict};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use serde_json::json;

use crate::errors::{bad_value, by_cause};
use crate::interrupt::Interrupt;
use crate::position::{Position, written};

/// A search of more nodes gives its memory back. A smaller one leaves it for the next, which saves time.
const MOST_NODES_KEPT: u64 = 500_000;

thread_local! {
    static SOLVER: Cell<Option<Solver>> = const { Cell::new(None) };
}

/// Seconds, nodes and MiB.
pub type Limits = (Option<f64>, Option<u64>, usize);

pub const fn asked((seconds, nodes, memory_mib): Limits) -> Asked {
    Asked { seconds, nodes, memory_mib }
}

/// Says to stop when so much time has passed from now, or at an interrupt.
fn stop_after(time: Option<Duration>, interrupt: &Interrupt) -> impl Fn() -> bool {
    let began = Instant::now();
    move || interrupt.has_come() || time.is_some_and(|time| began.elapsed() >= time)
}

fn detached<T: Send>(py: Python<'_>, work: impl FnOnce(&Interrupt) -> T + Send) -> PyResult<T> {
    let interrupt = Interrupt::new();
    let done = py.detach(|| work(&interrupt));
    interrupt.check(py).map(|()| done)
}

#[derive(IntoPyObject)]
pub struct Found {
    verdict: String,
    solution: Vec<String>,
    nodes: u64,
    halted_by: Option<&'static str>,
    length: Option<usize>,
    length_proven: Option<bool>,
    best: Option<i64>,
    best_proven: Option<bool>,
}

const fn name_of(limit: Limit) -> &'static str {
    match limit {
        Limit::Nodes => "nodes",
        Limit::Memory => "memory",
        _ => "time",
    }
}

impl Found {
    fn of_a_win(outcome: Outcome) -> Self {
        let line = outcome.solution.as_ref().or(outcome.best.as_ref().map(|best| &best.line));
        Self {
            verdict: outcome.verdict.to_string(),
            solution: line.map(|line| written(line)).unwrap_or_default(),
            nodes: outcome.nodes,
            halted_by: outcome.halted_by.map(name_of),
            length: None,
            length_proven: None,
            best: outcome.best.as_ref().map(|best| best.piles as i64),
            best_proven: outcome.best.as_ref().map(|best| best.proven),
        }
    }

    fn of_the_best(objective: Objective, optimum: Optimum) -> Self {
        let (is_shortest, is_won) = (objective == Objective::Shortest, optimum.verdict == Verdict::Winnable);
        Self {
            verdict: optimum.verdict.to_string(),
            solution: written(&optimum.line),
            nodes: optimum.nodes,
            halted_by: optimum.halted_by.map(name_of),
            length: (is_shortest && is_won).then_some(optimum.line.len()),
            length_proven: is_shortest.then_some(optimum.proven),
            best: (!is_shortest).then_some(optimum.score),
            best_proven: (!is_shortest).then_some(optimum.proven),
        }
    }
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    position: &Bound<'_, Position>,
    aim: &str,
    limits: Limits,
    threads: usize,
) -> PyResult<Found> {
    let position = position.try_borrow()?.now.clone();
    let objective = (aim != "win").then(|| aim.parse::<Objective>()).transpose();
    let objective =
        objective.map_err(|_| bad_value(format!("an aim is win, shortest or score, not `{aim}`")))?;
    let (time, limits) = asked(limits).for_one_search().map_err(by_cause)?;
    detached(py, |interrupt| {
        let (mut solver, stop) = (SOLVER.take().unwrap_or_default(), stop_after(time, interrupt));
        let found = match objective {
            None => Found::of_a_win(
                python::solve_together(&position, limits, threads, &stop)
                    .unwrap_or_else(|| solver.solve_until(&position, limits, &stop)),
            ),
            Some(objective) => {
                Found::of_the_best(objective, solver.optimise_until(&position, objective, limits, &stop))
            }
        };
        SOLVER.set((found.nodes <= MOST_NODES_KEPT).then_some(solver));
        found
    })
}

#[pyfunction]
pub fn advise(
    py: Python<'_>,
    position: &Bound<'_, Position>,
    limits: Limits,
) -> PyResult<(Option<String>, f64)> {
    let history = position.try_borrow()?.history()?;
    let (time, limits) = asked(limits).for_one_search().map_err(by_cause)?;
    let advice =
        detached(py, |interrupt| python::advise(&history, limits.memory, &stop_after(time, interrupt)))?;
    let advice = advice.ok_or_else(|| PyTimeoutError::new_err("no advice within the time limit"))?;
    Ok((advice.best.map(|best| best.to_string()), advice.win_chance))
}

#[pyfunction]
pub fn review(py: Python<'_>, position: &Bound<'_, Position>, limits: Limits) -> PyResult<String> {
    let history = position.try_borrow()?.history()?;
    let (time, limits) = asked(limits).for_one_search().map_err(by_cause)?;
    let review = detached(py, |interrupt| {
        let search =
            &mut |position: &_| Solver::new().solve_until(position, limits, &stop_after(time, interrupt));
        python::review(&history, search, limits.memory, &stop_after(None, interrupt))
    })?;
    let review = review.expect("only an interrupt stops a review");
    let fields = json!({
        "lost_at": review.turning_point.lost_at(),
        "prospect": review.prospect,
        "last_winnable": review.turning_point.last_winnable,
        "first_lost": review.turning_point.first_lost,
        "better": review.slip.map(|slip| slip.better),
        "blame": review.slip.map(|slip| slip.blame),
        "par": review.par.map(|par| par.piles),
        "par_proven": review.par.map(|par| par.proven),
    });
    Ok(fields.to_string())
}
