//! Kernels are never trusted: the plain engine replays each line, which loses its loops on the way.

use std::collections::HashMap;

use super::search::mix;
use crate::rules::{Laid, Move, Position};

/// A legal line in which no position comes twice.
pub(super) struct Replayed {
    pub line: Vec<Move>,
    pub end: Position,
}

/// Plays a line, and cuts out its loops. An illegal move gives `None`.
pub(super) fn replay(start: &Position, line: Vec<Move>) -> Option<Replayed> {
    let mut end = start.clone();
    let mut outlines = Vec::with_capacity(line.len() + 1);
    outlines.push(outline(&end));
    for &played in &line {
        end.play(played).ok()?;
        outlines.push(outline(&end));
    }
    outlines.sort_unstable();
    if outlines.windows(2).all(|pair| pair[0] != pair[1]) {
        return Some(Replayed { line, end });
    }
    let line = without_loops(start, &line)?;
    let mut end = start.clone();
    line.iter().try_for_each(|&played| end.play(played)).ok()?;
    Some(Replayed { line, end })
}

/// A quick hash of the piles' heights and tops. Most lines have no loop, and this is enough to show it.
fn outline(position: &Position) -> u64 {
    let piles = position.piles();
    let add = |hash: u64, pile: &Vec<Laid>| {
        let top = pile.last().map_or(0, |top| top.card.index());
        hash.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add((pile.len() << 6 | top) as u64)
    };
    let single = [&piles.stock, &piles.waste, &piles.reserve].into_iter().chain(&piles.reserves).fold(0, add);
    mix(piles.tableau.iter().fold(single, add)) ^ piles.cells.iter().fold(0, add)
}

/// Goes on from each position with the move that last left it.
fn without_loops(start: &Position, line: &[Move]) -> Option<Vec<Move>> {
    let last_visits = last_visits(start, line)?;
    let (mut position, mut kept) = (start.clone(), Vec::new());
    while let Some(&played) = line.get(*last_visits.get(&position.fingerprint())?) {
        position.play(played).ok()?;
        kept.push(played);
    }
    Some(kept)
}

/// For the fingerprint of each position of a line, how many moves were played when it last came up.
pub(super) fn last_visits(start: &Position, line: &[Move]) -> Option<HashMap<Vec<u8>, usize>> {
    let mut position = start.clone();
    let mut visits = HashMap::from([(position.fingerprint(), 0)]);
    for (index, &played) in line.iter().enumerate() {
        position.play(played).ok()?;
        visits.insert(position.fingerprint(), index + 1);
    }
    Some(visits)
}
