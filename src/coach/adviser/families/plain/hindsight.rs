//! Ranks routes by how many deals of the unseen cards the solver proves lost after each.
//!
//! The solver has a foresight that no player has, so the counts only compare routes. They are never given
//! as a chance.

use crate::coach::adviser::plan::{Effort, seeded_by};
use crate::rules::{Move, Position, Seen};
use crate::solver::{Stopped, Verdict};

const SAMPLES: usize = 24;
const NODES: u64 = 1500;
/// What it costs to deal a sample, set a kernel up and replay its line, in the solver's nodes.
const WORK_OF_A_CALL: u64 = 150;
const MOST_WORK: u64 = 30_000;
/// A route with this many more losses than the leader is dropped.
const HOPELESS: usize = 4;
/// If the first route survives so many samples, the solver has nothing to tell.
const REASSURING: usize = 6;

/// The route that loses least often. Ties go to the earliest, and so does a game too large to solve quickly.
pub(super) fn choose(
    seen: &Seen,
    routes: Vec<Vec<Move>>,
    effort: &mut Effort<'_>,
) -> Result<Vec<Move>, Stopped> {
    let rng = &mut seeded_by(seen);
    let deadline = effort.work() + MOST_WORK;
    let solve = |sample: &Position, route: &[Move], effort: &mut Effort<'_>| {
        effort.meter.spend(WORK_OF_A_CALL)?;
        Ok(effort.solve(&after(sample, route), NODES)?.verdict)
    };
    let mut losses: Vec<(usize, Vec<Move>)> = routes.into_iter().map(|route| (0, route)).collect();
    let mut samples = Vec::new();
    // The other routes are not worth solving until the first has failed.
    while losses.len() > 1 && samples.len() < REASSURING {
        samples.push(seen.sample_with(rng));
        match solve(&samples[samples.len() - 1], &losses[0].1, effort)? {
            Verdict::Unwinnable => break,
            Verdict::Unknown if samples.len() > 1 => losses.truncate(1),
            _ if samples.len() == REASSURING => losses.truncate(1),
            _ => {}
        }
    }
    for _ in 0..SAMPLES {
        if losses.len() < 2 || effort.work() > deadline {
            break;
        }
        let sample = samples.pop().unwrap_or_else(|| seen.sample_with(rng));
        for (lost, route) in &mut losses {
            *lost += usize::from(solve(&sample, route, effort)? == Verdict::Unwinnable);
        }
        let fewest = losses.iter().map(|&(lost, _)| lost).min().unwrap_or(0);
        losses.retain(|&(lost, _)| lost < fewest + HOPELESS);
    }
    Ok(losses.into_iter().min_by_key(|&(lost, _)| lost).map(|(_, route)| route).unwrap_or_default())
}

/// The position after as much of a route as is legal.
fn after(start: &Position, route: &[Move]) -> Position {
    let mut position = start.clone();
    route.iter().take_while(|&&next| position.play(next).is_ok()).for_each(drop);
    position
}
