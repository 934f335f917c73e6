//! Guides a beam along a long row.
//!
//! Players pick a rank with cards near the right end, keep those uncovered, and let them sweep the row last.
//! The beam does the same, while it keeps cards that match each other and folds to choose from.

use super::row::{Cards, RANK_PLANES};
use super::state::{Course, State, Step};
use crate::cards::{ACE, KING};
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::{Bits, Moves, Puzzle, Rating, Terrain, hash_words};

#[derive(Clone, Copy)]
struct Weights {
    fold: i32,
    same_rank: i32,
    same_suit: i32,
    sweeper_lag: i32,
}

pub(super) struct Sweepers<'a, const N: usize> {
    course: &'a Course<N>,
    goal: usize,
    rank: u8,
    /// How many cards of the rank there were at the start.
    count: usize,
    weights: Weights,
}

impl<'a, const N: usize> Sweepers<'a, N> {
    /// A guide for each rank, the most promising first.
    pub fn all(course: &'a Course<N>, goal: usize) -> Vec<Self> {
        let weights = tuned!("accordion", Weights { fold: 32, same_rank: 32, same_suit: 8, sweeper_lag: 32 });
        let places = |rank: u8| course.start.row.places_of::<RANK_PLANES>(rank.into());
        let count = (ACE..=KING).map(|rank| places(rank).len()).max().unwrap_or(0);
        let mut guides: Vec<Self> =
            (ACE..=KING).map(|rank| Self { course, goal, rank, count, weights }).collect();
        guides.sort_by_key(|guide| guide.lag(&course.start));
        guides
    }

    /// How far the sweepers are from the right end, in all. One that is covered counts as at the left end.
    #[inline]
    fn lag(&self, state: &State<N>) -> i32 {
        let places = state.row.places_of::<RANK_PLANES>(self.rank.into());
        (self.count * state.length() - places.iter().sum::<usize>()) as i32
    }
}

/// How many pairs of the cards share a rank, and how many a suit.
#[inline]
fn matching_pairs(cards: Cards) -> (i32, i32) {
    let (next_suit, opposite_suit) = (cards.0 & cards.0.rotate_left(16), cards.0 & cards.0 >> 32);
    let in_suit = cards.suits().map(|ranks| ranks.count_ones() as i32).map(|cards| cards * (cards - 1) / 2);
    ((next_suit.count_ones() + opposite_suit.count_ones()) as i32, in_suit.iter().sum())
}

impl<const N: usize> Puzzle for Sweepers<'_, N> {
    type State = State<N>;
    type Move = Step;

    fn is_won(&self, state: &State<N>) -> bool {
        state.reaches(self.goal)
    }

    fn moves(&self, state: &State<N>, moves: &mut Moves<Step>) {
        self.course.steps(state, 0, |step| moves.push(step));
    }

    #[inline]
    fn play(&self, state: &mut State<N>, step: Step) {
        *state = self.course.after(state, step);
    }
}

impl<const N: usize> Terrain for Sweepers<'_, N> {
    fn patience(&self, _: &State<N>) -> usize {
        usize::MAX
    }

    #[inline]
    fn rate(&self, state: &State<N>) -> Option<Rating> {
        if state.cards.unlinked_groups() > self.goal {
            return None;
        }
        let Weights { fold, same_rank, same_suit, sweeper_lag } = self.weights;
        let folds =
            self.course.jumps.iter().map(|&jump| state.row.matches(jump, Bits::below(state.length())).len());
        let (rank_pairs, suit_pairs) = matching_pairs(state.cards);
        let cost = sweeper_lag * self.lag(state)
            - fold * folds.sum::<usize>() as i32
            - same_rank * rank_pairs
            - same_suit * suit_pairs;
        let planes = state
            .row
            .0
            .iter()
            .fold(u64::from(state.undealt), |hash, plane| hash.rotate_left(11) ^ hash_words(&plane.0));
        Some(Rating { cost, identity: planes, kind: planes })
    }
}
