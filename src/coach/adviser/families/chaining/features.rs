//! Describes a chaining game to the network: what each rank waits for, and how deep each card lies.

use super::board::{Chain, RANKS, State};
use crate::cards::sets::members;
use crate::coach::adviser::planner::{Described, Kinds};
use crate::solver::Spot;

const LONGEST_CHAIN: usize = 7;

/// The ranges of the parts of each kind of feature, in the order that `describe` uses them.
const KINDS: Kinds<12> = Kinds::new([
    [24, 1, 1],
    [29, 1, 1],
    [12, 10, 1],
    [3, LONGEST_CHAIN + 1, 7],
    [5, 5, 9],
    [5, 6, 7],
    [5, LONGEST_CHAIN + 1, 3],
    [7, 4, 8],
    [5, 6, 6],
    [7, 4, 3],
    [10, 7, 3],
    [3, 7, 3],
]);

impl Described for Chain {
    #[inline(always)]
    fn describe(&self, state: &State, note: &mut impl FnMut(usize)) {
        let mut note = |kind: usize, parts: [usize; 3]| note(KINDS.number(kind, parts));
        let count = |spots: u64| spots.count_ones() as usize;
        let (stock, left, unseen) = (usize::from(state.stock), count(state.left), state.of_rank[0]);
        // For each rank: how many are laid out, and how deep the nearest lies. For each spot: its depth and rank.
        let (mut laid, mut nearest, mut depths, mut ranks) = ([0; RANKS], [9; RANKS], [0; 64], [0; 64]);
        for rank in 1..RANKS {
            for spot in members(state.of_rank[rank]).map(usize::from) {
                (depths[spot], ranks[spot]) = (count(self.over[spot] & state.left), rank);
                (laid[rank], nearest[rank]) = (laid[rank] + 1, nearest[rank].min(depths[spot]));
            }
        }
        let coming = |[one, other]: [usize; 2]| usize::from(state.to_come[one] + state.to_come[other]);
        let chain_on = |top: usize| self.chain(state, top, state.free, state.left, LONGEST_CHAIN);

        note(0, [stock, 0, 0]);
        note(1, [left, 0, 0]);
        note(2, [stock / 2, left / 3, 0]);
        if let top @ 1.. = usize::from(state.top) {
            note(3, [count(state.free & unseen), chain_on(top), coming(self.followers[top])]);
        }
        for rank in 1..RANKS {
            let leaders @ [below, above] = self.leaders[rank];
            let (laid_leaders, coming_leaders) = (laid[below] + laid[above], coming(leaders));
            let end = if self.wraps { 0 } else { [0, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 4][rank] };
            if state.to_come[rank] > 0 {
                note(6, [usize::from(state.to_come[rank]), chain_on(rank), stock / 5]);
            }
            if laid[rank] == 0 {
                continue;
            }
            note(4, [end, laid[rank], laid_leaders + coming_leaders]);
            note(5, [laid[rank], coming_leaders, laid_leaders]);
            let spare = (laid_leaders + coming_leaders + 2).saturating_sub(laid[rank]);
            for spot in members(state.of_rank[rank]).map(usize::from) {
                let (burden, beneath) = (self.spots[spot].burden, self.freed(0, spot as u8, 0));
                note(7, [burden.into(), depths[spot], spare]);
                note(8, [depths[spot], nearest[below].min(nearest[above]), coming_leaders]);
                for under in members(beneath & !unseen).map(usize::from) {
                    let apart = rank.abs_diff(ranks[under]);
                    let apart = if self.wraps { apart.min(RANKS - 1 - apart) } else { apart };
                    note(9, [apart, depths[spot], [0, 2, 1, 1, 2][end]]);
                }
                if unseen != 0 && depths[spot] == 0 {
                    let turns = count(self.freed(0, spot as u8, state.left ^ 1 << spot) & unseen);
                    note(11, [turns, coming_leaders, nearest[below].min(nearest[above])]);
                }
            }
        }
        for spot in members(unseen).map(usize::from) {
            let Spot { burden, covered_by, .. } = self.spots[spot];
            note(
                10,
                [count(self.over[spot] & state.left), burden.into(), count(covered_by.0[0] & state.left)],
            );
        }
    }
}

impl Chain {
    /// How many known cards can be played in a row on a rank, up to `most`.
    fn chain(&self, state: &State, top: usize, free: u64, left: u64, most: usize) -> usize {
        let mut longest = 0;
        for rank in self.followers[top].into_iter().filter(|&rank| rank > 0) {
            for spot in members(state.of_rank[rank] & free) {
                if longest == most {
                    return most;
                }
                let left = left ^ 1 << spot;
                longest =
                    longest.max(1 + self.chain(state, rank, self.freed(free, spot, left), left, most - 1));
            }
        }
        longest
    }
}
