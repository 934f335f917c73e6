//! Finds a verdict, and then the best line that the limits allow.

use super::improver::Improver;
use super::optimum::{Objective, Optimum};
use super::order::with_draws_last;
use crate::rules::{Move, Position};
use crate::solver::allowance::Allowance;
use crate::solver::kernels;
use crate::solver::outcome::{Limit, Limits, Verdict};
use crate::solver::search::{Budget, Finding, Halt};
use crate::solver::solve::Solver;

/// The nodes that the verdict gets before some go to a good score, in case the verdict never comes.
const FIRST_SHARE: u64 = 100_000;

/// Finds the best line of one position. To do so for many, keep a [`Solver`].
///
/// The search goes on until it has a proof or meets a limit, so give it a limit of nodes.
///
/// ```
/// use patience::rules::Game;
/// use patience::solver::{Limits, Objective, optimise};
///
/// let position = Game::builtin("tri-peaks")?.deal("3".parse()?);
/// let best = optimise(&position, Objective::Score, Limits::nodes(10_000_000));
/// assert_eq!((best.score, best.proven), (219, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn optimise(position: &Position, objective: Objective, limits: Limits) -> Optimum {
    Solver::new().optimise(position, objective, limits)
}

impl Solver {
    /// Improves a line until it is proven the best or a limit is reached.
    pub fn optimise(&mut self, position: &Position, objective: Objective, limits: Limits) -> Optimum {
        self.optimise_until(position, objective, limits, &|| false)
    }

    /// As [`Solver::optimise`], but answers with what it has once `stop` returns true.
    pub fn optimise_until(
        &mut self,
        position: &Position,
        objective: Objective,
        limits: Limits,
        stop: &dyn Fn() -> bool,
    ) -> Optimum {
        let mut run = Run::new(self, position, objective, limits, stop);
        let ending = run.decide_and_improve();
        run.finish(ending)
    }

    /// As [`Solver::optimise_until`], for a caller who has a verdict, and a shortened line if it is a win.
    pub(crate) fn improve_until(
        &mut self,
        position: &Position,
        (verdict, line): (Verdict, Vec<Move>),
        objective: Objective,
        limits: Limits,
        stop: &dyn Fn() -> bool,
    ) -> Optimum {
        let mut run = Run::new(self, position, objective, limits, stop);
        (run.verdict, run.improver.is_shortened) = (verdict, true);
        run.improver.offer(line);
        let ending = run.improve(u64::MAX);
        run.finish(ending)
    }
}

/// Whether the line is proven the best, or the limit that was met first.
type Ending = Result<bool, Limit>;

struct Run<'a> {
    solver: &'a mut Solver,
    position: &'a Position,
    objective: Objective,
    allowance: Allowance<'a>,
    nodes_left: u64,
    nodes: u64,
    verdict: Verdict,
    improver: Improver<'a>,
}

impl<'a> Run<'a> {
    fn new(
        solver: &'a mut Solver,
        position: &'a Position,
        objective: Objective,
        limits: Limits,
        stop: &'a dyn Fn() -> bool,
    ) -> Self {
        Self {
            solver,
            position,
            objective,
            allowance: Allowance { memory: limits.memory, stop },
            nodes_left: limits.nodes.unwrap_or(u64::MAX),
            nodes: 0,
            verdict: Verdict::Unknown,
            improver: Improver::new(position, objective),
        }
    }

    fn decide_and_improve(&mut self) -> Ending {
        if let Some(ending) = self.fold() {
            return ending;
        } else if self.objective == Objective::Shortest {
            self.decide(u64::MAX)?;
            return if self.verdict == Verdict::Winnable { self.improve(u64::MAX) } else { Ok(false) };
        }
        let mut share = FIRST_SHARE;
        while self.verdict == Verdict::Unknown {
            let is_last = share > self.nodes_left / 2;
            match self.decide(if is_last { self.nodes_left - self.nodes_left / 4 } else { share }) {
                Err(Limit::Stop) => return Err(Limit::Stop),
                Err(Limit::Nodes) if !is_last => {
                    if self.improve(share / 2) == Err(Limit::Stop) {
                        return Err(Limit::Stop);
                    }
                    share = share.saturating_mul(8);
                }
                _ => break,
            }
        }
        self.improve(u64::MAX)
    }

    /// A folding game's kernel finds the fewest piles by itself.
    fn fold(&mut self) -> Option<Ending> {
        let (position, is_for_score) = (self.position, self.objective == Objective::Score);
        let nodes = if is_for_score { u64::MAX } else { 0 };
        let (answer, best) =
            self.spend(u64::MAX, |_, budget| kernels::best::fewest_piles(position, nodes, budget))?;
        self.improver.offer(best.line);
        self.verdict = match answer {
            _ if self.improver.end.is_won() => Verdict::Winnable,
            Ok(Finding::Loss) => Verdict::Unwinnable,
            _ => Verdict::Unknown,
        };
        Some(match answer {
            Err(halt) => Err(limit_of(halt)),
            _ if !is_for_score && self.verdict == Verdict::Winnable => self.improve(u64::MAX),
            _ if !is_for_score => Ok(false),
            _ if best.proven => Ok(self.improver.end.score() == best.piles as i64),
            _ if (self.allowance.stop)() => Err(Limit::Stop),
            _ => Err(if self.solver.ran_short() { Limit::Memory } else { Limit::Nodes }),
        })
    }

    fn decide(&mut self, most_nodes: u64) -> Result<(), Limit> {
        let limits = Limits::nodes(most_nodes.min(self.nodes_left)).with_memory(self.allowance.memory);
        let outcome = self.solver.solve_until(self.position, limits, self.allowance.stop);
        self.count(outcome.nodes);
        self.verdict = outcome.verdict;
        if let Some(line) = outcome.solution {
            self.improver.offer(line);
        }
        outcome.halted_by.map_or(Ok(()), Err)
    }

    fn improve(&mut self, most_nodes: u64) -> Ending {
        let allowance = self.allowance;
        let ending = self.spend(most_nodes, |improver, budget| improver.improve(allowance, budget));
        if self.improver.end.is_won() {
            self.verdict = Verdict::Winnable;
        }
        ending.map_err(limit_of)?;
        // Without a verdict, the best may yet be a win with a worse score.
        Ok(self.verdict != Verdict::Unknown && !self.position.awaits_an_unknown_shuffle())
    }

    fn spend<T>(&mut self, most_nodes: u64, work: impl FnOnce(&mut Improver<'a>, &mut Budget) -> T) -> T {
        let memory = self.solver.memory.clone();
        memory.set_limit(self.allowance.memory);
        let mut budget = Budget::new(most_nodes.min(self.nodes_left), memory, self.allowance.stop);
        let done = work(&mut self.improver, &mut budget);
        self.count(budget.nodes());
        done
    }

    fn count(&mut self, nodes: u64) {
        (self.nodes, self.nodes_left) = (self.nodes + nodes, self.nodes_left.saturating_sub(nodes));
    }

    fn finish(self, ending: Ending) -> Optimum {
        Optimum {
            verdict: self.verdict,
            line: with_draws_last(self.position, self.improver.line),
            score: self.improver.end.score(),
            proven: ending == Ok(true),
            nodes: self.nodes,
            halted_by: ending.err(),
        }
    }
}

const fn limit_of(halt: Halt) -> Limit {
    match halt {
        Halt::Nodes | Halt::Slice => Limit::Nodes,
        Halt::Memory => Limit::Memory,
        Halt::Stopped => Limit::Stop,
    }
}
