//! The kernel of the chaining family: Golf, Tri-Peaks, Black Hole.
//!
//! A move plays one tableau card, after the fewest draws that let it. Suits and the buried waste do not matter.

pub(super) mod best;
mod draws;
mod holes;
pub(super) mod spots;
#[cfg(test)]
mod tests;

use self::draws::{ByRank, Counts, Draws, NO_TOP, ranks_following};
use self::spots::{Spot, lay_out};
use crate::cards::{ACE, Card};
use crate::rules::chaining::Chaining;
use crate::rules::{Move, Place, Position};
use crate::solver::search::{
    Answer, Bits, Budget, COST_BITS, CostTable, DepthFirst, Fidelity, Halt, Keyed, Moves, Puzzle,
};

const RANK_BITS: u32 = 4;
/// A key is the cards left, with the rank of the waste's top just below the table's own bits.
const TOP_SHIFT: u32 = u64::BITS - COST_BITS - RANK_BITS;
/// Stands for the top of an empty waste, on which every card follows.
const EMPTY: u8 = 15;

pub(super) fn solve(position: &Position, rules: &Chaining, budget: &mut Budget) -> Answer<Vec<Move>> {
    if rules.holes > 1 {
        holes::solve(position, rules, budget)
    } else if position.piles().in_tableau() <= TOP_SHIFT as usize {
        search::<1>(position, rules, budget)
    } else {
        search::<4>(position, rules, budget)
    }
}

fn search<const N: usize>(position: &Position, rules: &Chaining, budget: &mut Budget) -> Answer<Vec<Move>> {
    let (chain, start) = Chain::<N>::new(position, rules);
    let mut search = DepthFirst::new(chain, start, CostTable::new(budget), budget);
    Ok(search.run(budget)?.map(|line| search.puzzle().expand(&line)))
}

#[derive(Clone, Copy)]
struct Step {
    /// The draws made in all when the card is played.
    drawn: u8,
    /// Frees many cards, or leaves its rank well stocked: higher is tried first.
    merit: u8,
    spot: u8,
}

#[derive(Clone, Copy)]
struct State<const N: usize> {
    left: Bits<N>,
    uncovered: Bits<N>,
    top: u8,
    drawn: u8,
    ranks_left: Counts,
    /// The cards that its visit found worth playing.
    untried: Bits<N>,
    /// The most draws in all after which that found a win still possible.
    deadline: u8,
}

impl<const N: usize> State<N> {
    fn key(&self, top: u8) -> [u64; N] {
        let mut key = self.left.0;
        key[N - 1] |= u64::from(top) << TOP_SHIFT;
        key
    }
}

struct Chain<const N: usize> {
    spots: Vec<Spot<N>>,
    stock: Draws,
    followers: ByRank<Bits<N>>,
}

impl<const N: usize> Chain<N> {
    fn new(position: &Position, rules: &Chaining) -> (Self, State<N>) {
        let spots = lay_out::<N>(position, rules);
        let start = State {
            left: Bits::below(spots.len()),
            uncovered: (0..spots.len()).filter(|&spot| spots[spot].covered_by.is_empty()).collect(),
            top: position.piles().top(Place::Waste).map_or(EMPTY, Card::rank),
            drawn: 0,
            ranks_left: Counts::of_ranks(spots.iter().map(|spot| spot.rank)),
            untried: Bits::EMPTY,
            deadline: 0,
        };
        let followers = followers_of(&spots, position, rules);
        (Self { stock: Draws::new(position, rules), spots, followers }, start)
    }

    fn expand(&self, line: &[Step]) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut drawn = 0;
        for step in line {
            let Spot { card, pile, .. } = self.spots[usize::from(step.spot)];
            moves.extend((drawn..step.drawn).map(|_| Move::Draw));
            moves.push(Move::shift(card, Place::Tableau(pile), Place::Waste));
            drawn = step.drawn;
        }
        moves
    }
}

/// The cards that may go on each rank.
fn followers_of<const N: usize>(spots: &[Spot<N>], position: &Position, rules: &Chaining) -> ByRank<Bits<N>> {
    let pack = &position.game().rules().pack;
    let (mut of_rank, mut followers) = ([Bits::EMPTY; 16], [Bits::EMPTY; 16]);
    for (index, spot) in spots.iter().enumerate() {
        of_rank[usize::from(spot.rank)] |= Bits::single(index);
    }
    for top in ACE..=pack.ranks {
        for rank in ranks_following(rules, pack, top) {
            followers[usize::from(top)] |= of_rank[rank];
        }
    }
    followers[usize::from(EMPTY)] = Bits::below(spots.len());
    followers
}

impl<const N: usize> Puzzle for Chain<N> {
    type State = State<N>;
    type Move = Step;

    fn is_won(&self, state: &Self::State) -> bool {
        state.left.is_empty()
    }

    #[inline]
    fn moves(&self, state: &Self::State, moves: &mut Moves<Step>) {
        let State { top, drawn, .. } = *state;
        for spot in state.untried.iter() {
            let Spot { rank, burden, .. } = self.spots[spot];
            let follows = self.followers[usize::from(top)].contains(spot);
            let drawn = if follows { drawn } else { self.stock.playable_after(drawn, rank) };
            if drawn <= state.deadline {
                let merit = burden.saturating_add(state.ranks_left.of(rank));
                moves.push(Step { drawn, merit, spot: spot as u8 });
            }
        }
        moves.sort_unstable_by_key(|step| u32::from_be_bytes([0, step.drawn, !step.merit, step.spot]));
    }

    #[inline]
    fn play(&self, state: &mut Self::State, Step { drawn, spot, .. }: Step) {
        let (played, spot) = (Bits::single(spot.into()), &self.spots[usize::from(spot)]);
        state.left = state.left ^ played;
        state.uncovered = (state.uncovered ^ played) | spot.frees(state.left);
        state.ranks_left.remove(spot.rank);
        (state.top, state.drawn) = (spot.rank, drawn);
    }
}

impl<const N: usize> Keyed for Chain<N> {
    type Visited = CostTable<N>;
    const FIDELITY: Fidelity = Fidelity::Exact;

    /// The same cards after fewer draws are at least as good, since drawing is always allowed. What comes of
    /// drawing does not depend on the waste's top, so the two ways to go on are recorded apart.
    #[inline]
    fn first_visit(
        &self,
        state: &mut Self::State,
        visited: &mut CostTable<N>,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let State { uncovered, top, drawn, .. } = *state;
        let followers = uncovered & self.followers[usize::from(top)];
        let draws_allowed = |top| self.stock.draws_until_neighbours_run_short(drawn, &state.ranks_left, top);
        let searched_from = visited.lower(state.key(NO_TOP), drawn.into(), budget)?;
        let draws = if usize::from(drawn) < searched_from { draws_allowed(NO_TOP) } else { 0 };
        let may_follow = !followers.is_empty()
            && visited.improve(state.key(top), drawn.into(), budget)?
            && (draws > 0 || top == EMPTY || draws_allowed(top) > 0);
        let only_if = |holds: bool, cards| if holds { cards } else { Bits::EMPTY };
        state.untried = only_if(may_follow, followers) | only_if(draws > 0, uncovered ^ followers);
        // An earlier visit has tried all that comes of the later draws.
        state.deadline = usize::from(drawn + draws).min(searched_from.max(drawn.into())) as u8;
        Ok(!state.untried.is_empty())
    }
}
