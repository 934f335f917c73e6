//! Ranks routes by how many deals of the unseen cards the solver can still win after each.
//!
//! Those counts assume foresight, so they only compare routes. They are never given as a chance.

use super::seeded_by;
use crate::rules::{Move, Position, Seen};
use crate::solver::{Limits, Solver, Verdict};

const SAMPLES: usize = 24;
const NODES: u64 = 2000;
/// What it costs to deal a sample, set a kernel up and replay its line, in the solver's nodes.
const WORK_OF_A_CALL: u64 = 150;
const MOST_WORK: u64 = 40_000;
/// A route this many wins behind the leader is dropped.
const HOPELESS: usize = 4;

/// The route that wins most often. Ties go to the earliest, and so does a game too large to solve quickly.
pub(super) fn choose(seen: &Seen, routes: Vec<Vec<Move>>, solver: &mut Solver, work: &mut u64) -> Vec<Move> {
    let rng = &mut seeded_by(seen);
    let mut tallies: Vec<(usize, Vec<Move>)> = routes.into_iter().map(|route| (0, route)).collect();
    let (deadline, mut undecided, mut calls) = (*work + MOST_WORK, 0, 0);
    'samples: for _ in 0..SAMPLES {
        if tallies.len() < 2 || *work > deadline {
            break;
        }
        let sample = seen.sample(rng);
        let mut wins = Vec::new();
        for (_, route) in &tallies {
            let outcome = solver.solve(&after(&sample, route), Limits::nodes(NODES));
            *work += outcome.nodes + WORK_OF_A_CALL;
            wins.push(outcome.verdict == Verdict::Winnable);
            (calls, undecided) = (calls + 1, undecided + usize::from(outcome.verdict == Verdict::Unknown));
            if undecided >= 2 && 2 * undecided > calls {
                tallies.truncate(1);
                break 'samples;
            }
        }
        tallies.iter_mut().zip(wins).for_each(|((tally, _), won)| *tally += usize::from(won));
        let lead = tallies.iter().map(|&(tally, _)| tally).max().unwrap_or(0);
        tallies.retain(|(tally, _)| tally + HOPELESS > lead);
    }
    tallies.into_iter().rev().max_by_key(|&(tally, _)| tally).map(|(_, route)| route).unwrap_or_default()
}

fn after(sample: &Position, route: &[Move]) -> Position {
    let mut position = sample.clone();
    route.iter().take_while(|&&next| position.play(next).is_ok()).for_each(drop);
    position
}
