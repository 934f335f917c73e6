//! A player that looks one move ahead: the yardstick for the adviser.

use std::collections::HashSet;

use super::{Player, PlayerError};
use crate::rules::{Move, Position, Seen};

/// Takes the move that most improves the score or turns a card up, else any that leads somewhere new, and
/// draws last.
#[derive(Clone, Debug, Default)]
pub struct GreedyPlayer {
    visited: HashSet<Vec<u8>>,
}

impl Player for GreedyPlayer {
    fn begin(&mut self) {
        self.visited.clear();
    }

    fn choose(&mut self, seen: &Seen) -> Result<Option<Move>, PlayerError> {
        let here = seen.stand_in();
        self.visited.insert(here.fingerprint());
        let direction = if here.game().lower_is_better() { -1 } else { 1 };
        let down =
            |position: &Position| position.piles().tableau.iter().flatten().filter(|laid| !laid.up).count();
        let merit = |next: Move| {
            let there = here.after(next).ok().filter(|there| !self.visited.contains(&there.fingerprint()))?;
            let gain = (direction * (there.score() - here.score())).max(0);
            Some((!matches!(next, Move::Draw | Move::Redeal), gain, down(&there) < down(here)))
        };
        let rated = seen.legal_moves().into_iter().rev().filter_map(|next| Some((merit(next)?, next)));
        Ok(rated.max_by_key(|&(merit, _)| merit).map(|(_, next)| next))
    }
}
