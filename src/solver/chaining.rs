//! The kernel of the chaining family: Golf, Tri-Peaks, Black Hole.
//!
//! A move plays one tableau card, after the fewest draws that let it. Suits and the buried waste do not matter.

use super::search::{Answer, Bits, Budget, COST_BITS, CostTable, DepthFirst, Fidelity, Halt, Kernel, Moves};
use crate::cards::{ACE, Card, KING, Pack};
use crate::rules::chaining::Chaining;
use crate::rules::{Move, Place, Position};

const RANK_BITS: u32 = 4;
/// A key is the cards left, with the rank of the waste's top just below the table's own bits.
const TOP_SHIFT: u32 = u64::BITS - COST_BITS - RANK_BITS;
const NEVER: u8 = u8::MAX;

/// A number for each rank, with a spare place at each end.
type ByRank<T> = [T; 16];

pub(super) fn solve(position: &Position, rules: &Chaining, budget: &mut Budget) -> Answer<Vec<Move>> {
    if position.piles().in_tableau() <= TOP_SHIFT as usize {
        search::<1>(position, rules, budget)
    } else {
        search::<4>(position, rules, budget)
    }
}

fn search<const N: usize>(position: &Position, rules: &Chaining, budget: &mut Budget) -> Answer<Vec<Move>> {
    let chain = Chain::<N>::new(position, rules);
    let mut search = DepthFirst::new(chain, CostTable::new(budget), budget);
    Ok(search.run(budget)?.map(|line| search.kernel().expand(&line)))
}

/// A card of the tableau. Cards are numbered, and sets of them are bit masks.
struct Spot<const N: usize> {
    card: Card,
    rank: u8,
    pile: u8,
    /// The cards that lie directly on this one.
    covered_by: Bits<N>,
    /// The cards that it lies directly on.
    covers: Bits<N>,
    /// How many cards wait for it to go.
    burden: u8,
}

/// The stock as it is after some number of draws.
#[derive(Clone, Copy)]
struct Stock {
    /// For each rank, the number of draws in all after which it can next be played.
    playable_after: ByRank<u8>,
    ranks_left: ByRank<u8>,
}

#[derive(Clone, Copy)]
struct Step {
    /// The draws made in all when the card is played.
    drawn: u8,
    spot: u8,
}

#[derive(Clone, Copy)]
struct State<const N: usize> {
    left: Bits<N>,
    uncovered: Bits<N>,
    top: u8,
    drawn: u8,
}

struct Chain<const N: usize> {
    spots: Vec<Spot<N>>,
    /// By the number of draws made.
    stock: Vec<Stock>,
    /// The cards that may go on each rank.
    followers: ByRank<Bits<N>>,
    highest_rank: usize,
    wrap: bool,
    queens_on_kings: bool,
    state: State<N>,
    ranks_left: ByRank<u8>,
}

impl<const N: usize> Chain<N> {
    fn new(position: &Position, rules: &Chaining) -> Self {
        let &Chaining {
            shape: _,
            width: _,
            depth: _,
            covered: _,
            wrap,
            queens_on_kings,
            starter: _,
            scoring: _,
        } = rules;
        let pack = &position.game().rules().pack;
        let spots = lay_out::<N>(position, rules);
        let mut of_rank = [Bits::EMPTY; 16];
        for (index, spot) in spots.iter().enumerate() {
            of_rank[usize::from(spot.rank)] |= Bits::single(index);
        }
        let mut followers = [Bits::EMPTY; 16];
        for top in ACE..=pack.ranks {
            for rank in ranks_following(rules, pack, top) {
                followers[usize::from(top)] |= of_rank[rank];
            }
        }
        let state = State {
            left: Bits::below(spots.len()),
            uncovered: (0..spots.len()).filter(|&spot| spots[spot].covered_by.is_empty()).collect(),
            top: position.piles().top(Place::Waste).map_or(0, Card::rank),
            drawn: 0,
        };
        Self {
            stock: survey_stock(position, rules),
            spots,
            followers,
            highest_rank: pack.ranks.into(),
            wrap,
            queens_on_kings,
            state,
            ranks_left: of_rank.map(|cards| cards.len() as u8),
        }
    }

