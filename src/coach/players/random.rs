//! A player that moves at random: the floor for every other.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{Player, PlayerError};
use crate::rules::{Move, Place, Seen};

/// Picks evenly among the moves that lead to a position it has not been in, and gives up when there is none.
///
/// It takes no card back from a foundation, or it would undo its own progress as fast as it made any.
#[derive(Clone, Debug)]
pub struct RandomPlayer {
    rng: ChaCha8Rng,
    visited: HashSet<Vec<u8>>,
}

impl RandomPlayer {
    /// A player whose choices follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { rng: ChaCha8Rng::seed_from_u64(seed), visited: HashSet::new() }
    }
}

impl Player for RandomPlayer {
    fn begin(&mut self) {
        self.visited.clear();
    }

    fn choose(&mut self, seen: &Seen) -> Result<Option<Move>, PlayerError> {
        let here = seen.stand_in();
        self.visited.insert(here.fingerprint());
        let mut legal = seen.legal_moves();
        legal.retain(|next| !matches!(next, Move::Shift { from: Place::Foundation(_), .. }));
        legal.shuffle(&mut self.rng);
        let leads_on =
            |&next: &Move| here.after(next).is_ok_and(|there| !self.visited.contains(&there.fingerprint()));
        Ok(legal.into_iter().find(leads_on))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::play_out;
    use crate::rules::Game;

    #[test]
    fn leave_to_take_cards_back_changes_none_of_its_moves() {
        let played = |worry_back| {
            let game =
                Game::builtin("klondike").unwrap().with_rules([("draw", "1"), ("worry-back", worry_back)]);
            play_out(&mut RandomPlayer::new(1), game.unwrap().deal("1".parse().unwrap())).unwrap()
        };
        assert!(played("no").end.piles().founded() > 4);
        assert_eq!(played("yes").moves, played("no").moves);
    }
}
