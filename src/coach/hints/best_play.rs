//! What good play means in a game, and the best that can be done from a position.

use crate::rules::building::Scoring;
use crate::rules::{Family, Game, Move, Position};
use crate::solver::{Allowance, Limit, Limits, Objective, Optimum, Solver, Stopped, Verdict};

/// The searches of these families get through about so many nodes in the time that others take for one.
const QUICK_FAMILIES: u64 = 10;

/// Whether a game is played for its score, or to be won in few moves.
pub(crate) fn objective_of(game: &Game) -> Objective {
    match &game.rules().family {
        Family::Chaining(_) | Family::Folding(_) => Objective::Score,
        Family::Building(words) if words.scoring == Scoring::Vegas => Objective::Score,
        _ => Objective::Shortest,
    }
}

/// Whether the score is still worth playing for once the win is gone.
pub(crate) fn counts_a_loss(game: &Game) -> bool {
    objective_of(game) == Objective::Score || matches!(game.rules().family, Family::Pairing(_))
}

fn limits(game: &Game, effort: u64, allowance: Allowance<'_>) -> Limits {
    let is_quick = matches!(game.rules().family, Family::Chaining(_) | Family::Pairing(_));
    Limits::nodes(if is_quick { QUICK_FAMILIES * effort } else { effort }).with_memory(allowance.memory)
}

fn unless_stopped(best: Optimum) -> Result<Optimum, Stopped> {
    if best.halted_by == Some(Limit::Stop) { Err(Stopped) } else { Ok(best) }
}

/// The best line that so much effort finds, and what it is best in: the score, wherever no win is found.
#[cfg(feature = "app")]
pub(crate) fn best_play(
    position: &Position,
    effort: u64,
    allowance: Allowance<'_>,
) -> Result<(Objective, Optimum), Stopped> {
    let (mut solver, game) = (Solver::new(), position.game());
    let mut best_in = |objective| {
        let best =
            solver.optimise_until(position, objective, limits(game, effort, allowance), allowance.stop);
        unless_stopped(best).map(|best| (objective, best))
    };
    match best_in(objective_of(game))? {
        (Objective::Shortest, best) if best.verdict != Verdict::Winnable => best_in(Objective::Score),
        found => Ok(found),
    }
}

/// A line at least as good as this one, which wins if the verdict says that any does.
pub(super) fn improved(
    position: &Position,
    (verdict, line): (Verdict, Vec<Move>),
    effort: u64,
    allowance: Allowance<'_>,
) -> Result<Optimum, Stopped> {
    let objective =
        if verdict == Verdict::Winnable { objective_of(position.game()) } else { Objective::Score };
    let limits = limits(position.game(), effort, allowance);
    unless_stopped(Solver::new().improve_until(position, (verdict, line), objective, limits, allowance.stop))
}
