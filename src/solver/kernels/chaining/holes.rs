//! Chains on several holes at once, as in Take Away. There is no stock, and the holes are all alike.

use super::spots::{Spot, lay_out};
use super::{ByRank, EMPTY, RANK_BITS, followers_of};
use crate::cards::Card;
use crate::rules::chaining::{Chaining, MOST_HOLES};
use crate::rules::{Move, Place, Position};
use crate::solver::search::{
    Answer, Bits, Budget, DepthFirst, Fidelity, Halt, KeyTable, Keyed, Moves, Puzzle,
};

/// A key is the cards left, with the ranks of the tops in the upper half of its last word.
const TOPS_SHIFT: u32 = u64::BITS - RANK_BITS * MOST_HOLES as u32;

pub(super) fn solve(position: &Position, rules: &Chaining, budget: &mut Budget) -> Answer<Vec<Move>> {
    if position.piles().in_tableau() <= (u64::BITS + TOPS_SHIFT) as usize {
        search::<2>(position, rules, budget)
    } else {
        search::<4>(position, rules, budget)
    }
}

fn search<const N: usize>(position: &Position, rules: &Chaining, budget: &mut Budget) -> Answer<Vec<Move>> {
    let spots = lay_out::<N>(position, rules);
    let mut tops = [0; MOST_HOLES];
    for (hole, top) in tops.iter_mut().enumerate().take(rules.holes) {
        *top = position.piles().top(Place::Foundation(hole as u8)).map_or(EMPTY, Card::rank);
    }
    let uncovered = (0..spots.len()).filter(|&spot| spots[spot].covered_by.is_empty()).collect();
    let state = State { left: Bits::below(spots.len()), uncovered, tops };
    let holes = Holes { followers: followers_of(&spots, position, rules), spots: &spots };
    let plain = |Step { spot, hole }| {
        let Spot { card, pile, .. } = spots[usize::from(spot)];
        Move::shift(card, Place::Tableau(pile), Place::Foundation(hole))
    };
    let finding = DepthFirst::new(holes, state, KeyTable::new(budget), budget).run(budget)?;
    Ok(finding.map(|line| line.into_iter().map(plain).collect()))
}

#[derive(Clone, Copy)]
struct Step {
    spot: u8,
    hole: u8,
}

#[derive(Clone, Copy)]
struct State<const N: usize> {
    left: Bits<N>,
    uncovered: Bits<N>,
    /// By rank. Nothing follows the 0 of a hole that the game lacks.
    tops: [u8; MOST_HOLES],
}

struct Holes<'a, const N: usize> {
    spots: &'a [Spot<N>],
    followers: ByRank<Bits<N>>,
}

impl<const N: usize> Puzzle for Holes<'_, N> {
    type State = State<N>;
    type Move = Step;

    fn is_won(&self, state: &Self::State) -> bool {
        state.left.is_empty()
    }

    fn moves(&self, state: &Self::State, moves: &mut Moves<Step>) {
        let State { uncovered, tops, .. } = *state;
        for (hole, &top) in tops.iter().enumerate().filter(|&(hole, top)| !tops[..hole].contains(top)) {
            let playable = uncovered & self.followers[usize::from(top)];
            moves.extend(playable.iter().map(|spot| Step { spot: spot as u8, hole: hole as u8 }));
        }
        moves.sort_by_key(|step| {
            (tops[usize::from(step.hole)] == EMPTY, !self.spots[usize::from(step.spot)].burden)
        });
    }

    #[inline]
    fn play(&self, state: &mut Self::State, Step { spot, hole }: Step) {
        let (played, spot) = (Bits::single(spot.into()), &self.spots[usize::from(spot)]);
        state.left = state.left ^ played;
        state.uncovered = (state.uncovered ^ played) | spot.frees(state.left);
        state.tops[usize::from(hole)] = spot.rank;
    }
}

impl<const N: usize> Keyed for Holes<'_, N> {
    type Visited = KeyTable<N>;
    const FIDELITY: Fidelity = Fidelity::Exact;

    fn first_visit(
        &self,
        state: &mut Self::State,
        visited: &mut KeyTable<N>,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let (mut key, mut tops) = (state.left.0, state.tops);
        tops.sort_unstable();
        key[N - 1] |= tops.iter().fold(0, |packed, &top| packed << RANK_BITS | u64::from(top)) << TOPS_SHIFT;
        visited.insert(key, budget)
    }
}