    /// Sound always: each card left must go on a neighbour of its own, which is the waste's top, a card of the
    /// stock or another card left. Going up the ranks, the lower neighbours are used first, since no later rank
    /// wants them. With wrap, Kings and Aces are offered at both ends, which only errs towards going on.
    fn neighbours_suffice(&self) -> bool {
        let in_stock = &self.stock[usize::from(self.state.drawn)].ranks_left;
        let mut spare: ByRank<u8> = std::array::from_fn(|rank| self.ranks_left[rank] + in_stock[rank]);
        spare[usize::from(self.state.top)] += 1;
        if !self.queens_on_kings {
            spare[self.highest_rank] = 0;
        }
        if self.wrap {
            spare[0] = spare[self.highest_rank];
            spare[self.highest_rank + 1] = spare[usize::from(ACE)];
        }
        (usize::from(ACE)..=usize::from(KING)).all(|rank| {
            let from_above = self.ranks_left[rank].saturating_sub(spare[rank - 1]);
            spare[rank + 1].checked_sub(from_above).map(|rest| spare[rank + 1] = rest).is_some()
        })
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

fn ranks_following(rules: &Chaining, pack: &Pack, top: u8) -> impl Iterator<Item = usize> {
    let neighbours = [pack.rank_above(top, 1), pack.rank_above(top, usize::from(pack.ranks) - 1)];
    neighbours.into_iter().filter(move |&rank| rules.follows(pack, rank, top)).map(usize::from)
}

fn lay_out<const N: usize>(position: &Position, rules: &Chaining) -> Vec<Spot<N>> {
    let mut spots = Vec::with_capacity(position.piles().in_tableau());
    for (pile, cards) in position.piles().tableau.iter().enumerate() {
        spots.extend(cards.iter().map(|&laid| Spot {
            card: laid.card,
            rank: laid.card.rank(),
            pile: pile as u8,
            covered_by: Bits::EMPTY,
            covers: Bits::EMPTY,
            burden: 0,
        }));
    }
    // A card is numbered before any that covers it.
    let mut buried = vec![Bits::<N>::EMPTY; spots.len()];
    for under in 0..spots.len() {
        let pile = usize::from(spots[under].pile);
        let covers: Bits<N> = match rules.peaks() {
            Some(peaks) => {
                let places = peaks.covers(pile);
                let is_cover =
                    |&over: &usize| places.is_some_and(|places| places.contains(&spots[over].pile.into()));
                (under + 1..spots.len()).filter(is_cover).collect()
            }
            None => (under + 1..spots.len())
                .take(1)
                .filter(|&over| spots[over].pile == spots[under].pile)
                .collect(),
        };
        for over in covers.iter() {
            spots[under].covered_by |= Bits::single(over);
            spots[over].covers |= Bits::single(under);
            buried[over] = buried[over] | buried[under] | Bits::single(under);
        }
        spots[under].burden = buried[under].len() as u8;
    }
    spots
}

fn survey_stock(position: &Position, rules: &Chaining) -> Vec<Stock> {
    let (pack, cards) = (&position.game().rules().pack, &position.piles().stock);
    let mut rest = Stock { playable_after: [NEVER; 16], ranks_left: [0; 16] };
    let mut stock = vec![rest; cards.len() + 1];
    for (drawn, laid) in cards.iter().rev().enumerate().rev() {
        for rank in ranks_following(rules, pack, laid.card.rank()) {
            rest.playable_after[rank] = drawn as u8 + 1;
        }
        rest.ranks_left[usize::from(laid.card.rank())] += 1;
        stock[drawn] = rest;
    }
    stock
}

impl<const N: usize> Kernel for Chain<N> {
    type Move = Step;
    type Undo = State<N>;
    type Visited = CostTable<N>;
    const FIDELITY: Fidelity = Fidelity::Exact;

    fn is_won(&self) -> bool {
        self.state.left.is_empty()
    }

    /// The same cards and top after fewer draws are at least as good, since drawing is always allowed.
    fn first_visit(&mut self, visited: &mut CostTable<N>, budget: &mut Budget) -> Result<bool, Halt> {
        let State { left, uncovered, top, drawn } = self.state;
        // A top that takes no card is as good as any other such.
        let top = if uncovered.meets(self.followers[usize::from(top)]) { top } else { 0 };
        let mut key = left.0;
        key[N - 1] |= u64::from(top) << TOP_SHIFT;
        Ok(self.neighbours_suffice() && visited.improve(key, drawn.into(), budget)?)
    }

    fn moves(&mut self, moves: &mut Moves<Step>) {
        let State { uncovered, top, drawn, .. } = self.state;
        let playable_after = &self.stock[usize::from(drawn)].playable_after;
        for spot in uncovered.iter() {
            let follows = self.followers[usize::from(top)].contains(spot);
            let drawn = if follows { drawn } else { playable_after[usize::from(self.spots[spot].rank)] };
            if drawn != NEVER {
                moves.push(Step { drawn, spot: spot as u8 });
            }
        }
        moves.sort_by_key(|step| (step.drawn, !self.spots[usize::from(step.spot)].burden));
    }

    fn play(&mut self, Step { drawn, spot }: Step) -> State<N> {
        let (played, spot) = (Bits::single(spot.into()), &self.spots[usize::from(spot)]);
        let left = self.state.left ^ played;
        let freed = spot.covers.iter().filter(|&under| !self.spots[under].covered_by.meets(left));
        let uncovered = (self.state.uncovered ^ played) | freed.collect();
        self.ranks_left[usize::from(spot.rank)] -= 1;
        std::mem::replace(&mut self.state, State { left, uncovered, top: spot.rank, drawn })
    }

    fn unplay(&mut self, _: Step, before: State<N>) {
        self.ranks_left[usize::from(self.state.top)] += 1;
        self.state = before;
    }
}
