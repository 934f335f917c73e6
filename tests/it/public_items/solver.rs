//! The released items of `patience::solver`.

use super::*;

fn best_type() {
    fields!(Best { piles: usize, proven: bool, line: Vec<Move> });
    implements!(Best: Plain + Clone + Debug + Eq);
}

fn limit_type() {
    let _ = |value: Limit| matches!(value, Limit::Nodes | Limit::Memory | Limit::Stop);
    implements!(Limit: Plain + Copy + Debug + Eq);
}

fn limits_type() {
    const fn with_memory(this: Limits, memory: usize) -> Limits {
        Limits::with_memory(this, memory)
    }
    fields!(Limits { nodes: Option<u64>, memory: usize });
    let _: fn(u64) -> Limits = Limits::nodes;
    implements!(Limits: Plain + Copy + Debug + Eq + Default);
}

fn objective_type() {
    let _ = |value: Objective| matches!(value, Objective::Shortest | Objective::Score);
    let _: fn(&str) -> Result<Objective, ParseObjectiveError> = str::parse;
    implements!(Objective: Plain + Copy + Debug + Eq + Hash + Display);
}

fn optimum_type() {
    fields!(Optimum { verdict: Verdict, line: Vec<Move>, score: i64, proven: bool, nodes: u64, halted_by: Option<Limit> });
    implements!(Optimum: Plain + Clone + Debug + Eq);
    let _: fn(&Position, Objective, Limits) -> Optimum = patience::solver::optimise;
    let _: fn(&mut Solver, &Position, Objective, Limits) -> Optimum = Solver::optimise;
    let _: fn(&mut Solver, &Position, Objective, Limits, &dyn Fn() -> bool) -> Optimum =
        Solver::optimise_until;
}

fn outcome_type() {
    fields!(Outcome { verdict: Verdict, solution: Option<Vec<Move>>, nodes: u64, best: Option<Best>, halted_by: Option<Limit> });
    implements!(Outcome: Plain + Clone + Debug + Eq);
}

fn solver_type() {
    let _: fn() -> Solver = Solver::new;
    let _: fn(&mut Solver, &Position, Limits) -> Outcome = Solver::solve;
    let _: fn(&mut Solver, &Position, Limits, &dyn Fn() -> bool) -> Outcome = Solver::solve_until;
    implements!(Solver: Plain + Default);
}

fn verdict_type() {
    let _ = |(Verdict::Winnable | Verdict::Unwinnable | Verdict::Unknown): Verdict| ();
    implements!(Verdict: Plain + Copy + Debug + Eq + Hash + Serialize + DeserializeOwned + Display);
}

fn free_items() {
    let _: fn(&Position, &[Move]) -> Vec<Move> = patience::solver::shorten;
    let _: fn(&Position, Limits) -> Outcome = patience::solver::solve;
}
