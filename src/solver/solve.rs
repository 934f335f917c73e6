//! Asks a kernel, and has the rules replay what it finds.

use super::kernels;
use super::outcome::{Best, Limit, Limits, Outcome, Verdict};
use super::replay::replay;
use super::search::{Budget, Finding, Halt, Memory};
use crate::rules::{Move, Position};

/// Solves one position. To solve many, keep a [`Solver`].
pub fn solve(position: &Position, limits: Limits) -> Outcome {
    Solver::new().solve(position, limits)
}

/// Solves positions of any game, one at a time.
///
/// It keeps the memory of its largest search for the next one, until it is dropped. What it solved before never
/// changes an answer.
pub struct Solver {
    pub(super) memory: Memory,
}

impl Solver {
    /// A solver that holds no memory yet.
    pub fn new() -> Self {
        Self { memory: Memory::new(0) }
    }

    /// Searches until the verdict is known or a limit is reached.
    pub fn solve(&mut self, position: &Position, limits: Limits) -> Outcome {
        self.solve_until(position, limits, &|| false)
    }

    /// As [`Solver::solve`], but gives up once `stop` returns true.
    ///
    /// `stop` is called every few milliseconds or sooner: it is the place for a clock or a cancel flag.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    ///
    /// use patience::rules::Game;
    /// use patience::solver::{Limits, Solver, Verdict};
    ///
    /// let position = Game::builtin("freecell")?.deal("1".parse()?);
    /// let deadline = Instant::now() + Duration::from_secs(600);
    /// let outcome = Solver::new().solve_until(&position, Limits::default(), &|| Instant::now() > deadline);
    /// assert_eq!(outcome.verdict, Verdict::Winnable);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_until(&mut self, position: &Position, limits: Limits, stop: &dyn Fn() -> bool) -> Outcome {
        self.memory.set_limit(limits.memory);
        let mut budget = Budget::new(limits.nodes.unwrap_or(u64::MAX), self.memory.clone(), stop);
        conclude(position, &mut budget)
    }

    /// Whether the last search was refused memory. If it was not, more memory would have changed nothing.
    pub(crate) fn ran_short(&self) -> bool {
        self.memory.ran_short()
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

/// What the position's kernel finds within a budget, as far as the rules bear it out.
pub(super) fn conclude(position: &Position, budget: &mut Budget) -> Outcome {
    let (answer, best) = kernels::search(position, budget);
    let best = best.filter(|best| is_reached(position, best));
    let mut outcome =
        Outcome { verdict: Verdict::Unknown, solution: None, nodes: budget.nodes(), best, halted_by: None };
    let awaits_a_guess = position.awaits_an_unknown_shuffle();
    match answer {
        Ok(Finding::Loss) if awaits_a_guess => {}
        Ok(Finding::Win(line)) if awaits_a_guess && line.contains(&Move::Redeal) => {}
        Ok(Finding::Win(line)) => {
            let win = replay(position, line).filter(|replayed| replayed.end.is_won());
            debug_assert!(win.is_some(), "a kernel's line does not win {:?}", position.setup());
            if let Some(win) = win {
                (outcome.verdict, outcome.solution) = (Verdict::Winnable, Some(win.line));
            }
        }
        Ok(Finding::Loss) => outcome.verdict = Verdict::Unwinnable,
        Ok(Finding::Nothing) => {}
        Err(Halt::Nodes | Halt::Slice) => outcome.halted_by = Some(Limit::Nodes),
        Err(Halt::Memory) => outcome.halted_by = Some(Limit::Memory),
        Err(Halt::Stopped) => outcome.halted_by = Some(Limit::Stop),
    }
    outcome
}

fn is_reached(position: &Position, best: &Best) -> bool {
    let reached =
        replay(position, best.line.clone()).is_some_and(|replayed| replayed.end.score() == best.piles as i64);
    debug_assert!(reached, "a kernel's line does not leave {} piles of {:?}", best.piles, position.setup());
    reached
}
