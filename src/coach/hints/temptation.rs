//! Moves that look as good as the hint, and lose.

use crate::coach::progress::Progress;
use crate::rules::{Family, Move, Position};
use crate::solver::{Limits, Meter, Solver, Stopped, Verdict};

const MOST_TRIED: usize = 3;
const NODES_EACH: u64 = 10_000;

/// A move that gains something at once, and is proven to lose.
pub(super) fn losing_temptation(
    position: &Position,
    advised: Move,
    meter: &mut Meter<'_>,
) -> Result<Option<Move>, Stopped> {
    let others = meter
        .legal_moves(position)?
        .into_iter()
        .filter(|&other| other != advised)
        .filter_map(|other| Some((other, position.after(other).ok()?)));
    let mut solver = Solver::new();
    for (other, after) in others.filter(|(other, after)| gains(position, *other, after)).take(MOST_TRIED) {
        if meter.solve(&mut solver, &after, Limits::nodes(NODES_EACH))?.verdict == Verdict::Unwinnable {
            return Ok(Some(other));
        }
    }
    Ok(None)
}

/// Whether a move sends a card home, turns one up, or clears one away.
fn gains(before: &Position, played: Move, after: &Position) -> bool {
    let (was, is) = (Progress::of(before), Progress::of(after));
    match before.game().rules().family {
        _ if matches!(played, Move::Draw | Move::Redeal) => false,
        Family::Chaining(_) | Family::Pairing(_) | Family::Folding(_) => true,
        _ => is.founded > was.founded || is.face_down < was.face_down,
    }
}
