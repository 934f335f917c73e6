//! The scores of a building game.

use super::{Model, Scoring, Take};
use crate::rules::state::State;
use crate::rules::{Move, Place};

impl Model {
    /// Under the standard scoring, with draws of several cards.
    pub const FREE_REDEALS: u32 = 3;
    /// Under the standard scoring.
    pub const POINTS_FOR_A_TURN: i64 = 5;
    /// Where moves are scored.
    pub const POINTS_FOR_A_SUIT: i64 = 100;

    /// Under the standard scoring.
    pub const fn points_for_a_shift(from: Place, to: Place) -> i64 {
        match (from, to) {
            (Place::Foundation(_), Place::Foundation(_)) => 0,
            (_, Place::Foundation(_)) => 10,
            (Place::Waste, Place::Tableau(_)) => 5,
            (Place::Foundation(_), _) => -15,
            _ => 0,
        }
    }

    /// Under the standard scoring, for the redeal of this number, from 1.
    pub fn points_for_a_redeal(&self, number: u32) -> i64 {
        match self.stock.draw.most() {
            1 => -100,
            _ if number > Self::FREE_REDEALS => -20,
            _ => 0,
        }
    }

    /// Where only the cards that are done count.
    pub fn score_for_cards(&self, done: usize) -> i64 {
        if self.scoring == Scoring::Vegas { 5 * done as i64 - self.pack.size() as i64 } else { done as i64 }
    }

    /// Scores a move that has just been played. `turn` turns up the card that it left on top, if there is one.
    pub(super) fn count_points(
        &self,
        state: &mut State,
        played: Move,
        turn: impl FnOnce(&mut State) -> bool,
    ) {
        match (self.scoring, played) {
            (Scoring::Standard, Move::Shift { from, to, .. }) => {
                state.tally.earn(Self::points_for_a_shift(from, to));
                if turn(state) {
                    state.tally.earn(Self::POINTS_FOR_A_TURN);
                }
            }
            (Scoring::Standard, Move::Redeal) => state.tally.earn(self.points_for_a_redeal(state.redeals)),
            (Scoring::Moves, Move::Shift { to: Place::Foundation(index), .. })
                if self.foundations[usize::from(index)].take == Take::Suits => {}
            (Scoring::Moves, _) => state.tally.points -= 1,
            _ => {}
        }
    }

    pub(super) fn score(&self, State { piles, tally, .. }: &State) -> i64 {
        let complete =
            self.foundations.iter().zip(&piles.foundations).filter(|(own, pile)| pile.len() == own.capacity);
        match self.scoring {
            Scoring::Cards | Scoring::Vegas => self.score_for_cards(self.done(piles)),
            Scoring::Standard => tally.points,
            Scoring::Moves => 500 + tally.points + Self::POINTS_FOR_A_SUIT * complete.count() as i64,
        }
    }
}
